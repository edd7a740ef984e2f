import json
import time
from pathlib import Path

import nonet
import numpy as np
import pandas as pd
import pytest
from samples import UNIQUE, UNSOLVABLE

DATA = nonet.generate(12, seed=1)
QUICK = {"repeats": 1, "max_time": 0.5}


def rows(ranking):
    return {row["strategy"]: row for row in ranking}


def test_functions_are_ranked_beside_strategies_in_a_folder_that_the_command_reads(command):
    sizes = set()

    def whole(batch):
        sizes.add(len(batch))
        return nonet.solve(batch, threads=1)

    def in_place(grid):
        grid[:] = nonet.solve(grid)
        return True

    solvers = ["dlx", nonet.Solver(whole, batch=True), nonet.Solver(in_place, form="list"), nonet.solve]
    ranking = nonet.bench(DATA, solvers, out="run", repeats=1, max_time=3)
    frame = pd.DataFrame(ranking)
    assert frame["strategy"].tolist() == ["dlx", "whole", "in_place", "solve"]
    assert (
        (frame["solved"] == 12).all() and (frame["limit"] == 1).all() and (frame["ns_per_puzzle"] > 0).all()
    )
    assert min(sizes) == 1 and max(sizes) >= 12
    assert list(frame) == list(pd.read_csv("run/summary.csv"))
    assert pd.DataFrame(ranking.puzzles)["ns"].tolist() == pd.read_csv("run/puzzles.csv")["ns"].tolist()
    assert command("report", "run") == ranking.report()
    assert command("report", "run", "--csv") == ranking.report("csv")
    assert "<table" in ranking._repr_html_() and "in_place" in repr(ranking)

    with pytest.raises(FileExistsError, match="force=True"):
        nonet.bench(DATA, "dlx", out="run", **QUICK)
    assert nonet.bench(DATA, "dlx", out="run", force=True, **QUICK)[0]["limit"] == 2


@pytest.mark.parametrize(
    ("puzzles", "form", "expected"),
    [
        (list(DATA), None, (str, ())),
        (DATA.grids.reshape(-1, 81), None, (np.ndarray, (81,))),
        (DATA.grids.tolist(), None, (list, (9, 9))),
        ("famous", None, (np.ndarray, (9, 9))),
        (DATA.grids, "str", (str, ())),
    ],
)
def test_a_function_gets_the_form_that_bench_was_given(puzzles, form, expected):
    seen = set()

    def solver(puzzle):
        seen.add((type(puzzle), np.shape(puzzle)))
        return nonet.solve(puzzle)

    assert nonet.bench(puzzles, nonet.Solver(solver, form=form), **QUICK)[0]["solved"] > 0
    assert seen == {expected}


@pytest.mark.parametrize(
    ("solver", "column", "note"),
    [
        (lambda grid: grid, "wrong", "is blank"),
        (lambda grid: nonet.solve(grid) + 256, "wrong", "larger than the side"),
        (lambda grid: DATA.solutions[0] % 9 + 1, "wrong", "is given there"),
        (lambda grid: None, "wrong", "no solution, but there is"),
        (lambda grid: "I cannot solve this", "wrong", "no solution, but there is"),
        (lambda grid: 1 / 0, "errors", "ZeroDivisionError: division by zero"),
        (lambda grid: exit(), "errors", "SystemExit"),
        (lambda grid: grid[1:], "errors", r"shape \(8, 9\)"),
        (nonet.Solver(lambda batch: [], batch=True), "errors", "an answer for each of 1"),
    ],
)
def test_a_bad_answer_is_a_row_even_with_nobody_to_compare_with(solver, column, note):
    with pytest.warns(nonet.PuzzleWarning, match=f"bad has 12 bad answers.*{note}"):
        (row,) = nonet.bench(DATA.grids.astype(int), {"bad": solver}, repeats=1)
    assert row[column] == 12 and row["ns_per_puzzle"] is None


def test_none_is_right_for_a_puzzle_with_no_solution():
    solver = nonet.Solver(lambda lines: nonet.solve(lines, return_status=True)[0], "mine", batch=True)
    (row,) = nonet.bench([UNIQUE, UNSOLVABLE], solver, repeats=1)
    assert (row["solved"], row["unsolvable"], row["wrong"], row["repeats"]) == (1, 1, 0, 1)


