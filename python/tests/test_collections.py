import io

import nonet
import numpy as np
import pytest
from samples import PUZZLE, SOLUTION, UNIQUE, cells


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"clues": (28, 32), "symmetry": "rotate180"}, "--clues 28-32 --symmetry rotate180"),
        ({"clues": (None, 24), "rating": 2.6}, "--clues -24 --rating 2.6"),
        ({"rating": (7, 8.5)}, "--rating 7.0-8.5"),
        ({"rating": "easy", "box": (3, 2), "rules": "x"}, "--rating easy --box 3x2 --rules x"),
        ({"killer": True, "size": 6}, "--killer --size 6"),
        ({"jigsaw": True, "size": 5}, "--jigsaw --size 5"),
        ({"harden": 2}, "--harden 2"),
    ],
)
def test_a_seed_gives_the_commands_puzzles_with_their_solutions(keywords, flags, command):
    puzzles = nonet.generate(3, seed=5, **keywords)
    printed = command("generate", "-n3", "--seed=5", "--format=json", *flags.split())
    assert list(puzzles) == list(nonet.read(io.StringIO(printed)))
    assert np.array_equal(nonet.solve(puzzles, unique=True), puzzles.solutions)


def test_generating_says_why_it_gave_up_and_keeps_what_it_found():
    with pytest.raises(nonet.GenerateError, match="from 17 to 81"):
        nonet.generate(clues=16)
    with pytest.raises(nonet.GenerateError, match="gave up") as caught:
        nonet.generate(1000, seed=1, clues=(None, 23), attempts=15)
    assert 0 < len(caught.value.puzzles) < 1000
    with pytest.raises(ValueError, match=r"rating: .*lower end first"):
        nonet.generate(rating=(9, 7))
    with pytest.raises(ValueError, match="1 or more"):
        nonet.generate(attempts=0)
    with pytest.raises(ValueError, match="neither box nor regions"):
        nonet.generate(jigsaw=True, regions="aabbaabbccddccdd")
    faulty = nonet.generate(5, seed=1, solutions="none")
    assert faulty.solutions is None and not nonet.count(faulty).any()
    assert nonet.generate()[0] != nonet.generate()[0]


@pytest.mark.parametrize(
    "layout", [{}, {"size": 6}, {"rules": "windoku"}, {"size": 6, "rules": "anti-knight"}]
)
def test_a_solution_is_scrambled_with_its_puzzle(layout):
    data = nonet.generate(8, seed=1, **layout)
    x, y = data.grids.repeat(4, axis=0).astype("i8"), data.solutions.repeat(4, axis=0).astype("i8")
    copies, labels = nonet.shuffle(x, y, seed=2, **layout)
    assert copies.dtype == labels.dtype == x.dtype
    assert np.array_equal(nonet.solve(copies, **layout), labels)
    assert len(np.unique(copies, axis=0)) == len(x)
    assert np.array_equal(nonet.shuffle(x, seed=2, **layout), copies)
    flat = nonet.shuffle(x, y.reshape(len(y), -1).astype("i2"), seed=2, **layout)[1]
    assert flat.dtype == np.int16 and np.array_equal(flat, labels.reshape(len(y), -1))
    assert not np.array_equal(nonet.shuffle(x, **layout), nonet.shuffle(x, **layout))


def test_strings_and_cages_are_scrambled_too():
    copy, label = nonet.shuffle(PUZZLE, SOLUTION, seed=np.random.default_rng(1))
    assert copy != PUZZLE and nonet.solve(copy) == label
    assert len(nonet.shuffle(UNIQUE, rules="x")) == 16
    killers = nonet.generate(8, seed=1, killer=True)
    copies = nonet.shuffle(killers, seed=1)
    assert list(copies) != list(killers) and np.array_equal(nonet.solve(copies), copies.solutions)


def test_a_label_that_is_no_grid_is_never_passed_on():
    labels = np.array([cells(SOLUTION)] * 2)
    labels[1, 0] = -100
    with pytest.warns(nonet.PuzzleWarning, match="index 1.*the solution holds"):
        x, y = nonet.shuffle(np.array([cells(PUZZLE)] * 2), labels)
    assert y[0].all() and (x[1] == 255).all() and not y[1].any()
    data = nonet.generate(3, seed=1)
    with pytest.warns(nonet.PuzzleWarning, match="3 of 3.*does not keep the givens"):
        nonet.shuffle(data.grids, data.solutions - 1)
    with pytest.warns(nonet.PuzzleWarning, match="1 of 1 solutions hold no grid"):
        nonet.shuffle([PUZZLE], ["junk"])
    with pytest.raises(ValueError, match=r"shape \(3, 8, 9\)"):
        nonet.shuffle(data.grids, data.solutions[:, :8])
    with pytest.raises(ValueError, match="1 solutions for 2 puzzles"):
        nonet.shuffle([PUZZLE] * 2, [SOLUTION])


