"""`explain`, `trace` and `minimize`, which must agree with the command."""

import json

import nonet
import numpy as np
import pytest
from samples import CLASHING, PUZZLE, SOLUTION, UNIQUE, UNSOLVABLE, cells


def as_json(steps):
    return json.loads(json.dumps(steps))


def test_explain_leads_from_the_puzzle_to_its_solution():
    board = cells(PUZZLE).reshape(9, 9)
    for step in nonet.explain(PUZZLE, board=True):
        assert step["board"] == board.tolist()
        for row, column, digit in step["places"]:
            board[row - 1, column - 1] = digit
        assert all(SOLUTION[row * 9 + column - 10] != str(digit) for row, column, digit in step["removes"])
    assert np.array_equal(board.ravel(), cells(SOLUTION))


@pytest.mark.parametrize("name", ["explain", "trace"])
def test_steps_are_the_commands(command, name):
    rows = map(json.loads, command(name, "--puzzle", PUZZLE, "--format", "json").splitlines())
    steps = as_json(getattr(nonet, name)(cells(PUZZLE)))
    assert len(steps) > 50
    for step, row in zip(steps, list(rows)[:-1], strict=True):
        assert step == {key: row.get(key) for key in step}


def test_a_bad_puzzle_keeps_its_place():
    steps, statuses = nonet.explain([UNIQUE, CLASHING, "oops"], return_status=True)
    assert (
        statuses == ["solved", "invalid", "unreadable"] and len(steps[0]) == 5 and steps[1:] == [None, None]
    )
    with pytest.raises(nonet.InvalidError):
        nonet.explain(CLASHING)
    assert nonet.trace(UNSOLVABLE, strategy="backtrack")[-1]["kind"] == "dead end"
    with pytest.raises(ValueError, match="no steps"):
        nonet.trace(UNIQUE, strategy="sat")


def test_minimize_is_the_commands(command):
    minimal = nonet.minimize(SOLUTION, seed=4)
    assert minimal == command("minimize", "--puzzle", SOLUTION, "--seed", 4).strip()
    fewer = [minimal[:cell] + "." + minimal[cell + 1 :] for cell in range(81) if minimal[cell] != "."]
    assert nonet.solve(minimal) == SOLUTION and set(nonet.count(fewer, limit=2)) == {2}
    assert np.array_equal(nonet.minimize(cells(SOLUTION), seed=4), cells(minimal))


def test_killers_are_rated_and_explained():
    killers = nonet.generate(2, seed=1, size=6, killer=True, rating="medium")
    for rating, steps in zip(nonet.rate(killers), nonet.explain(killers), strict=True):
        assert 1.5 <= rating < 2.5 and rating == max(step["rating"] for step in steps)
        assert sum(len(step["places"]) for step in steps) == 36


def test_a_hint_takes_the_players_grid(tmp_path):
    def hint(puzzles, **keywords):
        return nonet.explain(puzzles, next=True, return_status=True, **keywords)

    puzzle, wrong = "1.....2..3.....4", "14....2..3.....4"
    steps, status = hint(puzzle, state=wrong)
    assert (status, [step["reason"] for step in steps]) == ("mistake", ["the entry 4 in r1c2 is wrong"])
    assert hint(cells(puzzle), state=cells(wrong)) == (steps, status)
    assert hint([puzzle] * 3, state=[None, wrong, nonet.solve(puzzle)])[1] == ["hint", "mistake", "solved"]

    path = tmp_path / "game.json"
    path.write_text(json.dumps({"puzzle": puzzle, "state": wrong}))
    assert hint(nonet.read(path)) == ([steps], [status])
    assert hint([path.read_text(), f"{puzzle} {wrong}"]) == ([steps] * 2, [status] * 2)
    with pytest.raises(ValueError, match="not a grid"):
        hint(puzzle, state="14..")
