"""What differs between the tables of pandas, Arrow and Polars. None of them is imported here."""

from __future__ import annotations

import sys
from math import isqrt
from numbers import Number
from typing import Any

from ._arrays import Array


def is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and hasattr(value, "shape")


def _is_arrow(frame: Any) -> bool:
    return hasattr(frame, "column_names")


def _is_pandas(frame: Any) -> bool:
    return hasattr(frame, "iloc")


def as_lists(frame: Any) -> dict[str, list[Any]]:
    """Each column's values, by its name."""
    if _is_arrow(frame):
        pairs = [(name, frame.column(at).to_pylist()) for at, name in enumerate(frame.column_names)]
    elif _is_pandas(frame):
        pairs = [(str(name), column.tolist()) for name, column in frame.items()]
    else:
        pairs = [(column.name, column.to_list()) for column in frame]
    if len(columns := dict(pairs)) < len(pairs):
        raise ValueError("two columns of the table have the same name")
    return columns


def holds_cells(frame: Any) -> bool:
    """Whether it is an array in all but name: one grid, or a column for each cell and no other."""
    height, width = frame.shape
    if width != height and (isqrt(width) ** 2 != width or width < 16):
        return False
    first_row = as_lists(frame.iloc[:1] if _is_pandas(frame) else frame.slice(0, 1))
    return all(isinstance(value, Number) for values in first_row.values() for value in values)


def take_rows(frame: Any, indices: Array) -> Any:
    return frame.take(indices) if hasattr(frame, "take") else frame[indices]


def with_columns(frame: Any, columns: dict[str, Any], dropped: list[str]) -> Any:
    """A copy with other values in some columns, which keep their places and, if they can, their types."""
    if _is_pandas(frame):
        labels = {str(label): label for label in frame.columns}
        frame = frame.drop(columns=[labels[name] for name in dropped])
        for name, values in columns.items():
            label = labels.get(name, name)
            is_kept = label in frame and frame[label].dtype.name != "category"
            dtype = frame[label].dtype if is_kept and _is_alike(frame[label].iloc[0], values) else None
            frame[label] = sys.modules["pandas"].Series(values, frame.index, dtype)
        return frame
    if not _is_arrow(frame):
        series = sys.modules["polars"].Series
        types = {name: frame.schema[name] for name in columns if name in frame.columns}
        types = {name: own for name, own in types.items() if _is_alike(frame[name][0], columns[name])}
        return frame.drop(dropped).with_columns(
            [series(name, columns[name], types.get(name)) for name in columns]
        )
    array, frame = sys.modules["pyarrow"].array, frame.drop_columns(dropped)
    for name, values in columns.items():
        place = frame.schema.get_field_index(name)
        if place < 0:
            frame = frame.append_column(name, array(values))
        else:
            is_alike = _is_alike(frame.column(place)[0].as_py(), values)
            frame = frame.set_column(
                place, name, array(values, frame.schema[place].type if is_alike else None)
            )
    return frame


def _is_alike(old: Any, values: Any) -> bool:
    """Whether a column's type suits its new values. A puzzle with constraints becomes text."""
    return isinstance(old, str) == isinstance(values[0], str)
