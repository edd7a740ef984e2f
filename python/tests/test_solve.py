import io
import math

import nonet
import numpy as np
import pandas as pd
import pytest
from samples import CLASHING, MULTIPLE, PUZZLE, SOLUTION, SOLVED, UNIQUE, UNSOLVABLE, cells

DATA = nonet.generate(81, seed=1)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", "i8", ">i8", "u8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_keeps_its_shape_and_type(dtype, shape):
    puzzles = DATA.grids.reshape(shape).astype(dtype)
    solved = nonet.solve(puzzles)
    assert solved.dtype == puzzles.dtype.newbyteorder("=")
    assert np.array_equal(solved, DATA.solutions.reshape(shape))
    assert np.array_equal(puzzles, DATA.grids.reshape(shape))


@pytest.mark.parametrize(
    "view",
    [
        lambda grids: grids[::-3],
        lambda grids: grids.transpose(0, 2, 1),
        lambda grids: np.asfortranarray(grids.reshape(-1, 81)[:50]),
        lambda grids: np.broadcast_to(grids[0], (5, 9, 9)),
        lambda grids: np.frombuffer(b"x" + grids.astype("i4").tobytes(), "i4", offset=1).reshape(-1, 81),
        lambda grids: grids[:0],
        lambda grids: grids[:9].reshape(9, 81),
        lambda grids: grids[0],
        lambda grids: grids[0].ravel(),
    ],
)
def test_any_strides_work(view):
    assert np.array_equal(nonet.solve(view(DATA.grids)), view(DATA.solutions))


def test_strings_and_lists_come_back_as_they_went():
    assert nonet.solve(PUZZLE) == nonet.solve(PUZZLE.replace(".", "0") + "\n") == SOLUTION
    assert nonet.solve((PUZZLE, UNIQUE)) == nonet.solve(pd.Series([PUZZLE, UNIQUE])) == [SOLUTION, SOLVED]
    assert nonet.solve(np.array([PUZZLE])) == nonet.solve(iter([PUZZLE])) == [SOLUTION]
    assert nonet.solve(["12.4", "3..2", "2.41", "41.3"]) == ["1234", "3412", "2341", "4123"]
    assert nonet.solve(["1 2 . 4\n", "3 . . 2\n", "2 . 4 1\n", "4 1 . 3\n"]) == [
        "1234",
        "3412",
        "2341",
        "4123",
    ]
    assert (
        nonet.solve(np.reshape(list(PUZZLE), (9, 9)).tolist()) == np.reshape(list(SOLUTION), (9, 9)).tolist()
    )
    assert nonet.solve([]) == []
    for shape in [(81,), (9, 9), (1, 81), (1, 9, 9)]:
        assert nonet.solve(cells(PUZZLE).reshape(shape).tolist()) == cells(SOLUTION).reshape(shape).tolist()
    mixed = nonet.solve([cells(UNIQUE).tolist(), PUZZLE, cells(PUZZLE).reshape(9, 9)])
    assert mixed[:2] == [cells(SOLVED).tolist(), SOLUTION]
    assert np.array_equal(mixed[2], cells(SOLUTION).reshape(9, 9))


def test_a_string_may_be_in_any_format_and_keeps_its_alphabet():
    drawing = io.StringIO()
    nonet.write(drawing, PUZZLE, format="grid")
    assert nonet.solve(drawing.getvalue()) == SOLUTION
    large, to_hex = nonet.dataset("16x16")[0], str.maketrans("123456789ABCDEFG", "0123456789ABCDEF")
    assert nonet.solve(large.translate(to_hex)) == nonet.solve(large).translate(to_hex)
    with pytest.raises(nonet.UnreadableError, match="more than one puzzle"):
        nonet.solve(f"{PUZZLE}\n{PUZZLE}")


