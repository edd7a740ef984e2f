"""Finding the faults and the leaks in a collection."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import warn_of
from ._files import named_form
from ._layout import Layout
from ._puzzles import form_of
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
    return Audit(np.array(found["keep"], bool), dict(found["counts"]), faults)
