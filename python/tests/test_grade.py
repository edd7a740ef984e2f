import io
import json
import math

import nonet
import numpy as np
import pandas as pd
import pytest
from samples import CLASHING, MULTIPLE, SOLVED, UNIQUE, UNSOLVABLE, cells

WRONG = "1234341223414133"  # Four of the five blanks are right.
ROWS = ["1234", "3412", "2341", "4123"]


def test_a_column_that_could_be_solutions_can_still_be_graded():
    puzzles = nonet.read(io.StringIO(f"puzzle,prediction\n{UNIQUE},{SOLVED}\n{UNIQUE},{SOLVED[::-1]}\n"))
    by = pd.Series([1, None], dtype="Int64")
    assert [row["accuracy"] for row in nonet.grade(puzzles, "prediction", by=by).summary] == [1, 0, 0.5]


def test_levels_are_listed_from_the_easiest_up():
    grades = nonet.grade([UNIQUE] * 4, [SOLVED] * 4, by=["custom", "diabolical", "medium", 3])
    assert [row["group"] for row in grades.summary] == [3, "medium", "diabolical", "custom", "all"]


def test_any_valid_solution_is_correct_and_nothing_else_is():
    puzzles = [MULTIPLE, UNIQUE, UNIQUE, UNIQUE, UNIQUE, UNSOLVABLE, CLASHING]
    answers = [SOLVED, cells(SOLVED).reshape(4, 4), UNIQUE, None, math.nan, SOLVED, SOLVED]
    with pytest.warns(nonet.PuzzleWarning, match="2 of 7 puzzles cannot be graded"):
        grades = nonet.grade(puzzles, answers, by=[10, 9, 9, math.nan, math.nan, "a", 10])
    assert grades.status.tolist() == [
        "correct",
        "correct",
        "wrong",
        "missing",
        "missing",
        "unsolvable",
        "invalid",
    ]
    assert np.array_equal(grades.blanks_right, [1, 1, 0, 0, 0, math.nan, math.nan], equal_nan=True)
    assert grades.accuracy == 2 / 5 and grades.fault[2] == "r1c3 is blank"
    summary = pd.DataFrame(grades.summary)
    assert [row["group"] for row in grades.summary] == [9, 10, None, "a", "all"]
    assert summary["correct"].tolist() == [1, 1, 0, 0, 2] and summary["puzzles"].tolist() == [2, 2, 2, 1, 7]
    assert "0.4000" in repr(grades)


