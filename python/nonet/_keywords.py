"""The keywords that many functions share: the layout, seeds and counts."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from . import _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Seed = int | np.random.Generator | None


class Layout(TypedDict, total=False):
    """The type of the layout keywords. The package's docstring says what they mean."""

    size: int | None
    shape: str | None
    box: tuple[int, int] | str | None
    rules: str | Iterable[str] | None
    regions: str | ArrayLike | None
    ignore_unknown: bool | None


DEFAULT = _native.Layout(None, None, [], None, False, None)


def native_layout(keywords: Layout) -> _native.Layout:
    """Checks the keywords that a function has left over. Without any, it gives `DEFAULT` itself."""
    if not keywords:
        return DEFAULT
    for name in keywords:
        if name not in Layout.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    if all(value is None or value is False for value in keywords.values()):
        return DEFAULT
    size, box, regions = keywords.get("size"), keywords.get("box"), keywords.get("regions")
    rules = keywords.get("rules") or []
    if size is not None and not 1 <= size <= 255:
        raise ValueError(f"size is {size}, but must be from 1 to 255")
    if box is not None and not isinstance(box, str):
        box = "x".join(map(str, np.ravel(box)))
    if regions is not None and not isinstance(regions, str):
        _, numbers = np.unique(np.asarray(regions).ravel(), return_inverse=True)
        regions = ",".join(map(str, numbers))
    rules = rules.split(",") if isinstance(rules, str) else list(rules)
    return _native.Layout(
        size, box, rules, regions, bool(keywords.get("ignore_unknown")), keywords.get("shape")
    )


def seed_number(seed: Seed) -> int:
    # The system's randomness differs in each of a data loader's forked workers, as NumPy's would not.
    if seed is None:
        return secrets.randbits(64)
    if isinstance(seed, np.random.Generator):
        return int(seed.integers(2**63))
    if not 0 <= operator.index(seed) < 2**64:
        raise ValueError(f"seed is {seed}, but must be from 0 to 2**64 - 1")
    return int(seed)


def check_not_negative(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and operator.index(number) < 0:
            raise ValueError(f"{name} is {number}, but cannot be negative")