def test_a_function_that_overruns_times_out():
    def endless(grid):
        while True:
            try:
                sum(range(100))
            except Exception:
                continue

    def asleep(grid):
        time.sleep(0.1)
        return nonet.solve(grid)

    for row in nonet.bench(DATA[:2], [endless, asleep], timeout=0.05, max_time=None):
        assert (row["timeouts"], row["errors"]) == (2, 0)


def test_a_function_meets_other_rules_only_if_it_asks():
    killers = nonet.dataset("killer")[:2]
    solvers = {"plain": nonet.solve, "any": nonet.Solver(nonet.solve, form="str", any_layout=True)}
    with pytest.warns(nonet.PuzzleWarning, match="plain was given only plain grids"):
        ranking = rows(nonet.bench(killers, solvers, repeats=1, max_time=3))
    assert (ranking["plain"]["unsupported"], ranking["any"]["solved"]) == (2, 2)


def test_datasets_are_named_by_their_files_or_their_keys():
    nonet.write("mine.csv", DATA)
    assert [row["dataset"] for row in nonet.bench(["mine.csv", "famous"], "dlx", **QUICK)] == [
        "mine",
        "famous",
    ]
    ranking = nonet.bench({"a": DATA, "b": Path("mine.csv")}, "simd", threads=[1, 2], out="run", **QUICK)
    assert [(row["dataset"], row["threads"]) for row in ranking] == [("a", 1), ("a", 2), ("b", 1), ("b", 2)]
    assert json.loads(Path("run/run.json").read_text())["complete"]


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        (("famuos",), {}, "not a file, a puzzle, or one of the datasets"),
        ((["famous", "typo"],), {}, "'typo' is not a file"),
        ((DATA, [lambda grid: 1, lambda grid: 2]), {}, "lambdas need names"),
        ((DATA, "guess"), {}, "not a strategy"),
        ((DATA, []), {}, "at least one strategy"),
        ((DATA, [nonet.solve, nonet.solve]), {}, "given twice"),
        ((DATA, nonet.solve), {"limit": 2}, "limit=1"),
        ((DATA, "dlx"), {"resume": True}, "give it as out"),
        ((DATA, "dlx"), {"out": "run", "resume": True, "force": True}, "only one"),
    ],
)
def test_a_mistake_in_the_call_is_refused(arguments, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        nonet.bench(*arguments, **keywords)


@pytest.mark.parametrize(("timeout", "seconds"), [(2, 20), (None, 20), (60, 180)])
def test_the_time_for_a_dataset_has_room_for_three_timeouts(timeout, seconds):
    nonet.bench(DATA[:2], "dlx", repeats=1, timeout=timeout, out="run")
    assert json.loads(Path("run/run.json").read_text())["options"]["max_time_ns"] == seconds * 10**9


def test_secrets_and_the_home_folder_stay_out_of_the_results(tmp_path):
    def failing(puzzle):
        raise OSError(f"https://me:hunter2@host is not in {Path.home() / 'hosts'}")

    spec = f"sat:command={Path.home() / 'missing'} --token hunter2"
    with pytest.warns(UserWarning, match="bad answers"):
        ranking = nonet.bench(DATA, {"depth=high": failing, spec: spec}, out=tmp_path, **QUICK)
    assert list(rows(ranking)) == ["depth=high", "sat:command=~/missing --token [masked]"]
    saved = [file.read_text() for file in tmp_path.iterdir()]
    for text in [*saved, ranking.report("html"), json.dumps(ranking.puzzles)]:
        assert "hunter2" not in text and f"{Path.home()}/" not in text


def test_a_star_stands_for_each_value_of_an_option():
    ranking = nonet.bench(DATA, ["dlx:column=*", "dlx"], **QUICK)
    assert [row["strategy"] for row in ranking] == ["dlx:column=fewest", "dlx:column=first"]


def test_the_default_method_is_the_commands_unless_there_is_a_function(command):
    nonet.write("in.txt", DATA[:2])
    nonet.bench("in.txt", "dlx", out="package")
    command("bench", "in.txt", "-s", "dlx", "--out", "command")
    package, own = (json.loads(Path(name, "run.json").read_text()) for name in ["package", "command"])
    assert package["options"] == own["options"]
    assert [row["threads"] for row in nonet.bench(DATA, ["dlx", nonet.solve], **QUICK)] == [1, 1]