def test_predictions_in_an_array_are_graded_like_the_commands(command):
    data = nonet.generate(40, seed=1)
    predictions = data.solutions.astype("i8").reshape(-1, 81)
    predictions[::4, 80] += 256
    predictions[1::4, :9] = 1
    grades = nonet.grade(data.grids, predictions, data.solutions)
    assert grades.status.tolist() == ["wrong", "wrong", "correct", "correct"] * 10

    replies = [f"The answer is {row.clip(0, 9).reshape(9, 9).tolist()}." for row in predictions]
    nonet.write("in.csv", data, columns={"reply": replies, "half": np.arange(40) // 20})
    printed = command("grade", "in.csv", "--answer-column=reply", "--by=half", "--summary", "--format=json")
    ours = pd.DataFrame(nonet.grade(nonet.read("in.csv"), "reply", by="half").summary).drop(columns="group")
    assert np.allclose(ours, pd.read_json(io.StringIO(printed), lines=True)[list(ours)], atol=1e-4)

    with pytest.raises(ValueError, match=r"shape \(40, 81, 9\)"):
        nonet.grade(data, np.zeros((40, 81, 9), int))
    with pytest.raises(ValueError, match="39 answers for 40"):
        nonet.grade(data, predictions[1:])


@pytest.mark.parametrize("puzzle", [UNIQUE, cells(UNIQUE), cells(UNIQUE).reshape(4, 4).tolist()])
def test_one_puzzle_gets_a_mark_for_each_of_its_answers(puzzle):
    replies = [f"It is {SOLVED}.", WRONG, "nope", None]
    for answers in replies, iter(replies), pd.Series(replies), pd.DataFrame({"reply": replies}):
        grades = nonet.grade(puzzle, answers, SOLVED, by=[1, 1, 2, 2])
        assert grades.status.tolist() == ["correct", "wrong", "missing", "missing"]
    assert nonet.grade(puzzle, ["nope"] * 4).status.tolist() == ["missing"] * 4
    grids = np.array([cells(SOLVED), cells(WRONG)] * 2)
    for answers in grids, grids.reshape(4, 4, 4), grids.tolist(), list(grids):
        assert nonet.grade(puzzle, answers).blanks_right.tolist() == [1, 0.8, 1, 0.8]


def test_the_rows_or_cells_of_one_grid_are_one_answer():
    square = cells(SOLVED).reshape(4, 4)
    chat = [{"role": "user", "content": UNIQUE}, {"role": "assistant", "content": SOLVED}]
    for answer in SOLVED, ROWS, [list(row) for row in ROWS], square, square.tolist(), cells(SOLVED), chat:
        assert nonet.grade(UNIQUE, answer).status.tolist() == ["correct"]


def test_only_the_final_answer_counts():
    replies = [
        f"<think>{SOLVED}</think> I give up.",
        {"role": "assistant", "reasoning_content": SOLVED, "content": "No idea \ud800"},
        f"{SOLVED}\nColumn 1: 1 3 2 4\nColumn 2: 2 4 3 1\nColumn 3: 3 1 4 2\nColumn 4: 4 2 1 3",
        "2" + SOLVED[1:],
    ]
    grades = nonet.grade([UNIQUE] * 4, replies)
    assert grades.status.tolist() == ["missing", "missing", "correct", "wrong"]
    assert grades.blanks_right.tolist() == [0, 0, 1, 0]


@pytest.mark.parametrize("name", ["responses", "response"])
def test_each_of_a_list_of_replies_gets_a_grade(name, tmp_path):
    lists = [[SOLVED, WRONG], ["No idea", SOLVED, SOLVED]]
    frame = pd.DataFrame({"puzzle": [UNIQUE] * 2, "model": ["a", "b"], name: lists})
    frame.to_parquet(tmp_path / "in.parquet")
    nonet.write(tmp_path / "out.json", read := nonet.read(tmp_path / "in.parquet"))
    assert read.columns[name] == nonet.read(tmp_path / "out.json").columns[name] == lists
    tables = frame, read, pd.read_parquet(tmp_path / "in.parquet")
    all_grades = [nonet.grade(table, column, by="model") for table in tables for column in (None, name)]
    for grades in *all_grades, nonet.grade([UNIQUE] * 2, lists, by=["a", "b"]):
        assert grades.status.tolist() == ["correct", "wrong", "missing", "correct", "correct"]
        assert grades.index.tolist() == [0, 0, 1, 1, 1]
        assert [fault is None for fault in grades.fault] == [True, False, False, True, True]
        assert [row["correct"] for row in grades.summary] == [1, 2, 3]
    # Text is a list only under a plural name, or else a model could have several guesses.
    as_text = frame.assign(**{name: [json.dumps(one) for one in lists]})
    assert len(nonet.grade(as_text).status) == (5 if name == "responses" else 2)


@pytest.mark.parametrize("names", [("puzzle", "solution", "pred"), ("question", "answer", "response")])
def test_a_table_gives_its_replies_and_never_its_solutions(names):
    table = pd.DataFrame([(UNIQUE, SOLVED, WRONG), (UNIQUE, SOLVED, None)], columns=names)
    tables = table, table.to_dict("records"), table.to_dict("list")
    read = nonet.read(io.StringIO(table.to_csv(index=False)))
    for grades in nonet.grade(read), *(nonet.grade([UNIQUE] * 2, one) for one in tables):
        assert grades.status.tolist() == ["wrong", "missing"]
        assert grades.column == names[2] and names[2] in repr(grades)
    with pytest.raises(ValueError, match="stored solutions"):
        nonet.grade([UNIQUE] * 2, table[list(names[:2])])
    with pytest.raises(ValueError, match="may each hold"):
        nonet.grade([UNIQUE] * 2, table.assign(other=WRONG))


def test_several_columns_make_a_group_of_each_combination():
    frame = pd.DataFrame({"puzzle": [UNIQUE] * 3, "reply": [SOLVED, WRONG, SOLVED]})
    frame["model"], frame["shots"], frame["a,b"] = ["x", "x", "y"], [0, 5, 0], ["one"] * 3
    summary = nonet.grade(frame, "reply", by="model,shots").summary
    expected = [(("x", 0), 1), (("x", 5), 0), (("y", 0), 1), ("all", 2)]
    assert [(row["group"], row["correct"]) for row in summary] == expected
    assert nonet.grade(frame, "reply", by="a,b").summary[0]["group"] == "one"
