"""Equivalent copies of puzzles, with their solutions and their other columns."""

from __future__ import annotations

import json
import operator
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._arrays import Grids, as_array, as_json
from ._forms import ArrayForm
from ._frames import with_columns
from ._keywords import DEFAULT, Layout, Seed, seed_number
from ._puzzles import FrameForm, Puzzles, PuzzlesForm, form_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


def shuffle(
    puzzles: Any, solutions: Any = None, *, count: int = 1, seed: Seed = None, **layout: Unpack[Layout]
) -> Any:
    """`count` equivalent copies of each puzzle, one after another, each under a random scramble of its own.

    Digits are relabelled, bands, stacks and lines reordered, and the grid perhaps transposed, as far as the
    rules allow. With `solutions`, each gets its puzzle's scramble, and the result is a pair. Their digits
    count from 1, as the puzzles' do. Without a `seed`, every call differs.

    `Puzzles` and data frames keep their columns. The solutions and any other grids in those are scrambled
    alike, and the rest are carried over as they are, so a rating is still the original's.

    >>> data = nonet.generate(256, seed=1)
    >>> x, y = nonet.shuffle(data.grids, data.solutions, count=2)
    >>> len(x), bool((nonet.solve(x) == y).all())
    (512, True)
    """
    if operator.index(count) < 1:
        raise ValueError(f"count is {count}, but must be 1 or more")
    form = form_of(puzzles, layout)
    known = form.solutions(solutions)
    labels = as_array(solutions) if hasattr(solutions, "shape") else None
    if count > 1:
        indices = np.repeat(np.arange(len(form)), count)
        known = None if known is None else known[indices]
        if labels is not None:
            labels = labels.reshape(-1, *labels.shape[not form.is_single :])[indices]
        form = form.repeated(indices)

    columns = form.lists if isinstance(form, FrameForm) else {}
    columns = columns or (form.given.columns if isinstance(form, PuzzlesForm) else {})
    names = [name for name, values in columns.items() if _may_hold_grids(values)]
    texts = [(name, [_text(value) for value in columns[name]]) for name in names]
    out = np.empty(form.rows.shape, np.uint8) if isinstance(form, ArrayForm) else None
    shuffled = _native.shuffle(form.source, form.layout, known, texts, seed_number(seed), out)
    copies, rows, changed, failures = shuffled
    grids = {name: list(map(_like, columns[name], new)) for name, new in zip(names, changed, strict=True)}

    if isinstance(form, FrameForm):
        kept_spelling = all(changed[names.index(form.name)]) if form.name in names else False
        batch = _frame(form, copies, rows, grids, kept_spelling)
    elif isinstance(form, PuzzlesForm):
        batch = Puzzles._of(copies, rows, {name: list(own) for name, own in (columns | grids).items()})
    elif isinstance(form, ArrayForm) and out is not None:
        batch = form.shaped(out, lambda: (out != 255).any(axis=1))
    else:
        batch = form.puzzles(copies)
    result = form.result(batch, failures)
    if solutions is None or rows is None:
        return result
    if labels is not None and labels.dtype.kind in "iuf":
        return result, rows.astype(labels.dtype, copy=False).reshape(labels.shape)
    return result, form.result(form.grids(rows), [])


def _frame(
    form: FrameForm,
    copies: _native.Collection,
    rows: Grids | None,
    columns: dict[str, Any],
    kept_spelling: bool,
) -> Any:
    """The frame with the `copies` for its puzzles, and with the `columns` that have changed."""
    dropped = []
    # Constraints move with their cells, so they go into the puzzle's own text.
    if copies.has_constraints or not (kept_spelling or form.name in form.cell_titles):
        columns[form.name] = copies.texts(DEFAULT)
        dropped = [name for name in form.lists if name not in form.kept]
    for name, titles in form.cell_titles.items():
        cells = copies.grids() if name == form.name else rows
        if cells is not None and not dropped:
            columns |= {title: cells[:, place] for place, title in enumerate(titles)}
    return with_columns(
        form.frame, {name: own for name, own in columns.items() if name not in dropped}, dropped
    )


def _may_hold_grids(values: list[Any]) -> bool:
    """Whether any of a column's values is as long as the smallest grid, or is a list."""
    sized = (value for value in values if hasattr(value, "__len__"))
    return any(len(value) >= (16 if isinstance(value, (str, bytes)) else 4) for value in sized)


def _text(value: Any) -> str:
    """A column's value as text that may hold a grid. A lone surrogate cannot be passed on, and becomes ?."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return _text(as_json(value)) if isinstance(value, (list, tuple, np.ndarray)) else ""


def _like(old: Any, new: str | None) -> Any:
    """The value that the compiled code has changed, in the type that it had."""
    if not new:
        return old if new is None else None
    if isinstance(old, (str, bytes)):
        return new if isinstance(old, str) else new.encode()
    return json.loads(new) if new.startswith("[") else new
