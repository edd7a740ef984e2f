"""Telling which form a caller's puzzles have, and whether they are one puzzle or a batch."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Set
from math import isqrt
from typing import Any

import numpy as np

from . import _native
from ._arrays import Array, as_array
from ._errors import UnreadableError
from ._forms import ArrayForm, Form, ItemsForm, RowsForm, ShapedForm, has_text, joined

_SHAPE_SIZES = set(_native.Layout.shape_sizes())
_SHAPE_WIDTHS = {(height * width,) for height, width in _SHAPE_SIZES}


def plain_form(puzzles: Any, layout: _native.Layout) -> Form:
    """The form of anything but `Puzzles`."""
    # The usual batch of lines needs none of the tests below, which take longer than solving a few.
    if (
        type(puzzles) is list
        and puzzles
        and type(puzzles[0]) is str
        and len(puzzles[0]) == 81 != len(puzzles)
    ):
        return ItemsForm(puzzles, layout)
    if isinstance(puzzles, os.PathLike) or (isinstance(puzzles, str) and _names_a_file(puzzles)):
        raise TypeError(f"{puzzles} is a path, and not a puzzle; open it with nonet.read")
    if isinstance(puzzles, (str, bytes)):
        return ItemsForm([puzzles], layout, is_single=True)
    if hasattr(puzzles, "__array__"):
        array = as_array(puzzles)
        if array.dtype.kind not in "OUST" or array.ndim == 0:
            return _array_form(array, layout, "array")
        puzzles = array.tolist()
    if isinstance(puzzles, (Mapping, Set)) or not isinstance(puzzles, Iterable):
        raise TypeError(f"puzzles must be a string, a list or an array, not {type(puzzles).__name__}")
    items = list(puzzles)
    if _are_rows(items):
        return RowsForm(items, layout)
    if layout.size is None and len(items) > 1 and _are_short_lines(items):
        raise UnreadableError(f"{len(items)} rows of {len(joined(items[0]))} cells make no square grid")
    if not items or has_text(items):
        return ItemsForm(items, layout)
    array = as_array(items)
    if array.dtype.kind != "O" or _is_damaged_grid(items):
        return _array_form(
            array, layout, "array" if np.ndim(items[0]) and hasattr(items[0], "shape") else "list"
        )
    return ItemsForm(items, layout)


def _array_form(array: Array, layout: _native.Layout, like: str) -> Form:
    """Overlapping grids are told from large squares as they are in a file, by the first puzzle."""
    axes = 2 if array.shape[-2:] in _SHAPE_SIZES else 1
    is_sized = axes == 2 or array.shape[-1:] in _SHAPE_WIDTHS
    if array.size and is_sized and array.ndim <= axes + 1 and array.dtype.kind in "iuf":
        first = ShapedForm(array[(0,) * (array.ndim - axes)], axes, layout, like)
        if layout.has_shape or first.collection.has_shape:
            return ShapedForm(array, axes, layout, like)
    if layout.has_shape:
        raise UnreadableError(f"an array shaped {array.shape} does not hold the rectangle round the grids")
    return ArrayForm(array, layout, like)


def _names_a_file(text: str) -> bool:
    return "." in text and text[-1:].isalpha() and os.path.isfile(text)


def _are_rows(items: list[Any]) -> bool:
    side = len(items)
    could_be_puzzles = side > 9 and isqrt(side) ** 2 == side
    is_row = (len(joined(row)) == side and not (could_be_puzzles and isinstance(row, str)) for row in items)
    return side > 1 and all(is_row)


def _are_short_lines(items: list[Any]) -> bool:
    """Lines of 4 or 9 symbols fill tiny grids, but are far likelier to be the rows of a usual one."""
    cells = len(joined(items[0]))
    return cells in (4, 9) and all(len(joined(item)) == cells for item in items)


def _is_damaged_grid(items: list[Any]) -> bool:
    """Whether a list that makes no array of integers was meant as one puzzle, and not as a batch."""

    def is_cell_or_row(item: Any) -> bool:
        return not hasattr(item, "__len__") or (
            len(item) < 16 and not any(hasattr(x, "__len__") for x in item)
        )

    return all(map(is_cell_or_row, items)) and any(item is not None for item in items)
