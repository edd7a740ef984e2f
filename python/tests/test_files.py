import io
import os
import pickle
from pathlib import Path

import nonet
import numpy as np
import pytest
from samples import PUZZLE, SOLUTION, UNIQUE, cells


@pytest.mark.parametrize(
    "format", ["line", "numbers", "grid", "csv", "json", "satdoku", "npy", "svg", "html"]
)
def test_each_format_is_written_as_the_command_writes_it(format, command):
    famous = nonet.dataset("famous")
    nonet.write("ours", famous, format=format)
    command("convert", "famous", "--format", format, "-o", "theirs")
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()
    if format not in ("svg", "html"):
        assert list(nonet.read("ours")) == list(famous)


@pytest.mark.parametrize("format", ["fpuzzles", "sudokupad", "iss"])
def test_links_are_the_commands_and_read_back(format, command):
    nonet.write("ours", [PUZZLE], format=format)
    command("convert", "--puzzle", PUZZLE, "--format", format, "-o", "theirs")
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()
    assert (nonet.read("ours").grids.ravel() == np.ravel(cells(PUZZLE))).all()


def test_a_link_holds_a_title_and_a_solution():
    nonet.write("link", [PUZZLE], [SOLUTION], {"title": ["Été"]}, format="sudokupad")
    read = nonet.read("link")
    assert read.columns["title"] == ["Été"]
    assert (read.solutions.ravel() == np.ravel(cells(SOLUTION))).all()


def test_a_puzzle_with_no_link_keeps_its_place():
    with pytest.warns(UserWarning, match="1 of 2 .* index 0: f-puzzles lacks the rule anti-taxicab"):
        nonet.write("links", ['{"size": 4, "rules": "anti-taxicab"}', PUZZLE], format="fpuzzles")
    assert [line[:11] for line in Path("links").read_text().split()] == ["unsupported", "https://www"]


@pytest.mark.parametrize("format", ["svg", "html"])
def test_a_drawing_has_the_commands_captions(format, command):
    Path("in.csv").write_text(f"id,Title,puzzle\n7,,{UNIQUE}\n8,Monday,{UNIQUE}\n")
    with pytest.warns(nonet.PuzzleWarning, match="loses the columns id;"):
        nonet.write("ours", nonet.read("in.csv"), format=format)
    drawing = Path("ours").read_text()
    assert "1. 7" in drawing and "2. Monday" in drawing
    assert drawing == command("convert", "in.csv", "--format", format)


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.CSV.gz"])
def test_a_table_keeps_rules_solutions_and_columns(name):
    columns = {"id": np.arange(3), "note": ["=1", None, 'a,"b"\n'], "score": [0.5, -1.0, None]}
    for keywords in [{"killer": True}, {"jigsaw": True, "size": 6}, {"size": 16, "clues": 200}]:
        data = nonet.generate(3, seed=1, **keywords)
        nonet.write(name, data, columns=columns)
        back = nonet.read(Path(name))
        assert list(back) == list(data) and np.array_equal(back.solutions, data.solutions)
        assert back.columns == {**columns, "id": [0, 1, 2]}


def test_an_array_file_is_numpys():
    nonet.write("a.npy", [PUZZLE])
    assert np.array_equal(np.load("a.npy"), cells(PUZZLE).reshape(1, 9, 9))
    with pytest.raises(ValueError, match="one size"):
        nonet.write("a.npy", [PUZZLE, UNIQUE])


def test_nothing_is_lost_in_silence():
    Path("old.txt").write_text("old")
    # Warnings are errors in these tests.
    with pytest.raises(nonet.PuzzleWarning, match="loses the rules"):
        nonet.write("old.txt", [PUZZLE], rules="x", format="line")
    with pytest.raises(nonet.UnreadableError, match="index 1 cannot be written"):
        nonet.write("old.txt", [PUZZLE, "?"])
    with pytest.raises(ValueError, match="no room for solutions"):
        nonet.write("old.txt", [PUZZLE], [SOLUTION])
    with pytest.raises(ValueError, match="not a digit"):
        nonet.write("old.txt", [PUZZLE], cells(SOLUTION)[None] + 1, format="csv")
    with pytest.raises(ValueError, match=r"as \.npz files"):
        nonet.write("new.npz", [PUZZLE])
    with pytest.raises(ValueError, match="not a format"):
        nonet.write("old.txt", [PUZZLE], format="pdf")
    with pytest.raises(FileNotFoundError, match=r"nowhere.new\.txt"):
        nonet.write("nowhere/new.txt", [PUZZLE])
    assert os.listdir() == ["old.txt"] and Path("old.txt").read_text() == "old"


