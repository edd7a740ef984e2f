"""Times every command through every format and through Python, and prints the worst ratios first.

    python benches/interfaces.py target/release/nonet [PATTERN]

A way's ratio is its time over that of the plainest way to do its job: the command from lines to lines, on the
same puzzles and one thread. For a command that does less than a search, that is `solve`. The two take turns,
and each counts by its fastest run. PATTERN picks ways by name, as in 'minimal.*csv', and 'target' picks those
that have one. The exit status is 1 if a target is missed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import nonet
import pandas  # type: ignore[import-untyped]

Work = Callable[[], object]

SMALL, LARGE = 8, 500_000
# A large input is cut down until the plainest way takes about this long.
SECONDS = 0.02

# The flags that generate each kind, how many differ before scrambling, and whether the givens are all of it.
KINDS = {
    "minimal": ("", 20_000, True),
    "easy": ("--clues 40", 20_000, True),
    "6x6": ("--size 6", 20_000, True),
    "16x16": ("--size 16 --clues 120", 200, True),
    "x": ("--rules x", 2000, False),
    "jigsaw": ("--jigsaw", 2000, False),
    # The hardest killers take hours to rate.
    "killer": ("--killer --rating easy-hard", 50, False),
}
TABLES = ["csv", "tsv", "json", "parquet"]
LINKS = ["fpuzzles", "sudokupad", "iss"]
GIVENS_ONLY = ["numbers", "grid", "satdoku", "npy"]
# Each command's flags, and whether it writes grids, which more formats can hold than can hold rows.
COMMANDS = {
    "solve": ("", True),
    "convert": ("", True),
    "shuffle": ("", True),
    "minimize": ("", True),
    "canon": ("", True),
    "count": ("--limit 2", False),
    "candidates": ("", False),
    "check": ("", False),
    "grade": ("--answer-column solution", False),
    "audit": ("", False),
    "rate": ("", False),
    "explain": ("", False),
    "trace": ("", False),
    "split": ("--into a=9 --into b=1", True),
    "export": ("--to cnf", None),
}
LIGHT = {"convert", "shuffle", "check", "grade"}
# The most that a way may take, on large inputs of minimal puzzles.
TARGETS = {
    "solve from numbers": 3.0,
    "solve from grid": 5.0,
    "solve from json": 2.0,
    "solve from npy": 1.2,
    "solve to csv": 2.0,
    "solve to json": 2.0,
    "solve to grid": 4.0,
    "grade from csv": 3.0,
    "python solve on strings": 1.5,
    "python solve on uint8": 1.2,
    "python shuffle on uint8": 1.5,
    "python grade on uint8": 1.5,
}
MOST_SMALL_CALL_SECONDS = 25e-6


@dataclass(frozen=True)
class Way:
    name: str
    # They make the inputs and give the work to time, so that a way that is not picked costs nothing.
    own: Callable[[], Work]
    plainest: Callable[[], Work]
    puzzles: int
    target: float | None = None


def run(words: str) -> bool:
    """Whether the command could run. Some have no use for some kinds of puzzle."""
    command = [BINARY, *words.split(), "--threads=1", "--quiet"]
    status = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
    # The puzzles of a large input are scrambled copies, which `audit` finds fault with.
    return status <= words.startswith("audit")


def seconds(work: Work) -> float:
    """Short work is repeated, since the clock is too coarse for it."""
    start, calls = time.perf_counter(), 0
    while (taken := time.perf_counter() - start) < 0.005 or not calls:
        work()
        calls += 1
    return taken / calls


@cache
def file(kind: str, count: int, format: str, with_solution: bool = False) -> str:
    name, (flags, made, _) = f"{kind}-{count}-{with_solution}.{format}", KINDS[kind]
    source, copies = f"{kind}-{min(count, made)}.json", -(-count // made)
    if not Path(source).exists():
        run(f"generate {flags} -n {min(count, made)} --seed 1 --with-solution -o {source}")
    if with_solution:
        run(f"shuffle {source} -n {copies} --replace --format {format} -o {name}")
    elif format == "auto":
        nonet.write(name, list(nonet.shuffle(nonet.read(source), count=copies, seed=1))[:count])
    else:
        run(f"convert {file(kind, count, 'auto')} -o {name}" + f" --format {format}" * ("." not in format))
    return name


def command(name: str, kind: str, count: int, source: str = "auto", written: str | None = None) -> Work:
    if name == "grade" and source not in TABLES:
        answers = f"answers-{kind}-{count}"
        run(f"solve {file(kind, count, 'auto')} -o {answers}")
        words = f"grade {file(kind, count, source)} --answers {answers}"
    else:
        words = f"{name} {file(kind, count, source, name == 'grade')} {COMMANDS[name][0]}"
    # The format of `audit` is that of its cleaned file.
    cleaned = " --clean cleaned" * (name == "audit")
    return partial(run, words + (f"{cleaned} --format {written}" if written else ""))


def function(name: str, kind: str, count: int, form: str) -> Work:
    puzzles: Any = nonet.read(file(kind, count, "auto"))
    if form in ("strings", "a frame"):
        puzzles = list(puzzles) if form == "strings" else pandas.DataFrame({"puzzle": list(puzzles)})
    elif form != "Puzzles":
        puzzles = puzzles.grids.astype(form)
    more = {"grade": (nonet.solve(puzzles),), "split": ([9, 1],)}.get(name, ())
    keywords = {"shuffle": {}, "count": {"threads": 1, "limit": 2}}.get(name, {"threads": 1})
    return partial(getattr(nonet, name), puzzles, *more, **keywords)


@cache
def large_count(name: str, kind: str) -> int:
    """A count for which the command is worth timing, or 0 if it cannot take the kind."""
    count = SMALL
    while count < LARGE and (work := command(name, kind, count))() and seconds(work) < SECONDS / 2:
        count = min(count * 4, LARGE)
    return count if command(name, kind, SMALL)() else 0


def ways(name: str, kind: str, size: str, count: int) -> Iterator[Way]:
    is_plain, writes_grids = KINDS[kind][2], COMMANDS[name][1]
    own: dict[str, Callable[[str, str, int], Work]] = {}
    # satdoku has only square boxes.
    givens_only = [one for one in GIVENS_ONLY if is_plain and (kind, one) != ("6x6", "satdoku")]
    for format in ["auto"] * (name in LIGHT) + ["txt.gz"] + TABLES + givens_only:
        own[f"{name} from {format}"] = partial(command, source=format)
    for format in [] if writes_grids is None else TABLES + (givens_only + LINKS) * writes_grids:
        own[f"{name} to {format}"] = partial(command, written=format)
    for form in ["strings", "a frame", "Puzzles"] + ["uint8", "int64"] * is_plain:
        if hasattr(nonet, name):
            own[f"python {name} on {form}"] = partial(function, form=form)
    for title, work in own.items():
        target = TARGETS.get(title) if (kind, size) == ("minimal", "large") else None
        puzzles = LARGE if target else count
        plainest = partial(command, "solve" if name in LIGHT else name, kind, puzzles)
        title = f"{size} {kind}: {title}" + " (target)" * bool(target)
        yield Way(title, partial(work, name, kind, puzzles), plainest, puzzles, target)


def comparisons() -> Iterator[Way]:
    """The ways whose plainest has other puzzles, or is no command."""
    eight = partial(function, "solve", "easy", SMALL, "uint8")
    one = partial(function, "solve", "easy", 1, "uint8")
    yield Way("small easy: python solve, beside one puzzle (target)", eight, one, SMALL)
    for kind, (flags, count, _) in list(KINDS.items())[1:]:
        words = f"generate -n {count} --seed 2"
        made = partial(partial, run, f"{words} {flags}")
        yield Way(f"large {kind}: generate, beside minimal", made, partial(partial, run, words), count)

    def shared() -> Work:
        regions = json.loads(nonet.dataset("variant-jigsaw")[0] or "")["regions"]
        run(f"generate --regions {regions} -n 2000 --seed 1 -o shared.json")
        return partial(run, "solve shared.json")

    own = partial(command, "solve", "jigsaw", 2000)
    yield Way("large jigsaw: solve, beside one layout for all", own, shared, 2000)


def main() -> None:
    pattern, rows, missed = re.compile("".join(sys.argv[2:])), [], []
    picked = [way for way in comparisons() if pattern.search(way.name)]
    for name, kind, size in ((n, k, s) for k in KINDS for n in COMMANDS for s in ("small", "large")):
        if any(pattern.search(way.name) for way in ways(name, kind, size, LARGE)):
            count = large_count("solve" if name in LIGHT else name, kind)
            count = min(count, SMALL) if size == "small" else count
            picked += [way for way in ways(name, kind, size, count) if count and pattern.search(way.name)]
    for way in picked:
        own, plainest = way.own(), way.plainest()
        if own() is False:
            missed.append(f"{way.name}, which failed")
            continue
        turns = [(seconds(own), seconds(plainest)) for _ in range(7 if "target" in way.name else 2)]
        taken, least = (min(times) for times in zip(*turns, strict=True))
        most = MOST_SMALL_CALL_SECONDS / least if "one puzzle" in way.name else way.target
        rows.append((taken / least, taken / way.puzzles * 1e6, most, way.name))
        missed += [way.name] * (most is not None and taken / least > most)
    print(" ratio  target  µs a puzzle  way")
    for ratio, each, most, name in sorted(rows, key=lambda row: -row[0]):
        print(f"{ratio:6.2f}  {f'{most:.2f}' if most else '':>6}  {each:11.2f}  {name}")
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    warnings.simplefilter("error", nonet.PuzzleWarning)
    BINARY = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
