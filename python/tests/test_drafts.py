import json

import nonet
import numpy as np
import pytest
from samples import CLASHING, MULTIPLE, PUZZLE, SOLUTION, SOLVED, UNIQUE, UNSOLVABLE, cells

# Two solutions, which differ in r3c2, r3c4, r4c2 and r4c4.
TWICE = "123434122.4....."
BROKEN = ".Thermo~R1C1~R1C2~R1C3.~R1C1_8~R5C5_1"


def test_candidates_are_rows_of_lists():
    assert nonet.candidates(TWICE)[2] == [[2], [1, 3], [4], [1, 3]]
    found, statuses = nonet.candidates([TWICE, BROKEN], return_status=True)
    assert (found[1], statuses) == (None, ["ok", "unsolvable"])
    with pytest.raises(nonet.UnsolvableError):
        nonet.candidates(BROKEN)


def test_a_shape_has_its_own_numbers_and_a_row_for_outside_cells():
    rows = nonet.candidates(".Shape~4x4~0-3.Var~A~x~2.Sum~1~VA1~VA2")
    assert (rows[0][0], rows[4]) == ([0, 1, 2, 3], [[0, 1], [0, 1]])


def test_the_board_of_a_shape_has_its_rows_and_numbers():
    board = nonet.trace(".Shape~4x6~0-5.~R1C1_0~R1C2_5", board=True)[0]["board"]
    assert (len(board), board[0]) == (4, [0, 5, 255, 255, 255, 255])


def test_candidates_that_are_cut_short_need_details():
    with pytest.raises(nonet.PuzzleTimeoutError):
        nonet.candidates(".Thermo~R1C1~R1C2", timeout=1e-9)
    found = nonet.candidates(".Thermo~R1C1~R1C2", timeout=1e-9, details=True)
    assert found["status"] == "timeout" and (9, 9, 9) in found["undecided"]


def test_the_command_and_the_package_estimate_alike(command):
    row = json.loads(command("count", "--estimate", "--seed=5", "--format=json", "--puzzle", "." * 36))
    assert {"puzzle": "." * 36, **nonet.count("." * 36, estimate=True, seed=5)} == row
    with pytest.raises(ValueError, match="no limit"):
        nonet.count("." * 36, 5, estimate=True)


def test_the_default_limit_comes_with_an_estimate():
    with pytest.raises(nonet.LimitError, match=r"estimate for all is 2\.\d+e7"):
        nonet.count("." * 36)


def test_why_answers_for_every_puzzle_that_can_be_read():
    (twice, broken, junk), statuses = nonet.solve([TWICE, BROKEN, "junk"], why=True, return_status=True)
    assert (junk, statuses) == (None, ["multiple", "unsolvable", "unreadable"])
    assert twice["cells"] == [(3, 2), (3, 4), (4, 2), (4, 4)]
    assert sorted([twice["solution"][2], twice["second_solution"][2]]) == [[2, 1, 4, 3], [2, 3, 4, 1]]
    assert (broken["conflict"][0], broken["conflict_size"]) == ("r1c1=8", "smallest")


def test_minimize_removes_cages_on_request():
    killer = nonet.generate(1, size=6, killer=True)
    fewer = nonet.minimize(killer, constraints=True)
    assert len(fewer[0]) < len(nonet.minimize(killer)[0])
    assert nonet.count(fewer).tolist() == [1]


def test_all_the_solutions_are_the_commands(command):
    listed = command("solve", "--all", "--puzzle", MULTIPLE).split()
    assert len(listed) == 12 and nonet.solve(MULTIPLE, all=True) == listed
    batch, statuses = nonet.solve([MULTIPLE, UNSOLVABLE, PUZZLE, "junk"], limit=3, return_status=True)
    assert batch == [listed[:3], None, [SOLUTION], None]
    assert statuses == ["solved", "unsolvable", "solved", "unreadable"]
    with pytest.raises(nonet.UnsolvableError):
        nonet.solve(UNSOLVABLE, all=True)
    with pytest.raises(ValueError, match="cannot go with unique"):
        nonet.solve(MULTIPLE, all=True, unique=True)


def test_a_list_of_solutions_has_the_form_of_its_puzzle():
    arrays = nonet.solve(np.zeros(16, "i4"), limit=16)
    assert (arrays.shape, arrays.dtype, len(np.unique(arrays, axis=0))) == ((16, 16), "i4", 16)
    assert nonet.solve(["1234", "3412", "2.4.", "...."], all=True)[1] == ["1234", "3412", "2341", "4123"]
    assert nonet.solve(nonet.Puzzles([TWICE]), all=True)[0].shape == (2, 4, 4)
    samurai = nonet.dataset("samurai")[:1].grids
    assert np.array_equal(nonet.solve(samurai, all=True)[0], nonet.solve(samurai))


def test_the_counters_are_the_commands(command):
    row = json.loads(command("solve", "--stats", "-s", "backtrack", "--format=json", "--puzzle", PUZZLE))
    found = nonet.solve(PUZZLE, stats=True, strategy="backtrack")
    assert found["guesses"] == row["guesses"] > 0 and found["backtracks"] == row["backtracks"]
    assert found["solution"] == cells(SOLUTION).reshape(9, 9).tolist()
    assert nonet.solve(TWICE, stats=True, unique=True)["status"] == "multiple"


def test_check_finds_what_the_command_does(command, tmp_path):
    rows = [f"{UNIQUE},{SOLVED}", f"{UNIQUE},{SOLVED[::-1]}", f"{UNIQUE},", f"{CLASHING},"]
    (tmp_path / "in.csv").write_text("\n".join(["puzzle,solution", *rows]))
    printed = map(json.loads, command("check", "in.csv", "--format=json").splitlines())
    found = nonet.check(nonet.read("in.csv"))
    assert [row["status"] for row in found] == ["consistent", "wrong", "consistent", "invalid"]
    assert [row["faults"] for row in found] == [row.get("faults") for row in printed]