def test_copies_share_the_commands_canonical_form(command):
    famous = nonet.dataset("famous")
    assert list(nonet.canon(nonet.shuffle(famous))) == command("canon", "famous").split()
    forms, statuses = nonet.canon(["?", famous[0], UNIQUE, "11" + "." * 79], return_status=True)
    assert statuses == ["unreadable", "ok", "unsupported", "invalid"]
    assert forms == [None, nonet.canon(famous[0]), None, None]


def test_an_audit_finds_each_planted_fault_as_the_command_does(command):
    data, test = nonet.generate(5, seed=1), nonet.generate(2, seed=2)
    filled = test.grids[1].copy()
    filled[0] = test.solutions[1, 0]
    filled = nonet.Puzzles(filled)[0]
    planted = [
        data[0],
        nonet.shuffle(data[1]),
        nonet.shuffle(test[0]),
        nonet.shuffle(filled),
        "." * 81,
        "x" * 79,
    ]
    found = nonet.audit([*data, *planted], against=test)
    assert found.keep.tolist() == [True] * 5 + [False] * 6
    names = [
        "exact duplicate",
        "equivalent duplicate",
        "overlap",
        "shared solution",
        "multiple",
        "unreadable",
    ]
    assert [(row["index"], row["fault"]) for row in found.faults] == list(enumerate(names, 5))
    assert found.faults[2]["cause"] == "equivalent to against[0]"

    nonet.write("test.txt", test)
    with open("train.txt", "w") as file:
        file.write("\n".join([*data, *planted[:-1], PUZZLE[2:]]))
    printed = command("audit", "train.txt", "--against=test.txt").split("\n\n")[0]
    assert found.counts == {
        name: int(n) for name, n in (line.rsplit(None, 1) for line in printed.splitlines())
    }
    assert "shared solution" in repr(found) and "<td>overlap</td><td>1</td>" in found._repr_html_()


def test_an_audit_checks_the_labels():
    data = nonet.generate(4, seed=1)
    assert nonet.audit(data).keep.all()
    assert nonet.audit([PUZZLE, UNIQUE, UNIQUE]).givens == {11: 2, 81 - PUZZLE.count("."): 1}
    assert nonet.audit(data.grids, data.solutions[[0, 2, 1, 3]]).keep.tolist() == [True, False, False, True]


def test_an_audit_gives_no_assurance_about_what_it_could_not_compare(command):
    test = nonet.dataset("16x16")[:2]
    nonet.write("test.txt", test)
    assert nonet.audit(test, against="test.txt").counts["overlap"] == 2
    with pytest.raises(ValueError, match="not a file"):
        nonet.audit(test, against="tset.txt")
    with pytest.warns(nonet.PuzzleWarning, match="may hide a leak"):
        assert nonet.audit(test, against=["?"]).counts["unreadable in other"] == 1
    with pytest.warns(nonet.PuzzleWarning, match="2 of 2 .* may hide a leak"):
        nonet.audit(SOLUTION, against=test, strategy="backtrack", timeout=0.01)
    printed = command(
        "audit", "--puzzle", SOLUTION, "--against=test.txt", "-s", "backtrack", "--timeout=10ms"
    )
    assert "undecided in other 2" in " ".join(printed.split())


def test_keep_leaves_that_share_of_the_cells():
    for share in (0.4, "40%"):
        puzzles = nonet.generate(3, size=10, seed=1, keep=share)
        assert [np.count_nonzero(grid) for grid in puzzles.grids] == [40, 40, 40]


def test_copies_of_one_puzzle_are_a_batch_whatever_its_form():
    # Sixteen rows of sixteen cells could also be one 16×16.
    copies = nonet.shuffle(cells("1..............2"), count=16, seed=1)
    assert copies.shape == (16, 16) and ((copies > 0).sum(axis=1) == 2).all() and copies.max() <= 4
    rows = nonet.shuffle(["12.4", "3..2", "2.41", "41.3"], count=2, seed=1)
    assert ["".join(copy) for copy in rows] == nonet.shuffle(UNIQUE, count=2, seed=1)


def test_a_grid_in_a_column_is_scrambled_whatever_its_characters():
    drawn = " │ ".join(SOLUTION[start : start + 9] for start in range(0, 81, 9))
    copy = nonet.shuffle(nonet.Puzzles([PUZZLE], columns={"answer": [drawn]}), seed=1)
    assert nonet.grade(copy, "answer").accuracy == 1
