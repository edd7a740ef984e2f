"""Telling what an array holds, and putting it in the shape that the compiled code takes."""

from __future__ import annotations

import json
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import UnreadableError

Array = NDArray[Any]
Grids = NDArray[np.uint8]


def as_array(value: object) -> Array:
    """A masked cell becomes a blank. Lists of unequal lengths stay lists, in an array of objects."""
    if isinstance(value, np.ma.MaskedArray):
        return np.asarray(value.filled(0))
    try:
        return np.asarray(value)
    except ValueError:
        if not isinstance(value, (list, tuple)):
            raise
        return np.fromiter(value, object, len(value))


def as_integers(array: Array) -> Array:
    """The same numbers in an integer type. NaN and infinity become a number that is no digit."""
    if array.dtype.kind in "iu":
        return array
    if array.dtype.kind == "b":
        raise TypeError("cells must be integers, not bool; convert them with .astype(int)")
    if array.dtype.kind != "f":
        raise TypeError("a puzzle must be a string, or rows of integers with 0 for a blank")
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int16)
    if (inexact := whole != array).any():
        others = array[inexact]
        if len(fractions := others[np.isfinite(others) & (np.trunc(others) != others)]):
            raise TypeError(f"cells must be whole numbers, and not {fractions[0]}; scale or round them first")
        whole[inexact] = -2
    return whole


def decoded(array: Array, digits: bytes) -> Grids:
    """The integers of `array` as usual digits, given those of the numbers from -1 on."""
    places = np.where((array < -1) | (array > 253), 254, array.astype(np.int16)) + 1
    return np.asarray(np.frombuffer(digits, np.uint8)[places])


def is_one_grid(array: Array, size: int | None) -> bool:
    """Whether an array of integers is one puzzle. If not, it has one for each index of its first axis."""
    try:
        return _native.is_one_grid(array.shape, size, lambda: array.ravel().tolist())
    except ValueError as error:
        raise UnreadableError(str(error)) from None


def as_rows(array: Array, count: int, width: int) -> Array:
    """The cells as unsigned rows, without a copy where they already lie so in memory."""
    dtype = roomy(array.dtype, width)
    return np.require(array, dtype, ["C", "A", "E"]).reshape(count, width).view(f"u{dtype.itemsize}")


def roomy(dtype: np.dtype[Any], width: int) -> np.dtype[Any]:
    """The same type in this machine's byte order, or a wider one if it cannot hold every digit."""
    return np.dtype(np.int16) if dtype == np.int8 and isqrt(width) > 127 else dtype.newbyteorder("=")


def as_bytes(array: Array) -> Grids:
    """A number that no byte holds becomes one that is too large for any usual grid, and never a digit."""
    if array.dtype != np.uint8:
        array = np.where((array < 0) | (array > 255), np.int16(255), array)
    return np.require(array, np.uint8, ["C", "A", "E"])


def as_json(value: Any) -> str:
    """JSON for a value that may hold arrays, or the messages of a chat library."""

    def plain(inner: Any) -> Any:
        if hasattr(inner, "__array__"):
            return as_array(inner).tolist()
        return inner.model_dump() if hasattr(inner, "model_dump") else str(inner)

    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=plain)
    if "NaN" not in text and "Infinity" not in text:
        return text
    # Python writes these as bare words, which JSON does not have.
    value = json.loads(text, parse_constant=lambda word: None if word == "NaN" else word)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
