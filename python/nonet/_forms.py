"""The forms that puzzles come in, each of which gives results back in its own."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from math import isqrt
from typing import Any, cast

import numpy as np

from . import _native
from ._arrays import (
    Array,
    Grids,
    as_array,
    as_bytes,
    as_integers,
    as_rows,
    decoded,
    is_one_grid,
    roomy,
)
from ._errors import Failure, exception, warn, warn_of

# The status words all fit.
_WORD = "U11"


class Form(ABC):
    """The puzzles of one call. `like` says whether they were "str", "list" or "array"."""

    layout: _native.Layout
    like: str
    is_single = False
    # The digits of the numbers from -1 on, if the puzzles are an array that does not have the usual ones.
    digits: bytes | None = None

    @property
    @abstractmethod
    def collection(self) -> _native.Collection: ...

    @property
    def source(self) -> _native.Collection | Array:
        """What a search reads, which may be spared the copy that a collection is."""
        return self.collection

    def __len__(self) -> int:
        return len(self.collection)

    @property
    def width(self) -> int:
        """How many cells the largest puzzle has."""
        source = self.source
        return source.shape[1] if isinstance(source, np.ndarray) else source.width

    def blank_rows(self) -> Array:
        """Unsigned zeros, a row for each puzzle and as wide as the largest."""
        return np.zeros((len(self), self.width), np.uint8)

    @abstractmethod
    def grids(self, rows: Array) -> Any:
        """A batch with a grid for each puzzle. A row of zeros stands for none."""

    @abstractmethod
    def puzzles(self, puzzles: _native.Collection) -> Any:
        """A batch with a new puzzle for each puzzle."""

    @abstractmethod
    def take(self, indices: Array) -> Any:
        """A batch of the puzzles at `indices`, as the caller gave them."""

    @abstractmethod
    def repeated(self, indices: Array) -> Form:
        """The form of a batch that has the puzzles at `indices`, each of which may come many times."""

    def values(self, values: Array) -> Any:
        """A batch with a number or a word for each puzzle."""
        return values if self.like == "array" and not self.is_single else values.tolist()

    def result(
        self, batch: Any, failures: list[Failure], statuses: str | Array | list[str] | None = None
    ) -> Any:
        """What the call returns: with `statuses` for the puzzles that did not fail, a pair."""
        if statuses is None:
            if failures and self.is_single:
                raise exception(failures[0])
            warn_of(failures, len(self), "have no result")
            return batch[0] if self.is_single else batch
        words = np.full(len(self), statuses, _WORD)
        words[[index for index, _, _ in failures]] = [status for _, status, _ in failures]
        return (batch[0], str(words[0])) if self.is_single else (batch, self.values(words))

    def companions(self, grids: Any, name: str) -> tuple[Grids, Array]:
        """A grid for each puzzle, such as its solution, as rows; and whether each has one."""
        if self.is_single:
            grids = [grids]
        elif isinstance(grids, (str, bytes, Mapping, Set)) or not isinstance(grids, Iterable):
            raise TypeError(f"{name} must be a list or an array, with one for each puzzle")
        items = as_array(grids) if hasattr(grids, "shape") else list(grids)
        if len(items) != len(self):
            raise ValueError(f"there are {len(items)} {name} for {len(self)} puzzles")
        side, source = isqrt(self.width), self.source
        # The gaps of a shape are dealt with as text is read.
        has_shape = not isinstance(source, np.ndarray) and source.has_shape
        array = None if has_shape or has_text(items) else as_array(items)
        if array is not None and array.ndim > 1 and array.dtype.kind in "iufb":
            array = as_integers(array)
            if array.size != len(self) * side**2 or not self.has_one_size:
                raise ValueError(f"{name} has the shape {array.shape}, but the grids are {side}x{side}")
            # Beside puzzles that are each value plus one, or count from 0, these may be so too.
            if self.digits is not None and array.size and array.max() == self.digits.find(side) - 1:
                array = decoded(array, self.digits)
            return as_bytes(array).reshape(len(self), side**2), np.ones(len(self), bool)
        rows, found = self.collection.find_grids([one if type(one) is str else _text(one) for one in items])
        return rows, np.array(found, bool)

    def solutions(self, given: Any) -> Grids | None:
        """The solutions that were passed beside the puzzles."""
        if given is None:
            return None
        rows, found = self.companions(given, "solutions")
        if not found.all():
            warn(f"{np.sum(~found)} of {len(found)} solutions hold no grid, from index {found.argmin()}.")
        return rows

    @cached_property
    def has_one_size(self) -> bool:
        return self.collection.grid_shape is not None


class ArrayForm(Form):
    """One array of whole numbers, or nested lists that make one."""

    def __init__(self, array: Array, layout: _native.Layout, like: str, is_batch: bool = False) -> None:
        self.given, integers = array, as_integers(array)
        self.layout, self.like, self.has_one_size = layout, like, True
        self.is_single = not is_batch and is_one_grid(integers, layout.size)
        self.grid_shape = array.shape if self.is_single else array.shape[1:]
        width = self.grid_shape[0] ** len(self.grid_shape)
        self.dtype = roomy(array.dtype, width)
        self.rows = as_rows(integers, array.size // width, width)
        self.digits = _native.unusual_digits(self.rows, integers.dtype.kind == "i")
        if self.digits is not None:
            self.rows = as_rows(decoded(integers, self.digits), len(self.rows), width)

    @cached_property
    def collection(self) -> _native.Collection:
        return _native.Collection.from_array(self.rows, self.layout)

    @property
    def source(self) -> Array:
        return self.rows

    def __len__(self) -> int:
        return len(self.rows)

    def blank_rows(self) -> Array:
        return np.zeros(self.rows.shape, self.rows.dtype)

    def grids(self, rows: Array) -> Any:
        return self.shaped(rows, lambda: rows.any(axis=1))

    def puzzles(self, puzzles: _native.Collection) -> Any:
        return self.shaped(puzzles.grids(), puzzles.sides)

    def take(self, indices: Array) -> Any:
        taken = self.given.reshape(-1, *self.grid_shape)[indices]
        return taken if self.like == "array" else taken.tolist()

    def repeated(self, indices: Array) -> Form:
        copies = self.given.reshape(-1, *self.grid_shape)[indices]
        return ArrayForm(copies, self.layout, self.like, is_batch=True)

    def shaped(self, rows: Array, are_present: Any) -> Any:
        is_alike = rows.itemsize == self.dtype.itemsize and self.dtype.kind != "f"
        typed = rows.view(self.dtype) if is_alike else rows.astype(self.dtype)
        grids = typed.reshape(len(rows), *self.grid_shape)
        if self.like == "array":
            return grids
        return [
            grid if present else None for grid, present in zip(grids.tolist(), are_present(), strict=True)
        ]


class ItemsForm(Form):
    """Strings, or grids that make no array together. Each is read alone."""

    def __init__(self, items: list[Any], layout: _native.Layout, is_single: bool = False) -> None:
        self.given, self.layout, self.is_single = items, layout, is_single
        # The items that are not strings, by index.
        self.others: dict[int, ArrayForm] = {}
        self._collection = _native.Collection.from_items(items, layout, self._cells)
        self.like = "list" if self.others else "str"

    def _cells(self, index: int, item: Any) -> str | bytes | Exception:
        if isinstance(item, bytes):
            return item.decode(errors="replace")
        try:
            form = ArrayForm(as_array(item), self.layout, "array" if hasattr(item, "__array__") else "list")
        except (TypeError, ValueError) as error:
            return error
        if not form.is_single:
            return ValueError("it holds several puzzles")
        self.others[index] = form
        failures = form.collection.failures() if form.rows.max() > isqrt(form.rows.size) else []
        return ValueError(failures[0][2]) if failures else as_bytes(form.rows).tobytes()

    @property
    def collection(self) -> _native.Collection:
        return self._collection

    def grids(self, rows: Array) -> Any:
        return self._with_others(self.collection.spell(rows), lambda: rows)

    def puzzles(self, puzzles: _native.Collection) -> Any:
        return self._with_others(puzzles.texts(self.layout), puzzles.grids)

    def take(self, indices: Array) -> Any:
        return [self.given[index] for index in indices.tolist()]

    def repeated(self, indices: Array) -> ItemsForm:
        form = copy.copy(self)
        form.given, form.is_single = ItemsForm.take(self, indices), False
        form._collection = self.collection.take(indices.astype(np.uintp))
        places = enumerate(indices.tolist() if self.others else [])
        form.others = {new: self.others[old] for new, old in places if old in self.others}
        return form

    def _with_others(self, results: list[Any], make_rows: Any) -> list[Any]:
        rows = make_rows() if self.others else None
        for index, form in self.others.items():
            if results[index] is not None and rows is not None:
                results[index] = form.shaped(rows[index : index + 1, : form.rows.size], lambda: [True])[0]
        return results


class ShapedForm(ItemsForm):
    """An array whose last one or two `axes` hold the rectangle round overlapping grids."""

    def __init__(self, array: Array, axes: int, layout: _native.Layout, like: str) -> None:
        self.array = array.reshape(-1, *array.shape[-axes:])
        cells = as_integers(self.array).reshape(len(self.array), -1)
        # Any other number becomes a colon, which no reader takes for a cell.
        symbols = np.where((cells >= -1) & (cells <= 9), np.maximum(cells, 0), 10).astype(np.uint8) + ord("0")
        super().__init__([row.tobytes().decode() for row in symbols], layout, is_single=array.ndim == axes)
        self.like = like

    def grids(self, rows: Array) -> Any:
        grids = np.zeros_like(self.array)
        for index, grid in enumerate(self.collection.arrays(rows)):
            if grid is not None:
                grids[index] = grid.reshape(grids.shape[1:])
        return grids if self.like == "array" else [grid.tolist() if grid.any() else None for grid in grids]

    def puzzles(self, puzzles: _native.Collection) -> Any:
        return self.grids(puzzles.grids())

    def take(self, indices: Array) -> Any:
        return self.array[indices] if self.like == "array" else self.array[indices].tolist()

    def repeated(self, indices: Array) -> ItemsForm:
        form = cast(ShapedForm, super().repeated(indices))
        form.array = self.array[indices]
        return form


class RowsForm(ItemsForm):
    """One puzzle as a string for each row, or as rows of symbols."""

    def __init__(self, rows: list[Any], layout: _native.Layout) -> None:
        super().__init__(["".join(map(joined, rows))], layout, is_single=True)
        self.given = [rows]
        self.height, self.row_type = len(rows), str if isinstance(rows[0], str) else list

    def _with_others(self, results: list[Any], make_rows: Any) -> list[Any]:
        side = self.height
        return [
            text and [self.row_type(text[at : at + side]) for at in range(0, len(text), side)]
            for text in results
        ]


def stacked(collection: _native.Collection, rows: Array) -> Array:
    """One array of a grid for each puzzle, with the puzzles' rows and columns."""
    shape = collection.grid_shape
    if shape is None:
        size = collection.sides().max()
        raise ValueError(f"an array holds one size; pick it first, as in puzzles[puzzles.sizes == {size}]")
    if not collection.has_shape:
        return rows.reshape(len(rows), *shape)
    pairs = zip(collection.arrays(rows), rows, strict=True)
    return np.stack([np.full(shape, row[0]) if grid is None else grid for grid, row in pairs])


def has_text(items: Any) -> bool:
    """Whether a list has a string. As an array, every string would take the room of the longest."""
    return isinstance(items, list) and any(isinstance(item, (str, bytes)) for item in items)


def joined(row: Any) -> str:
    """The symbols of a row without the spaces between them, or nothing if it is not text."""
    if isinstance(row, (list, tuple)) and all(isinstance(cell, str) and len(cell) == 1 for cell in row):
        row = "".join(row)
    return "".join(row.split()) if isinstance(row, str) else ""


def _text(item: Any) -> str:
    """An answer as text that `find_grids` can search."""
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    return item if isinstance(item, str) else str(as_array(item).tolist())
