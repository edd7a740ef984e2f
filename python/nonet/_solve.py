"""Questions with one answer for each puzzle: its solution, count, candidates and rating."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _native
from ._forms import Form
from ._generate import Seed, seed_number
from ._layout import Layout, native_layout
from ._puzzles import form_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def solve(
    puzzles: str,
    *,
    unique: bool = ...,
    why: Literal[False] = ...,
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
    why: bool = ...,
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
    why: bool = False,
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

    With `why`, each result is a dict with the columns of `nonet solve --why`, also for a puzzle that has no
    solution or several. Its "why" gives the reason in words, and its "cells" are the ones to look at.

    >>> nonet.solve("12....3....4..4.", why=True)["why"]
    'these 2 clues cannot hold together: r3c4=4; r4c3=4'
    >>> nonet.solve([[1, 2, 0, 4], [3, 0, 0, 2], [2, 0, 4, 1], [4, 1, 0, 3]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]]
    >>> nonet.solve(["12.43..22.4141.3", "11.............."], return_status=True)
    (['1234341223414123', None], ['solved', 'invalid'])
    """
    settings, unique = _native.Settings(strategy, threads, timeout), bool(unique)
    if why:
        form = form_of(puzzles, layout)
        return _rows_with_status(form, _native.why(form.collection, settings), return_status)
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
    estimate: bool = False,
    seed: Seed = 0,
    effort: int = 1,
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

    With `estimate`, each result is a dict. Its "estimate" comes from samples of the search tree, which `seed`
    picks, and "low" and "high" bound a 95% interval. Four times the `effort` halves that. If there are few
    solutions, all three are the count, and the "status" is "exact".

    >>> round(nonet.count("." * 36, estimate=True)["estimate"], -6)
    28000000.0
    >>> nonet.count("." * 16), nonet.count("." * 16, limit=2)
    (288, 2)
    """
    settings = _native.Settings(strategy, threads, timeout)
    if estimate:
        if limit is not _COUNT_LIMIT or effort < 1:
            raise ValueError("an estimate takes no limit, and an effort of 1 or more")
        form = form_of(puzzles, layout)
        table = _native.estimate(form.collection, seed_number(seed), effort, settings)
        return _rows_with_status(form, table, return_status)
    limit = limit or 0
    if limit < 0:
        raise ValueError(f"limit is {limit}; give a number of solutions, or 0 for no limit")
    must_end = limit is _COUNT_LIMIT and not return_status
    if isinstance(puzzles, str) and not return_status:
        found = _native.count_line(puzzles, native_layout(layout), settings, limit)
        if found is not None and not (found == limit and must_end):
            return found
    form = form_of(puzzles, layout)
    counts, failures = _native.count(form.source, form.layout, settings, None if must_end else limit)
    statuses = np.where(counts == (limit or -1), "limit", "exact") if return_status else None
    return form.result(form.values(counts), failures, statuses)


def candidates(
    puzzles: Any,
    *,
    unique: bool = False,
    details: bool = False,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """The digits that each cell of each puzzle has in some solution, as rows of lists.

    A gap between overlapping grids has an empty list, and any cells outside the grid make a last row.
    Bad puzzles are treated as in `solve`, and the status of the others is "ok".

    With `details` or `unique`, each result is a dict, in which those rows are the "candidates". A puzzle
    whose time runs out then has a result too: its "undecided" candidates are listed as (row, column, digit),
    from 1. `unique` lists in the same way those that would make the puzzle unique.

    >>> nonet.candidates("12..3...........")[1]
    [[3], [4], [1, 2], [1, 2]]
    >>> nonet.candidates("123434122.4.....", unique=True)["unique"][:2]
    [(3, 2, 1), (3, 2, 3)]
    """
    form = form_of(puzzles, layout)
    table = _native.candidates(form.collection, bool(unique), _native.Settings(strategy, threads, timeout))
    if details or unique:
        return _rows_with_status(form, table, return_status)
    named, failures = table
    rows = dict(named)["candidates"]
    for index, _, _ in failures:
        rows[index] = None
    return form.result(rows, failures, "ok" if return_status else None)


def _rows_with_status(form: Form, table: _native._Table, return_status: bool) -> Any:
    """A dict for each puzzle. One that has a dict is no failure, since the dict says what is amiss."""
    columns, failures = dict(table[0]), table[1]
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    statuses = [row["status"] or "" for row in rows]
    failures = [failure for failure in failures if not statuses[failure[0]]]
    return form.result(
        [row if row["status"] else None for row in rows], failures, statuses if return_status else None
    )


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
    columns = {name: column for name, column in named if name != "status"}
    if details:
        ratings = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    else:
        ratings = form.values(np.array(columns["rating"], float))
    return form.result(ratings, failures, "rated" if return_status else None)
