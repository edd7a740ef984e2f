"""Ranking strategies and Python functions."""

from __future__ import annotations

import ctypes
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import warn, warn_of
from ._files import is_named, named_form
from ._forms import Form
from ._functions import Adapter, Solver
from ._keywords import Layout, check_not_negative, seed_number
from ._puzzles import PuzzlesForm
from ._table import Row

if TYPE_CHECKING:
    from typing_extensions import Unpack

Entrant = str | Solver | Callable[[Any], Any]

_LIMIT, _REPEATS, _TIMEOUT = _native.bench_defaults()


class Ranking(list[Row]):
    """The rows of a benchmark's summary.csv, as dicts for `pandas.DataFrame`. It shows as a table."""

    def __init__(self, results: _native.Results) -> None:
        super().__init__(json.loads(results.summary()))
        self._results = results

    @cached_property
    def puzzles(self) -> list[Row]:
        """The rows of puzzles.csv: one for each puzzle that each solver tried. "index" counts from 1."""
        rows: list[Row] = json.loads(self._results.puzzles(False))
        return rows

    def report(self, format: Literal["text", "markdown", "csv", "latex", "html"] = "text") -> str:
        """The tables as `nonet report` writes them. "html" is a whole page, with charts."""
        return self._results.report(format)

    def __repr__(self) -> str:
        return self.report().rstrip()

    def _repr_html_(self) -> str:
        return self._results.html_tables()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def strategies() -> list[str]:
    """The names of the built-in strategies. Options may follow one, as in "propagate:rules=naked".

    >>> nonet.strategies()
    ['auto', 'backtrack', 'propagate', 'dlx', 'simd', 'sat', 'anneal', 'sql']
    """
    return _native.strategies()


def bench(
    puzzles: Any,
    solvers: Entrant | Iterable[Entrant] | Mapping[str, Entrant] | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    limit: int | None = None,
    threads: int | Iterable[int] | Literal["auto"] | None = "auto",
    repeats: int = _REPEATS,
    timeout: float | None = _TIMEOUT,
    max_time: float | Literal["auto"] | None = "auto",
    permute: bool = False,
    seed: int = 0,
    force: bool = False,
    resume: bool = False,
    **layout: Unpack[Layout],
) -> Ranking:
    """Times solvers as `nonet bench` does, and verifies every answer.

    puzzles   A batch, a path or an embedded dataset's name; or a dict of those by name, for several datasets.
    solvers   Strategies' names, functions and `Solver`s; in a dict, the keys name the functions. The default
              is every strategy but "auto", with "anneal" only if `limit` is 1. A wrong answer or an
              exception is a row, and gets a warning.
    out       A folder for the results, which `nonet report` and `nonet compare` read. `force` replaces the
              results that it holds, and `resume` finishes them.
    limit     Solutions to stop at. The default is 2, which proves uniqueness, or 1 beside a function.
    threads   One count or several, where None is all cores. "auto" is all cores, or 1 beside a function.
              With more than one thread, a function is called from all at once.
    repeats   Timed passes, if `max_time` has room for them.
    timeout   Seconds for a puzzle, or None. A function that overruns is stopped by an exception.
    max_time  Seconds for a solver on a dataset, or None. After that it has tried a random sample.
              "auto" is 20, or three times `timeout` if that is more.
    permute   Scramble each puzzle first.
    seed      Fixes the order of the puzzles, the samples and the scrambles.

    A solver with a wrong answer takes no place, so use `grade` for a model that is only often right. None is
    wrong unless the puzzle has no solution. `Solver` says how a function is called.

    >>> ranking = nonet.bench("famous", ["dlx", nonet.Solver(nonet.solve, "mine")], max_time=0.5)
    >>> [(row["strategy"], row["wrong"]) for row in ranking]
    [('dlx', 0), ('mine', 0)]
    """
    if force and resume:
        raise ValueError("force replaces the results and resume finishes them; give only one")
    if resume and out is None:
        raise ValueError("resume needs the folder of the run; give it as out")
    forms = {name: _form(source, layout) for name, source in _named_datasets(puzzles).items()}
    if not forms:
        raise ValueError("a benchmark needs at least one dataset")
    first = next(iter(forms.values()))
    entrants = [one if isinstance(one, str) else Adapter(one, first) for one in _entrants(solvers, limit)]
    has_function = any(isinstance(one, Adapter) for one in entrants)
    if sum(isinstance(one, Adapter) and one.name == "<lambda>" for one in entrants) > 1:
        raise ValueError("lambdas need names; pass the solvers as a dict")
    if has_function and limit not in (None, 1):
        raise ValueError("a function gives one solution, so it can be ranked only with limit=1")
    check_not_negative(limit=limit, repeats=repeats)
    if isinstance(threads, str):
        if threads != "auto":
            raise ValueError(f"threads is {threads!r}, but must be a number, several numbers or 'auto'")
        # Python functions take turns at the interpreter's lock, so more threads would only slow them.
        threads = 1 if has_function else None
    plan = {
        "limit": limit if limit is not None else 1 if has_function else _LIMIT,
        "threads": list(threads) if isinstance(threads, Iterable) else [threads or 0],
        "repeats": repeats,
        "timeout": timeout,
        "max_time": None if max_time == "auto" else 0 if max_time is None else max_time,
        "permute": bool(permute),
        "seed": seed_number(seed),
        "out": out,
        "force": bool(force),
        "resume": bool(resume),
    }
    inputs = [(name, form.collection, form.solutions(None)) for name, form in forms.items()]
    raise_in_thread = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)
    results = _native.bench(
        inputs, entrants, plan, raise_in_thread(("PyThreadState_SetAsyncExc", ctypes.pythonapi))
    )
    _warn_of_bad_answers(json.loads(results.puzzles(True)))
    ranking = Ranking(results)
    for one in entrants:
        if isinstance(one, Adapter) and any(
            row["unsupported"] for row in ranking if row["strategy"] == one.name
        ):
            warn(f"{one.name} was given only plain grids; nonet.Solver(..., any_layout=True) gets them all")
    return ranking


