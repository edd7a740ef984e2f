"""Questions with one answer for each puzzle: its solutions, count, faults, candidates and rating."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _native
from ._errors import without_failed
from ._forms import Form
from ._keywords import Layout, Seed, check_not_negative, native_layout, seed_number
from ._puzzles import form_of
from ._table import Row

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def solve(
    puzzles: str,
    *,
    unique: bool = ...,
    all: Literal[False] = ...,
    limit: None = ...,
    stats: Literal[False] = ...,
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
    all: bool = ...,
    limit: int | None = ...,
    stats: bool = ...,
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
    all: bool = False,
    limit: int | None = None,
    stats: bool = False,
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

    With `all`, each result is a batch of all the puzzle's solutions. With `limit`, it has at most so many.

    With `stats`, each result is a dict with the "solution" as rows, the "status", and the search's "guesses"
    and "backtracks". With `why`, it is a dict with the columns of `nonet solve --why`, whose "why" gives the
    reason in words. A puzzle that has no solution, or several, gets such a dict too.

    >>> nonet.solve("123434122.4.....", all=True)
    ['1234341221434321', '1234341223414123']
    >>> nonet.solve("12....3....4..4.", why=True)["why"]
    'these 2 clues cannot hold together: r3c4=4; r4c3=4'
    >>> nonet.solve([[1, 2, 0, 4], [3, 0, 0, 2], [2, 0, 4, 1], [4, 1, 0, 3]])
    [[1, 2, 3, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]]
    >>> nonet.solve(["12.43..22.4141.3", "11.............."], return_status=True)
    (['1234341223414123', None], ['solved', 'invalid'])
    """
    settings, unique = _native.Settings(strategy, threads, timeout), bool(unique)
    if all or limit is not None:
        if unique or stats or why:
            raise ValueError("a list of solutions cannot go with unique, stats or why")
        return _listed_solutions(form_of(puzzles, layout), limit or 0, settings, return_status)
    if stats or why:
        if stats and why:
            raise ValueError("give only one of stats and why")
        form = form_of(puzzles, layout)
        collection = form.collection
        table = _native.why(collection, settings) if why else _native.stats(collection, unique, settings)
        return _rows_with_status(form, table, return_status)
    if isinstance(puzzles, str) and (
        line := _native.solve_line(puzzles, native_layout(layout), settings, unique)
    ):
        return (line, "solved") if return_status else line
    form = form_of(puzzles, layout)
    rows = form.blank_rows()
    failures = _native.solve(form.source, form.layout, settings, unique, rows)
    return form.result(form.grids(rows), failures, "solved" if return_status else None)


def _listed_solutions(form: Form, limit: int, settings: _native.Settings, return_status: bool) -> Any:
    check_not_negative(limit=limit)
    rows, indices, failures = _native.list_solutions(form.collection, limit, settings)
    solutions = []
    if indices:
        repeated = form.repeated(np.array(indices))
        solutions = repeated.grids(np.ascontiguousarray(rows[:, : repeated.width]))
    starts = np.searchsorted(indices, range(len(form) + 1)).tolist()
    batch = [solutions[start:end] for start, end in pairwise(starts)]
    return form.result(without_failed(batch, failures), failures, "solved" if return_status else None)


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
    rows = without_failed(dict(named)["candidates"], failures)
    return form.result(rows, failures, "ok" if return_status else None)


def check(
    puzzles: Any,
    solutions: Any = None,
    *,
    threads: int | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """Looks for clashing givens and wrong solutions, without a search.

    Each result is a dict. Its "status" is "consistent", "invalid" if the givens clash, or "wrong" if the
    solution is, and its "faults" says where. A consistent puzzle may still have no solution: `count` tells.
    The solutions are by default those that `Puzzles` or a table have. One that is missing is not checked.

    >>> nonet.check("1..1............")
    {'status': 'invalid', 'faults': '1 twice in row 1: r1c1 r1c4'}
    """
    form = form_of(puzzles, layout)
    stored = form.solutions(solutions)
    named, failures = _native.check(form.collection, stored, _native.Settings("auto", threads, None))
    columns = dict(named)
    # A row of zeros stands for no solution, but the job has taken it for a wrong one.
    for index in [] if stored is None else np.flatnonzero(~stored.any(axis=1)).tolist():
        if columns["status"][index] == "wrong":
            columns["status"][index], columns["faults"][index] = "consistent", None
    return _rows_with_status(form, (named, failures), return_status)


def _as_dicts(columns: dict[str, list[Any]]) -> list[Row]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _rows_with_status(form: Form, table: _native._Table, return_status: bool) -> Any:
    """A dict for each puzzle. One that has a dict is no failure, since the dict says what is amiss."""
    rows, failures = _as_dicts(dict(table[0])), table[1]
    statuses = [row["status"] or "" for row in rows]
    failures = [failure for failure in failures if not statuses[failure[0]]]
    return form.result(
        [row if row["status"] else None for row in rows], failures, statuses if return_status else None
    )


def rate(
    puzzles: Any,
    *,
    details: bool = False,
    scrambles: int = 0,
    seed: Seed = 0,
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

    With `scrambles`, each result is such a dict with the "effort" too: the mean number of guesses that the
    strategy needs on so many scrambled copies, which `seed` picks.

    The hardest published puzzles have about 11.9, and a rating can pass that. From 4.5 up, it can differ from
    that of a shuffled copy, and from the one that Sudoku Exchange publishes.

    >>> puzzle = nonet.dataset("minimal")[0]
    >>> nonet.rate(puzzle) == nonet.rate(puzzle, details=True)["rating"]
    True
    """
    if not 0 <= scrambles < 2**16:
        raise ValueError(f"scrambles is {scrambles}, but must be from 0 to {2**16 - 1}")
    form, settings = form_of(puzzles, layout), _native.Settings(strategy, threads, timeout)
    named, failures = _native.rate(form.collection, scrambles, seed_number(seed), settings)
    columns = {name: column for name, column in named if name != "status"}
    ratings = _as_dicts(columns) if details or scrambles else form.values(np.array(columns["rating"], float))
    return form.result(ratings, failures, "rated" if return_status else None)
