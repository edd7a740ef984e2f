"""How a puzzle is solved, step by step: as a person would, or as a strategy does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._arrays import Grids
from ._errors import Failure, without_failed
from ._forms import Form, ItemsForm
from ._keywords import Layout, check_not_negative
from ._puzzles import PuzzlesForm, column_of, form_of
from ._table import Row

if TYPE_CHECKING:
    from typing_extensions import Unpack


def explain(
    puzzles: Any,
    *,
    full: bool = False,
    next: bool = False,
    state: Any = None,
    board: bool = False,
    techniques: str | Iterable[str] | None = None,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """The steps by which a person could solve each puzzle, as `nonet explain` finds them.

    A step is a dict with its "step" number, "technique", "rating" and "reason". Its "cells" are the
    pattern's, each as (row, column). "places" and "removes" are lists of (row, column, digit).
    All count from 1.

    full        Give each chain's whole proof, and its "notation".
    next        Give a hint from a player's position, or the mistakes in it. With no pencil marks, the steps
                go on to the next digit.
    state       For `next`, the grid as the player has filled it: one for each puzzle, or a column's name.
                The default is the one in a puzzle's string, or the column "state" of those that were `read`.
    board       Add the "board": the rows of digits as they stand before the step, with 0 for a blank.
    techniques  Use only these, such as ["naked-single", "x-wing"].

    Bad puzzles are treated as in `solve`. The status of the others is "solved", or "stalled" if no technique
    applies. With `next` it may also be "hint" or "mistake".

    >>> step = nonet.explain("12.43..22.4141.3", board=True)[0]
    >>> step["places"], step["board"][0]
    ([(2, 2, 4)], [1, 2, 0, 4])
    """
    if next and board:
        raise ValueError("the board before the next step is the puzzle itself, so give only next or board")
    if state is not None and not next:
        raise ValueError("a player's state is for a hint, so give next=True too")
    names = techniques.split(",") if isinstance(techniques, str) else techniques
    form, settings = form_of(puzzles, layout), _native.Settings(strategy, threads, timeout)
    flags = (bool(full), bool(next), bool(board))
    states = _states(form, state) if next else None
    items = form.given if next and isinstance(form, ItemsForm) else []
    texts = [item if isinstance(item, str) else "" for item in items]
    listed = None if names is None else list(names)
    found = _native.explain(form.collection, flags, listed, states, (texts, form.layout), settings)
    return _result(form, *found, return_status)


def _states(form: Form, state: Any) -> Grids | None:
    """Each player's grid. A puzzle whose state is None has not been started."""
    if state is None and isinstance(form, PuzzlesForm) and "state" in form.given.columns:
        state = "state"
    if state is None:
        return None
    grids = state if form.is_single else column_of(form, state)
    rows, found = form.companions(grids, "states")
    for index, grid in enumerate([grids] if form.is_single else grids):
        if not found[index] and grid is not None:
            raise ValueError(f"the state at index {index} is not a grid of its puzzle's size")
    return rows


def trace(
    puzzles: Any,
    *,
    strategy: str = _native.TRACE_STRATEGY,
    limit: int | None = 1,
    max_steps: int = _native.TRACE_STEPS,
    board: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """The steps of each puzzle's search by "backtrack", "propagate" or "dlx", as `nonet trace` lists them.

    A step is a dict. Its "kind" is "guess", "place", "strike", "dead end" or "solution", and its "depth" the
    number of guesses that it rests on. It has a "cell" as (row, column) from 1, a list of "digits", a "house"
    and a "reason". With `board` it also has the rows of digits as they stand before it.

    The search stops at `limit` solutions, where 0 or None is no limit. One that has more than `max_steps`
    steps is cut short, and has the status "limit". Bad puzzles are treated as in `solve`, but one with no
    solution has its steps.

    >>> [step["kind"] for step in nonet.trace("12343412234141.3")]
    ['place', 'solution']
    """
    check_not_negative(limit=limit, max_steps=max_steps)
    form, settings = form_of(puzzles, layout), _native.Settings(strategy, threads, timeout)
    found = _native.trace(form.collection, (limit or 0, max_steps, bool(board)), settings)
    return _result(form, *found, return_status)


def _result(
    form: Form, steps: list[list[Row]], statuses: list[str], failures: list[Failure], return_status: bool
) -> Any:
    return form.result(without_failed(steps, failures), failures, statuses if return_status else None)
