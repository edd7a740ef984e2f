"""Questions with one answer for each puzzle: its solution, its number of solutions and its rating."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _native
from ._layout import Layout, native_layout
from ._puzzles import form_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def solve(
    puzzles: str,
    *,
    unique: bool = ...,
    strategy: str = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    return_status: Literal[False] = ...,
    **layout: Unpack[Layout],
) -> str: ...
@overload
def solve(
    puzzles: Any,
    *,
    unique: bool = ...,
    strategy: str = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    return_status: bool = ...,
    **layout: Unpack[Layout],
) -> Any: ...
def solve(
    puzzles: Any,
    *,
    unique: bool = False,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """A solution of each puzzle, in the form that the puzzles have.

    With `unique`, a puzzle that has a second solution gets none, and the status "multiple".

    A lone puzzle with no solution raises a `PuzzleError`. In a batch it keeps its place, as zeros in an
    array or None in a list, and there is one `PuzzleWarning`. With `return_status` there is neither:
    the result is a pair, whose second part says "solved" or what went wrong.

    >>> nonet.solve([[1, 2, 0, 4], [3, 0, 0, 2], [2, 0, 4, 1], [4, 1, 0, 3]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]]
    >>> nonet.solve(["12.43..22.4141.3", "11.............."], return_status=True)
    (['1234341223414123', None], ['solved', 'invalid'])
    """
    settings, unique = _native.Settings(strategy, threads, timeout), bool(unique)
    if isinstance(puzzles, str) and (
        line := _native.solve_line(puzzles, native_layout(layout), settings, unique)
    ):
        return (line, "solved") if return_status else line
    form = form_of(puzzles, layout)
    rows = form.blank_rows()
    failures = _native.solve(form.source, form.layout, settings, unique, rows)
    return form.result(form.grids(rows), failures, "solved" if return_status else None)


class _Default(int):
    """A number that the caller did not choose."""


_COUNT_LIMIT = _Default(_native.COUNT_LIMIT)


def count(
    puzzles: Any,
    limit: int | None = _COUNT_LIMIT,
    *,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """The number of solutions of each puzzle, as far as `limit`.

    A limit of 2 quickly tells none, one and several apart, and 0 or None is no limit. A puzzle that reaches
    the default limit gets no count, so that the limit cannot pass for one: alone, it raises `LimitError`.
    In a batch, a puzzle that gets no count has -1, as when its givens clash. With `return_status`, a count
    is "exact", or "limit" if there may be more.

    >>> nonet.count("." * 16), nonet.count("." * 16, limit=2)
    (288, 2)
    """
    settings, limit = _native.Settings(strategy, threads, timeout), limit or 0
    if limit < 0:
        raise ValueError(f"limit is {limit}; give a number of solutions, or 0 for no limit")
    if isinstance(puzzles, str) and not return_status:
        found = _native.count_line(puzzles, native_layout(layout), settings, limit)
        if found is not None and not (found == limit and limit is _COUNT_LIMIT):
            return found
    form = form_of(puzzles, layout)
    counts, failures = _native.count(form.source, form.layout, settings, limit)
    statuses = np.where(counts == (limit or -1), "limit", "exact") if return_status else None
    if limit is _COUNT_LIMIT and not return_status:
        cause = f"there are {limit} solutions or more; give a limit, or limit=0 to count them all"
        reached = np.flatnonzero(counts == limit)
        failures = sorted(failures + [(index, "limit", cause) for index in reached.tolist()])
        counts[reached] = -1
    return form.result(form.values(counts), failures, statuses)


def rate(
    puzzles: Any,
    *,
    details: bool = False,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """The difficulty of each puzzle on Sudoku Explainer's scale: 1.0 for the easiest, and up from there.

    In a batch, a puzzle with no rating has NaN, as when it has several solutions. The status of the others
    is "rated". With `details`, each result is a dict with the columns of `nonet rate --full`. There
    `at_least` is the rating so far of a puzzle whose time or techniques ran out.

    The hardest published puzzles have about 11.9, and a rating can pass that. From 4.5 up, it can differ from
    that of a shuffled copy, and from the one that Sudoku Exchange publishes.

    >>> puzzle = nonet.dataset("minimal")[0]
    >>> nonet.rate(puzzle) == nonet.rate(puzzle, details=True)["rating"]
    True
    """
    form = form_of(puzzles, layout)
    named, failures = _native.rate(form.collection, _native.Settings(strategy, threads, timeout))
    columns = dict(named)
    if details:
        ratings = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    else:
        ratings = form.values(np.array(columns["rating"], float))
    return form.result(ratings, failures, "rated" if return_status else None)
