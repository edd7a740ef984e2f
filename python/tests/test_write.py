import subprocess
import sys
from pathlib import Path

import nonet
import pytest

EMPTY = "." * 81


@pytest.mark.parametrize("layout", [{"rules": "x"}, {"box": "3x2"}, {"jigsaw": True}, {"killer": True}])
def test_the_default_format_keeps_every_rule(layout):
    puzzles = nonet.generate(3, seed=1, size=6, **layout)
    nonet.write("out.txt", puzzles)
    assert list(nonet.read("out.txt")) == list(puzzles)
    with pytest.raises(ValueError, match="would lose"):
        nonet.write("out.npy", puzzles)
    with pytest.warns(nonet.PuzzleWarning, match="loses"):
        nonet.write("out.npy", puzzles, format="npy")


def test_lost_columns_are_named():
    nonet.write("in.csv", nonet.dataset("famous"), columns={"id": range(6), "level": range(6)})
    with pytest.warns(nonet.PuzzleWarning, match="columns id, level"):
        nonet.write("out.txt", nonet.read("in.csv"))
    with pytest.warns(nonet.PuzzleWarning, match="columns level"):
        nonet.write("out.svg", nonet.read("in.csv"))


def test_a_booklet_has_a_title_levels_and_authors():
    puzzles = nonet.dataset("easy")[:3]
    columns = {"author": ["Ann", None, None], "level": [None, "fiendish", None]}
    nonet.write("out.html", puzzles, columns=columns, title="A & B", per_page=1)
    page = Path("out.html").read_text(encoding="utf-8")
    assert "<h1>A &amp; B</h1>" in page and ">by Ann<" in page and "from page 5" in page
    assert page.count('class="level"') == 3 and page.count(">fiendish<") == 1
    with pytest.raises(ValueError, match="from 1 to 12"):
        nonet.write("out.html", puzzles, per_page=0)
    with pytest.raises(ValueError, match="for a booklet"):
        nonet.write("out.svg", puzzles, title="A")


def test_a_booklet_and_the_generator_keep_to_a_time_limit():
    with pytest.warns(nonet.PuzzleWarning, match="marked timeout"):
        nonet.write("out.html", nonet.dataset("16x16")[:1], timeout=1e-9)
    with pytest.raises(nonet.GenerateError):
        nonet.generate(clues=17, attempts=10**12, timeout=0.01)


def test_the_default_limit_never_passes_for_a_count():
    assert nonet.count("." * 16) == 288
    with pytest.raises(nonet.LimitError):
        nonet.count(EMPTY)
    with pytest.warns(nonet.PuzzleWarning, match="limit"):
        assert nonet.count([EMPTY, "." * 16]) == [-1, 288]
    assert nonet.count(EMPTY, return_status=True) == (1_000_000, "limit")
    assert nonet.count(EMPTY, limit=1_000_000) == 1_000_000


@pytest.mark.skipif(sys.platform == "win32", reason="it has no /dev/stdout")
def test_standard_output_is_appended_to_even_if_it_is_a_file(tmp_path):
    (log := tmp_path / "log").write_text("old\n")
    with log.open("a") as stream:
        script = "import nonet; nonet.write('/dev/stdout', '12.43..22.4141.3')"
        subprocess.run([sys.executable, "-c", script], stdout=stream, check=True)
    assert log.read_text() == "old\n12.43..22.4141.3\n"
