"""Solve, generate, grade and benchmark Sudoku puzzles.

A puzzle is a string, nested lists or an array of whole numbers, with 0 for a blank. A batch is a list of
those, an array shaped (N, 81) or (N, 9, 9), a data frame or `Puzzles`. Results come in the form that the
puzzles had.

>>> import nonet
>>> nonet.solve("12.43..22.4141.3")
'1234341223414123'
>>> puzzles = nonet.generate(1000, seed=1)
>>> bool((nonet.solve(puzzles.grids) == puzzles.solutions).all())
True

Functions share these keywords:

strategy    The algorithm, such as "dlx". `strategies()` lists them, and the default is "auto".
threads     How many to work on. The default is all cores.
timeout     The seconds allowed for each puzzle. The default is no limit.

These state the layout, where the puzzles do not:

size        The side of the grid. It also settles whether an array shaped (16, 16) is one 16×16 or sixteen
            4×4s. Otherwise that is a batch if its digits fit the smaller grid and a row repeats one.
shape       Overlapping grids, such as "samurai". The default is the only shape that fits, if any. An array
            holds the rectangle round the grids, with 0 in the gaps.
box         The boxes' height and width, as (2, 3) or "2x3". The default is the squarest.
rules       Further rules, as "x" or ["windoku", "anti-knight"].
regions     Irregular regions in place of the boxes: a symbol a cell, or an array of labels.

>>> nonet.count("." * 16, rules="x")
48

A puzzle that comes with something that may be a rule, such as prose, is unreadable unless the rules that
were understood give it one solution. `ignore_unknown=True` answers it anyway.

A lone puzzle that has no result raises a `PuzzleError`. In a batch it keeps its place, and there is one
`PuzzleWarning`. A missing grid is None in a list. In an array a missing solution is zeros, and a missing
puzzle is 255 in every cell, since zeros could be solved.

An array keeps its type, and uint8 is fastest. Long calls release the interpreter's lock, and Ctrl-C stops
them. No thread outlives a call, so forking is safe.
"""

from . import _native
from ._audit import Audit, audit, split
from ._bench import Ranking, bench, strategies
from ._errors import (
    GenerateError,
    InvalidError,
    LimitError,
    MultipleError,
    PuzzleError,
    PuzzleTimeoutError,
    PuzzleWarning,
    UnreadableError,
    UnsolvableError,
    UnsupportedError,
)
from ._files import dataset, datasets, read, write
from ._functions import Solver
from ._generate import canon, generate, minimize
from ._grade import Grades, grade
from ._puzzles import Puzzles
from ._shuffle import shuffle
from ._solve import candidates, check, count, rate, solve
from ._steps import explain, trace

__version__ = _native.VERSION

__all__ = [
    "Audit",
    "GenerateError",
    "Grades",
    "InvalidError",
    "LimitError",
    "MultipleError",
    "PuzzleError",
    "PuzzleTimeoutError",
    "PuzzleWarning",
    "Puzzles",
    "Ranking",
    "Solver",
    "UnreadableError",
    "UnsolvableError",
    "UnsupportedError",
    "audit",
    "bench",
    "candidates",
    "canon",
    "check",
    "count",
    "dataset",
    "datasets",
    "explain",
    "generate",
    "grade",
    "minimize",
    "rate",
    "read",
    "shuffle",
    "solve",
    "split",
    "strategies",
    "trace",
    "write",
]

# Tracebacks, help() and pickles should name the package, whose private modules may change.
for _name in __all__:
    globals()[_name].__module__ = __name__
