"""Finding the faults and the leaks in a collection, and dividing one so that it has none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import warn_of
from ._files import named_form
from ._keywords import Layout, Seed, seed_number
from ._puzzles import form_of, labels_of
from ._table import Row, as_html, as_text

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False, eq=False)
class Audit:
    """What `audit` found. It shows as a table of the counts."""

    keep: NDArray[np.bool_]
    """Whether each puzzle is the first sound copy of itself. `puzzles[keep]` is the cleaned collection."""
    counts: dict[str, int]
    """How many "puzzles" there are, how many have each fault, and how many are "clean"."""
    faults: list[Row]
    """The "index", "fault" and "cause" of each. For a fault "in other", the index is in `against`."""
    givens: dict[int, int]
    """For each number of givens, how many puzzles have it."""

    def _rows(self) -> list[Row]:
        return [{"": name, "count": count} for name, count in self.counts.items()]

    def __repr__(self) -> str:
        return as_text(self._rows())

    def _repr_html_(self) -> str:
        return as_html(self._rows())


def audit(
    puzzles: Any,
    solutions: Any = None,
    *,
    against: Any = None,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    **layout: Unpack[Layout],
) -> Audit:
    """Finds puzzles that lack exactly one solution, have a wrong one stored, or are copies of earlier ones.

    With `against`, which is a batch, a path or a dataset's name, it also finds puzzles that are there too,
    however they are scrambled, and those that share a solution with one there. A scrambled solution is
    recognised only in the classic 9×9, and sides under 7 share solutions by chance and are not compared so.

    If there are solutions, each puzzle needs one: zeros, which stand for a missing one, count as wrong.

    >>> test = nonet.generate(10, seed=1)
    >>> found = nonet.audit(nonet.shuffle(nonet.generate(30, seed=1)), against=test)
    >>> found.counts["overlap"], int(found.keep.sum())
    (10, 20)
    """
    others = None if against is None else named_form(against, layout)
    form = form_of(puzzles, layout)
    settings = _native.Settings(strategy, threads, timeout)
    found = _native.audit(
        form.collection, form.solutions(solutions), None if others is None else others.collection, settings
    )
    faults = [{"index": index, "fault": name, "cause": cause} for index, name, cause in found["faults"]]
    unseen = [fault for fault in found["faults"] if fault[1].endswith(" in other")]
    warn_of(unseen, len(others or ()), "of `against` could not be compared, and may hide a leak")
    return Audit(np.array(found["keep"], bool), dict(found["counts"]), faults, found["givens"])


def split(
    puzzles: Any,
    shares: Iterable[float],
    *,
    balance: str | Iterable[Any] | None = None,
    seed: Seed = 0,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    **layout: Unpack[Layout],
) -> list[Any]:
    """A part of the puzzles for each share, such as [80, 10, 10], in their own form and order.

    Puzzles that are equivalent, or whose solutions are, stay together, so `audit` finds no leak between two
    parts. `balance` is a column's name, or a label for each puzzle: each part then gets its share of the
    puzzles with each label, where numbers count by ten ranges. A seed gives what it does in `nonet split`.

    >>> copies = nonet.shuffle(nonet.generate(50, seed=1), count=2)
    >>> train, test = nonet.split(copies, [80, 20])
    >>> len(test), nonet.audit(train, against=test).counts["overlap"]
    (20, 0)
    """
    form, shares = form_of(puzzles, layout), list(shares)
    labels = [] if balance is None else ["" if one is None else str(one) for one in labels_of(form, balance)]
    settings = _native.Settings(strategy, threads, timeout)
    parts, failures = _native.split(form.collection, shares, labels, seed_number(seed), settings)
    warn_of(failures, len(form), "could not be compared, and may hide a leak")
    return [form.take(np.flatnonzero(parts == part)) for part in range(len(shares))]