def test_a_link_and_permissions_outlast_replacing():
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link").symlink_to("real")
    nonet.write("link", UNIQUE)
    assert Path("real").read_text() == UNIQUE + "\n" and Path("real").stat().st_mode & 0o777 == 0o640


def test_a_damaged_record_keeps_its_place():
    Path("in.csv").write_text(f"id,puzzle\n1,{PUZZLE}\n2,{PUZZLE[1:]}\n3,{PUZZLE}\n")
    with pytest.warns(nonet.PuzzleWarning, match="in.csv:3: found 80 cells"):
        puzzles = nonet.read("in.csv")
    assert list(puzzles) == [PUZZLE, None, PUZZLE] and puzzles.columns == {"id": [1, 2, 3]}
    assert list(puzzles.errors) == [1]
    assert nonet.solve(puzzles.grids, return_status=True)[1][1] == "unreadable"
    assert nonet.solve(puzzles, return_status=True)[1].tolist() == ["solved", "unreadable", "solved"]
    assert pickle.loads(pickle.dumps(puzzles)).errors == puzzles.errors


def test_a_file_that_cannot_be_read_raises():
    class Failing(io.BytesIO):
        def read(self, size):
            if size:
                raise InterruptedError("mine")
            return b""

    for file, error, cause in [
        ("missing.txt", FileNotFoundError, "missing.txt"),
        (io.BytesIO(b""), ValueError, "found no puzzle"),
        (io.BytesIO(b"\x1f\x8b\x08" + b"\xff" * 50), ValueError, "<input>"),
        (Failing(), InterruptedError, "mine"),
        (5, TypeError, "not int"),
    ]:
        with pytest.raises(error, match=cause):
            nonet.read(file)


def test_reading_takes_the_commands_options():
    text = "first,second\nAB.DC..BB.DADA.C,A..D.D.....A.A..\n"
    puzzles = nonet.read(io.StringIO(text), format="csv", column=2, symbols="ABCD", rules="x")
    assert puzzles.grids[0, 0].tolist() == [1, 0, 0, 4] and '"rules":"x"' in puzzles[0]


def test_every_dataset_opens(command):
    for name in nonet.datasets():
        assert len(nonet.dataset(name)) == len(command("convert", name).splitlines())
    with pytest.raises(ValueError, match="minimal, hard"):
        nonet.dataset("harder")


def test_puzzles_index_like_an_array_and_keep_their_rows_together():
    data = nonet.Puzzles(nonet.generate(5, seed=1), columns={"n": range(5)})
    for index in [slice(None, None, -2), [4, -5, 4], np.arange(5) > 2, [], slice(9, None)]:
        part = data[index]
        assert part.columns["n"] == np.arange(5)[index].tolist()
        assert np.array_equal(part, data.grids[index]) and np.array_equal(
            part.solutions, data.solutions[index]
        )
    assert data[-1] == data[np.int64(4)] == list(data)[4]
    for index in [5, [5], [True], (0, 0, 9)]:
        with pytest.raises(IndexError):
            data[index]
    with pytest.raises(ValueError, match="read-only"):
        data.grids[0] = 0


def test_rules_never_fall_away_on_the_way_to_an_array_or_a_pickle():
    for name in ["killer", "variant-jigsaw"]:
        puzzles = nonet.dataset(name)[:3]
        with pytest.raises(TypeError, match="would lose"):
            np.asarray(puzzles)
        assert (
            nonet.count(pickle.loads(pickle.dumps(puzzles))).tolist() == nonet.count(list(puzzles)) == [1] * 3
        )


def test_mixed_sizes_are_solved_but_make_no_array():
    puzzles = nonet.Puzzles([UNIQUE, PUZZLE], nonet.solve([UNIQUE, PUZZLE]))
    assert [grid.shape for grid in nonet.solve(puzzles)] == [(4, 4), (9, 9)]
    with pytest.raises(ValueError, match="one size"):
        _ = puzzles.grids
    small = puzzles[puzzles.sizes == 4]
    assert np.array_equal(small.solutions, nonet.solve(small))