@pytest.mark.parametrize("name", ["4x4", "6x6", "minimal", "multiple"])
@pytest.mark.parametrize("blank", ".0")
def test_the_short_cut_for_a_line_agrees_with_the_reader_and_the_command(name, blank, command):
    lines = [line.replace(".", blank) for line in nonet.dataset(name)[:300]]
    assert list(nonet.Puzzles(lines)) == [nonet.read(io.StringIO(line))[0] for line in lines]
    assert [nonet.solve(line) for line in lines] == nonet.solve(lines) == command("solve", name).split()[:300]


def test_a_square_array_is_told_apart_by_its_digits_or_its_size():
    small, large = nonet.generate(16, seed=1, size=4), nonet.dataset("16x16")[:1]
    assert np.array_equal(nonet.solve(small.grids.reshape(16, 16)), small.solutions.reshape(16, 16))
    assert np.array_equal(nonet.solve(large.grids[0]), nonet.solve(large)[0])
    sparse = np.eye(16, dtype=int)[:1].repeat(16, axis=0) * (np.arange(16) == 0)[:, None]
    assert nonet.count(sparse, limit=2) == 2
    assert nonet.count(sparse, size=4).tolist() == [72] + [288] * 15
    batch = DATA.grids.reshape(81, 81).copy()
    batch[5, 5] = 40
    assert (nonet.solve(batch, return_status=True)[1] == "solved").sum() == 80


@pytest.mark.parametrize(
    ("dtype", "bad"), [("i1", -1), ("u1", 10), ("i2", 257), ("i8", 2**40 + 1), ("i8", -255)]
)
def test_a_bad_number_spoils_only_its_own_puzzle(dtype, bad):
    puzzles, expected = np.tile(DATA.grids, (100, 1, 1)).astype(dtype), np.tile(DATA.solutions, (100, 1, 1))
    places = [0, 7, 8, 5000, 8099]
    puzzles[places, 1, 2], expected[places] = bad, 0
    with pytest.warns(nonet.PuzzleWarning, match="5 of 8100 .* index 0: unreadable: r2c3") as caught:
        assert np.array_equal(nonet.solve(puzzles), expected)
    assert caught[0].filename == __file__
    assert np.flatnonzero(nonet.count(puzzles, return_status=True)[0] == -1).tolist() == places


def test_each_bad_puzzle_has_its_status():
    lines = [UNIQUE, UNSOLVABLE, CLASHING, MULTIPLE]
    words = ["solved", "unsolvable", "invalid", "multiple"]
    assert nonet.solve([*lines, "", None, 5], unique=True, return_status=True) == (
        [SOLVED] + [None] * 6,
        words + ["unreadable"] * 3,
    )
    grids = np.array([cells(line) for line in lines]).reshape(4, 4, 4)
    solved, statuses = nonet.solve(grids, unique=True, return_status=True)
    assert statuses.tolist() == words and not solved[1:].any()
    assert nonet.solve(grids.tolist(), unique=True, return_status=True)[0][1:] == [None] * 3
    ragged = [cells(PUZZLE).tolist(), cells(PUZZLE).tolist()[1:], [2**70] * 81]
    assert nonet.solve(ragged, return_status=True)[1] == ["solved", "unreadable", "unreadable"]
    assert nonet.solve(UNSOLVABLE, return_status=True) == (None, "unsolvable")


