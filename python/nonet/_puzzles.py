"""A collection of puzzles with all that a file says about them."""

from __future__ import annotations

import io
import operator
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any, overload

import numpy as np

from . import _native
from ._arrays import Array, Grids
from ._detect import plain_form
from ._errors import warn, warn_of
from ._forms import Form, stacked
from ._frames import as_lists, holds_cells, is_frame, take_rows
from ._keywords import DEFAULT, Layout, native_layout

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Puzzles:
    """Puzzles with their rules, solutions and other columns, as `read` and `generate` give them.

    Every function takes it as a batch. Unlike an array, it keeps each puzzle's regions, cages and pencil
    marks. An index gives one puzzle as a string; a slice, a mask or a list of indices gives `Puzzles`.

    >>> puzzles = nonet.Puzzles(["12.43..22.4141.3", "1..4.4.....1.1.."], columns={"id": [7, 8]})
    >>> puzzles.grids.shape, puzzles[1]
    ((2, 4, 4), '1..4.4.....1.1..')
    >>> puzzles[[False, True]].columns
    {'id': [8]}
    """

    _collection: _native.Collection
    _solutions: Grids | None
    _grids: Grids | None
    columns: dict[str, list[Any]]
    """The other columns by name, with a value for each puzzle."""

    def __init__(
        self,
        puzzles: Any,
        solutions: Any = None,
        columns: Mapping[str, Iterable[Any]] | None = None,
        **layout: Unpack[Layout],
    ) -> None:
        form = form_of(puzzles, layout)
        self._set(form.collection, form.solutions(solutions), columns_of(form, columns))
        warn_of(form.collection.failures(), len(self), "are unreadable")

    @classmethod
    def _of(
        cls, collection: _native.Collection, solutions: Grids | None, columns: dict[str, list[Any]]
    ) -> Puzzles:
        puzzles = cls.__new__(cls)
        puzzles._set(collection, solutions, columns)
        return puzzles

    def _set(
        self, collection: _native.Collection, solutions: Grids | None, columns: dict[str, list[Any]]
    ) -> None:
        self._collection, self._grids, self.columns = collection, None, columns
        # A copy, so that neither the caller nor the puzzles can change the other's array.
        self._solutions = None if solutions is None else _read_only(solutions.copy())

    @property
    def grids(self) -> Grids:
        """The givens alone, shaped (N, rows, columns). An unreadable puzzle is all 255."""
        if self._grids is None:
            self._grids = _read_only(stacked(self._collection, self._collection.grids()))
        return self._grids

    @property
    def solutions(self) -> Grids | None:
        """The solutions that came with the puzzles, unverified, shaped like `grids`. Zeros stand for none."""
        return self._stacked_solutions

    @cached_property
    def _stacked_solutions(self) -> Grids | None:
        """Kept, since stacking looks at every puzzle, and a loop may ask for one solution at a time."""
        return None if self._solutions is None else _read_only(stacked(self._collection, self._solutions))

    @property
    def sizes(self) -> Grids:
        """How many digits each puzzle has, or 0 if it is unreadable."""
        return self._collection.sides()

    @property
    def errors(self) -> dict[int, str]:
        """Why each unreadable puzzle is so, by its index."""
        return {index: cause for index, _, cause in self._collection.failures()}

    def __len__(self) -> int:
        return len(self._collection)

    def __iter__(self) -> Iterator[str | None]:
        return iter(self._collection.texts(DEFAULT))

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> str | None: ...
    @overload
    def __getitem__(self, index: slice | Iterable[Any]) -> Puzzles: ...
    def __getitem__(self, index: Any) -> Any:
        everything = range(len(self))
        if isinstance(index, slice):
            return self._take(np.arange(*index.indices(len(self))))
        if np.ndim(index) == 0:
            place = np.array([everything[operator.index(index)]], np.uintp)
            return self._collection.take(place).texts(DEFAULT)[0]
        if np.ndim(index) > 1:
            raise IndexError("puzzles have one axis; index .grids for their cells")
        indices = np.asarray(index, None if len(index) else int)
        # NumPy checks the indices against this view, which takes no time to make however long it is.
        np.broadcast_to(False, len(self))[indices]
        return self._take(
            np.flatnonzero(indices) if indices.dtype == bool else indices.astype(int) % max(len(self), 1)
        )

    def _take(self, indices: Array) -> Puzzles:
        collection = self._collection.take(indices.astype(np.uintp))
        solutions = None if self._solutions is None else self._solutions[indices, : collection.width]
        places = indices.tolist() if self.columns else []
        columns = {name: [values[place] for place in places] for name, values in self.columns.items()}
        return Puzzles._of(collection, solutions, columns)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if not self._collection.fits_array or self.errors:
            raise TypeError(
                "an array would lose these puzzles' rules, marks or errors; .grids has their givens"
            )
        return np.array(self.grids, dtype) if copy else np.asarray(self.grids, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        errors = self.errors
        items = [ValueError(errors[index]) if text is None else text for index, text in enumerate(self)]
        return _unpickle, (items, self._solutions, self.columns)

    def __repr__(self) -> str:
        shapes = [(side, side) for side in np.unique(self.sizes) if side]
        if self._collection.has_shape:
            grids = self._collection.arrays(self._collection.grids())
            shapes = sorted({grid.shape for grid in grids if grid is not None})
        sizes = [f"{height}x{width}" for height, width in shapes]
        contents = ["solutions"] * (self._solutions is not None) + list(self.columns)
        return f"<{len(self)} puzzles{_phrase(' of ', sizes)}{_phrase(', with ', contents)}>"


class PuzzlesForm(Form):
    """Grids come back as an array shaped like `Puzzles.grids`, or as a list of arrays if sizes are mixed."""

    def __init__(self, puzzles: Puzzles) -> None:
        self.layout, self.like, self.given = DEFAULT, "array", puzzles

    @property
    def collection(self) -> _native.Collection:
        return self.given._collection

    def grids(self, rows: Array) -> Any:
        if self.has_one_size:
            return stacked(self.collection, rows)
        pairs = zip(self.collection.arrays(rows), rows, strict=True)
        return [grid if row.any() else None for grid, row in pairs]

    def puzzles(self, puzzles: _native.Collection) -> Any:
        return Puzzles._of(puzzles, None, {})

    def take(self, indices: Array) -> Any:
        return self.given._take(indices)

    def repeated(self, indices: Array) -> Form:
        return PuzzlesForm(self.take(indices))

    def solutions(self, given: Any) -> Grids | None:
        return self.given._solutions if given is None else super().solutions(given)


class FrameForm(PuzzlesForm):
    """A data frame, which is read as a file with its columns would be. Grids come back as a new column."""

    def __init__(self, frame: Any, layout: _native.Layout, **request: Any) -> None:
        self.frame, self.lists, self.stated_layout = frame, as_lists(frame), layout
        text = _native.frame_text(list(self.lists), list(self.lists.values()))
        contents = read_contents(io.BytesIO(text), "<table>", layout, keeps_columns=False, **request)
        if len(contents["puzzles"]) != len(frame):
            raise ValueError(f"the table has {len(frame)} rows, but {len(contents['puzzles'])} puzzles")
        self.name, self.solution_name = contents["puzzle_name"], contents["solution_name"]
        self.cell_titles: dict[str, list[str]] = dict(contents["cell_titles"])
        # The others state the puzzles' rules, or hold their cells.
        self.kept = [name for name in self.lists if name in contents["names"]]
        others = {name: self.lists[name] for name in self.kept if name not in (self.name, self.solution_name)}
        super().__init__(Puzzles._of(contents["puzzles"], contents["solutions"], others))

    def grids(self, rows: Array) -> Any:
        first = next((one for one in self.lists.get(self.name, [""]) if hasattr(one, "__len__")), "")
        if self.name in self.cell_titles:
            return rows
        if isinstance(first, (str, bytes)) or not self.has_one_size or np.size(first) != rows.shape[1]:
            return self.collection.spell(rows)
        return [row.reshape(np.shape(list(first))).tolist() if row.any() else None for row in rows]

    def puzzles(self, puzzles: _native.Collection) -> Any:
        return puzzles.grids() if self.name in self.cell_titles else puzzles.texts(DEFAULT)

    def take(self, indices: Array) -> Any:
        return take_rows(self.frame, indices)

    def repeated(self, indices: Array) -> Form:
        return FrameForm(self.take(indices), self.stated_layout)


def read_contents(
    file: IO[bytes], name: str, layout: _native.Layout, keeps_columns: bool = True, **request: Any
) -> dict[str, Any]:
    """What the reader finds in `file`. It warns of any doubt."""
    request = dict.fromkeys(["format", "symbols", "column", "member"]) | request
    contents = _native.read(file.read, name, layout, request | {"keeps_columns": keeps_columns})
    if doubts := contents["doubts"]:
        warn(doubts[0] + (f" (and {len(doubts) - 1} more warnings)" if len(doubts) > 1 else ""))
    return contents


def form_of(puzzles: Any, keywords: Layout) -> Form:
    layout = native_layout(keywords)
    if is_frame(puzzles) and not holds_cells(puzzles):
        return FrameForm(puzzles, layout)
    if not isinstance(puzzles, Puzzles):
        return plain_form(puzzles, layout)
    if layout is not DEFAULT:
        raise TypeError("Puzzles already have their layouts; give these keywords where they are read or made")
    return PuzzlesForm(puzzles)


def columns_of(form: Form, added: Mapping[str, Iterable[Any]] | None) -> dict[str, list[Any]]:
    """The columns that the puzzles came with, and the `added` ones."""
    columns = dict(form.given.columns) if isinstance(form, PuzzlesForm) else {}
    columns |= {str(name): _listed(values) for name, values in ({} if added is None else added).items()}
    for name, values in columns.items():
        if len(values) != len(form):
            raise ValueError(f"the column {name!r} has {len(values)} values for {len(form)} puzzles")
    return columns


def column_of(form: Form, values: Any) -> Any:
    """The values themselves, or those of the column that they name."""
    if not isinstance(values, str):
        return values
    columns = form.given.columns if isinstance(form, PuzzlesForm) else {}
    if values not in columns:
        raise ValueError(f"the puzzles have no column {values[:40]!r}; they have {list(columns) or 'none'}")
    return columns[values]


def labels_of(form: Form, values: Any) -> list[Any]:
    """A label for each puzzle, from `column_of`. One that is missing is None."""
    labels = _listed(column_of(form, values))
    if len(labels) != len(form):
        raise ValueError(f"there are {len(labels)} labels for {len(form)} puzzles")
    # NaN and pandas' NA do not equal themselves.
    return [label if (label == label) is True else None for label in labels]


def _unpickle(items: list[Any], solutions: Grids | None, columns: dict[str, list[Any]]) -> Puzzles:
    collection = _native.Collection.from_items(items, DEFAULT, lambda _, error: error)
    if solutions is not None and solutions.shape[1] != collection.width:
        # With no readable puzzle, nothing tells the side.
        solutions = np.zeros((len(items), collection.width), np.uint8)
    return Puzzles._of(collection, solutions, columns)


def _listed(values: Iterable[Any]) -> list[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    return [value.item() if isinstance(value, np.generic) else value for value in values]


def _read_only(array: Grids) -> Grids:
    array.flags.writeable = False
    return array


def _phrase(start: str, words: list[str]) -> str:
    return start + ", ".join(words) if words else ""