def _named_datasets(puzzles: Any) -> dict[str, Any]:
    if isinstance(puzzles, Mapping):
        return {str(name): source for name, source in puzzles.items()}
    if isinstance(puzzles, (list, tuple)) and puzzles and is_named(puzzles[0]):
        names = [Path(str(source).removesuffix(".gz")).stem for source in puzzles]
        return dict(zip(names if len(set(names)) == len(names) else map(str, puzzles), puzzles, strict=True))
    return _named_datasets([puzzles]) if is_named(puzzles) else {"puzzles": puzzles}


def _form(source: Any, layout: Layout) -> Form:
    form = named_form(source, layout)
    if not isinstance(form, PuzzlesForm):
        warn_of(form.collection.failures(), len(form), "are unreadable")
    return form


def _entrants(solvers: Any, limit: int | None) -> list[str | Solver]:
    if solvers is None:
        return list(_native.default_strategies(1 if limit == 1 else _LIMIT))
    if isinstance(solvers, (str, Solver)) or callable(solvers):
        solvers = [solvers]
    entrants: list[str | Solver] = []
    for name, one in solvers.items() if isinstance(solvers, Mapping) else ((None, one) for one in solvers):
        if isinstance(one, str) and name not in (None, one):
            raise ValueError(f"a strategy keeps its own name, so {one!r} cannot be called {name!r}")
        if not isinstance(one, str):
            one = one if isinstance(one, Solver) else Solver(one)
            one = one if name is None else replace(one, name=str(name))
        entrants.append(one)
    return entrants


def _warn_of_bad_answers(rows: list[Row]) -> None:
    by_solver: dict[str, list[Row]] = {}
    for row in rows:
        by_solver.setdefault(row["strategy"], []).append(row)
    for name, (first, *others) in by_solver.items():
        place = f"index {first['index'] - 1} of {first['dataset']}"
        fault = f"{first['status']}: {first['note']}"
        warn(f"{name} has {1 + len(others)} bad answers. The first is at {place}: {fault}")