@pytest.mark.parametrize(
    ("puzzle", "keywords", "error", "cause"),
    [
        (UNSOLVABLE, {}, nonet.UnsolvableError, "no solution"),
        (cells(CLASHING), {}, nonet.InvalidError, "1 twice in row 1"),
        (MULTIPLE, {"unique": True}, nonet.MultipleError, "more than one"),
        (PUZZLE[1:], {}, nonet.UnreadableError, "80 cells"),
        (PUZZLE, {"size": 4}, nonet.UnreadableError, "size is 4"),
        ("." * 81, {"rules": "anti-knight", "strategy": "simd"}, nonet.UnsupportedError, "simd|anti-knight"),
        (nonet.dataset("16x16")[0], {"strategy": "backtrack", "timeout": 0.01}, TimeoutError, "time limit"),
        (np.zeros((3, 80), int), {}, nonet.UnreadableError, r"shape \(3, 80\)"),
        (np.zeros((8, 9), int), {}, nonet.UnreadableError, "part of a grid"),
        (["." * 9] * 8, {}, nonet.UnreadableError, "8 rows of 9 cells"),
        (__file__, {}, TypeError, "nonet.read"),
        (np.full((9, 9), 0.5), {}, TypeError, "whole numbers, and not 0.5"),
        ([[1, 2, 0, 4], [3, 0, 0], [2, 0, 4, 1], [4, 1, 0, 3]], {}, TypeError, "rows of integers"),
        (None, {}, TypeError, "not NoneType"),
        (PUZZLE, {"strategy": "guess"}, ValueError, "not a strategy"),
        (PUZZLE, {"threads": -1}, ValueError, "threads is -1"),
        (PUZZLE, {"timeout": math.nan}, ValueError, "timeout is NaN"),
        (PUZZLE, {"rules": "y"}, ValueError, "not a rule"),
        (PUZZLE, {"stratgy": "dlx"}, TypeError, "stratgy"),
        (cells(PUZZLE), {"box": (2, 2)}, ValueError, "do not tile"),
        (DATA, {"rules": "x"}, TypeError, "already have"),
    ],
)
def test_an_exception_names_the_cause(puzzle, keywords, error, cause):
    with pytest.raises(error, match=cause):
        nonet.solve(puzzle, **keywords)


def test_a_local_search_solves_and_refuses_to_count():
    puzzle = nonet.dataset("49x49")[0]
    assert nonet.count(nonet.solve(puzzle, strategy="anneal")) == 1
    with pytest.raises(Exception, match="finds solutions only"):
        nonet.count(puzzle, strategy="anneal")


@pytest.mark.parametrize("strategy", [name for name in nonet.strategies() if name != "anneal"])
def test_the_layout_reaches_every_strategy_in_every_form(strategy):
    stripes = np.arange(16).reshape(4, 4) // 4
    layouts = [({}, 288), ({"rules": ["x"]}, 48), ({"box": (1, 4)}, 576), ({"regions": stripes}, 576)]
    for layout, solutions in layouts:
        for empty in ["." * 16, np.zeros((4, 4), int)]:
            assert nonet.count(empty, limit=0, strategy=strategy, **layout) == solutions


def test_counts_say_whether_they_are_exact():
    lines = [UNIQUE, UNSOLVABLE, MULTIPLE, CLASHING]
    assert nonet.count(lines, 5, return_status=True) == (
        [1, 0, 5, -1],
        ["exact", "exact", "limit", "invalid"],
    )
    assert nonet.count(MULTIPLE, None, return_status=True) == (12, "exact")
    # This outlasts the short cut's trial, and is shared among the threads.
    assert nonet.count("." * 81, 300_000, threads=3) == 300_000


def test_the_largest_grid_fits_a_type_that_cannot_hold_its_digits():
    solved = nonet.solve(np.zeros((144, 144), "i1") - 1, size=144, return_status=True)
    assert solved[0].dtype == np.int16 and solved[1] == "unreadable"


def test_ratings_are_the_commands(command):
    puzzles = nonet.dataset("minimal")[:50]
    nonet.write("in.txt", puzzles)
    printed = pd.read_csv(io.StringIO(command("rate", "--full", "--format=csv", "in.txt")))
    assert nonet.rate(puzzles).tolist() == printed["rating"].tolist()
    rows = pd.DataFrame(nonet.rate(puzzles, details=True))
    assert list(rows) == list(printed)[1:-1] and rows["technique"].tolist() == printed["technique"].tolist()


def test_a_lower_bound_never_passes_for_a_rating():
    hardest = nonet.dataset("famous")[3]
    ratings, statuses = nonet.rate([hardest, MULTIPLE], timeout=0.02, return_status=True)
    assert np.isnan(ratings).all() and statuses == ["timeout", "multiple"]
