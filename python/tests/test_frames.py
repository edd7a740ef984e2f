"""Tables of pandas, Arrow and Polars, and arrays as training code holds them."""

import nonet
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import cells

DATA = nonet.generate(12, seed=3)
TEXTS, SOLUTIONS = list(DATA), nonet.solve(list(DATA))
FLAT, SOLVED = DATA.grids.reshape(12, 81), DATA.solutions.reshape(12, 81)
LIBRARIES = pytest.mark.parametrize("table", [pd.DataFrame, pa.table, pl.DataFrame])


def as_dict(frame):
    if isinstance(frame, pa.Table):
        return frame.to_pydict()
    return frame.to_dict("list") if isinstance(frame, pd.DataFrame) else frame.to_dict(as_series=False)


@LIBRARIES
@pytest.mark.parametrize("puzzles", [TEXTS, FLAT.tolist(), DATA.grids.tolist()])
def test_a_table_gives_its_column_of_puzzles(table, puzzles):
    frame = table({"id": range(12), "solution": SOLUTIONS, "question": puzzles, "rating": [1.5] * 12})
    assert list(nonet.count(frame)) == [1] * 12
    assert nonet.grade(TEXTS, nonet.solve(frame)).accuracy == 1
    assert nonet.audit(frame).keep.all()


@LIBRARIES
def test_a_table_may_have_a_column_for_each_cell(table):
    each = {f"c{place}": FLAT[:, place] for place in range(81)}
    assert np.array_equal(nonet.solve(table(each)), SOLVED)
    copies = as_dict(nonet.shuffle(table({"id": range(12)} | each), seed=1))
    moved = np.array([copies[name] for name in each]).T
    assert list(copies) == ["id", *each] and not np.array_equal(moved, FLAT)
    assert np.array_equal(nonet.canon(moved), nonet.canon(FLAT))


@LIBRARIES
def test_shuffle_keeps_the_columns_and_scrambles_the_grids_among_them(table):
    zeros = [text.replace(".", "0") for text in TEXTS]
    frame = table({"id": range(12), "puzzle": zeros, "solution": SOLUTIONS, "source": ["a" * 20] * 12})
    copies = nonet.shuffle(frame, count=3, seed=1)
    columns = as_dict(copies)
    assert type(copies) is type(frame) and list(columns) == ["id", "puzzle", "solution", "source"]
    assert columns["id"] == sorted([*range(12)] * 3) and columns["source"] == ["a" * 20] * 36
    assert len(set(columns["puzzle"]) - set(zeros)) == 36 and all("0" in one for one in columns["puzzle"])
    assert nonet.solve(columns["puzzle"]) == columns["solution"]


def test_shuffle_keeps_the_columns_of_a_file():
    nonet.write("rated.csv", DATA, columns={"id": range(12)})
    copies = nonet.shuffle(nonet.read("rated.csv"), count=2, seed=1)
    assert [int(own) for own in copies.columns["id"]] == sorted([*range(12)] * 2)
    assert np.array_equal(nonet.solve(copies), copies.solutions)
    with pytest.raises(ValueError, match="count is 0"):
        nonet.shuffle(DATA, count=0)


@LIBRARIES
def test_a_table_keeps_its_rules_and_its_bad_rows(table):
    frame = table({"puzzle": ["." * 16, None, "." * 16], "rules": ["x", None, None]})
    counts, statuses = nonet.count(frame, return_status=True)
    assert list(counts) == [48, -1, 288] and statuses[1] == "unreadable"


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_floats_of_whole_numbers_are_digits(dtype):
    solved = nonet.solve(FLAT.astype(dtype))
    assert solved.dtype == dtype and np.array_equal(solved, SOLVED)
    with pytest.raises(TypeError, match="whole numbers"):
        nonet.solve(FLAT.astype(dtype) / 9)


@pytest.mark.parametrize("coded", [FLAT + 1, np.where(FLAT == 0, -1, FLAT.astype(int)), FLAT.astype(int) - 1])
def test_an_array_may_count_from_elsewhere(coded):
    assert np.array_equal(nonet.solve(coded), SOLVED)


@LIBRARIES
def test_split_keeps_copies_together_and_balances_a_column(table):
    copies = list(nonet.shuffle(nonet.generate(100, seed=1), count=2, seed=1))
    frame = table({"puzzle": copies, "level": ["hard"] * 20 + ["easy"] * 180})
    train, test = nonet.split(frame, [9, 1], balance="level", seed=5)
    assert type(test) is type(frame) and as_dict(test)["level"] == ["hard"] * 2 + ["easy"] * 18
    assert sorted(as_dict(train)["puzzle"] + as_dict(test)["puzzle"]) == sorted(copies)
    assert nonet.audit(train, against=test).counts["overlap"] == 0


def test_grade_puts_numbers_into_bins_and_trims_labels():
    assert len(nonet.grade(TEXTS, SOLUTIONS, by=np.arange(12) / 7, bins=3).summary) == 3 + 1
    summary = nonet.grade(TEXTS, SOLUTIONS, by=["easy", " easy "] * 6).summary
    assert [row["group"] for row in summary] == ["easy", "all"]


@pytest.mark.parametrize("kind", [{"jigsaw": True}, {"rules": "x"}, {"killer": True}])
def test_a_column_may_hold_puzzles_with_their_rules(kind):
    puzzles = nonet.generate(3, seed=1, **kind)
    assert nonet.solve(pd.DataFrame({"puzzle": list(puzzles)})) == nonet.solve(list(puzzles))


def test_every_form_of_a_large_batch_gets_the_same_scrambles():
    grids = np.repeat(FLAT, 200, axis=0)
    grids[1000] = 99
    texts = [None if row[0] == 99 else "".join(map(str, row)) for row in grids]
    with pytest.warns(nonet.PuzzleWarning, match="1 of 2400.*index 1000"):
        copies, spelled = nonet.shuffle(grids, seed=1), nonet.shuffle(texts, seed=1)
    assert (copies[1000] == 255).all() and spelled.pop(1000) is None
    assert [cells(text).tolist() for text in spelled] == np.delete(copies, 1000, axis=0).tolist()


def test_shuffle_rewrites_the_puzzle_in_a_prompt(command):
    rows = "\n".join(" ".join(TEXTS[0][at : at + 9]) for at in range(0, 81, 9))
    prompts = [f"Solve this 9x9 Sudoku.\n{grid}\nUse 1 to 9." for grid in (rows, rows.replace(".", "0"))]
    frame = pd.DataFrame({"prompt": prompts, "solution": SOLUTIONS[0]})
    frame.to_json("in.jsonl", orient="records", lines=True)
    command("shuffle", "in.jsonl", "--replace", "-o", "out.jsonl")
    for copies in nonet.shuffle(frame), pd.read_json("out.jsonl", lines=True, dtype=False):
        assert nonet.solve(copies[["prompt"]]) == copies["solution"].tolist() != [SOLUTIONS[0]] * 2
        assert all(text.endswith("\nUse 1 to 9.") for text in copies["prompt"])
