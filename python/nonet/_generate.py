"""Making puzzles, from nothing or from other puzzles."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import GenerateError
from ._keywords import Layout, Seed, check_not_negative, native_layout, seed_number
from ._puzzles import Puzzles, form_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Range = float | str | tuple[float | str | None, float | str | None] | None


def generate(
    count: int = 1,
    *,
    seed: Seed = None,
    clues: Range = None,
    keep: Range = None,
    rating: Range = None,
    symmetry: str = "none",
    minimal: bool = False,
    harden: bool | int = False,
    solutions: Literal["unique", "multiple", "none"] = "unique",
    killer: bool = False,
    jigsaw: bool = False,
    attempts: int | None = None,
    with_rating: bool = False,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    **layout: Unpack[Layout],
) -> Puzzles:
    """New puzzles, with their solutions. By default each has one solution, and needs every given.

    The keywords are the flags of `nonet generate`, and a seed gives the same puzzles as it does there.

    clues      How many givens: 30, (28, 32), (30, None) or "28-32".
    keep       Keep this share of a full grid at random, unique or not: 0.45, "45%" or (0.3, 0.6).
    rating     What `rate` must say: 2.6, (7.0, 8.5), or a level from "easy" to "diabolical".
               Several, as in "easy,hard", share the count in that order.
    symmetry   The pattern of the givens, such as "rotate180".
    minimal    Only puzzles that need every given, even with `clues` or `symmetry`.
    harden     Change each puzzle for so many steps, towards ones that need much search. True is 60.
    solutions  "multiple" or "none" makes faulty puzzles, to test solvers with.
    killer     Cages in place of givens. Most are too hard for people, so give a `rating`.
    jigsaw     Random regions for each puzzle.
    attempts   How many misses in a row raise `GenerateError`.
    timeout    How many seconds without a new puzzle raise it.

    With `with_rating`, the puzzles have the columns of `rate(details=True)`.

    >>> puzzles = nonet.generate(100, seed=1, size=6, clues=(12, 14))
    >>> puzzles.grids.shape, puzzles.solutions.shape
    ((100, 6, 6), (100, 6, 6))
    """
    check_not_negative(count=count, harden=harden)
    if attempts is not None and attempts < 1:
        raise ValueError(f"attempts is {attempts}, but must be 1 or more")
    if with_rating and solutions != "unique":
        raise ValueError("only a puzzle with one solution can be rated")
    if jigsaw and (layout.get("box") is not None or layout.get("regions") is not None):
        raise ValueError("jigsaw draws regions of its own, so it takes neither box nor regions")
    request = {
        "count": count,
        "seed": seed_number(seed),
        "symmetry": symmetry,
        "clues": _range_text(clues),
        "keep": _range_text(keep),
        "rating": _range_text(rating),
        "minimal": bool(minimal),
        "harden": _native.HARDENING_STEPS if harden is True else int(harden),
        "solutions": str(solutions),
        "killer": bool(killer),
        "jigsaw": bool(jigsaw),
        "attempts": attempts,
        "with_rating": bool(with_rating),
    }
    settings = _native.Settings(strategy, threads, timeout)
    collection, grids, columns, cause = _native.generate(request, native_layout(layout), settings)
    puzzles = Puzzles._of(collection, grids if solutions == "unique" else None, dict(columns))
    if cause is not None:
        error = GenerateError(cause)
        error.puzzles = puzzles
        raise error
    return puzzles


def minimize(
    puzzles: Any,
    *,
    seed: Seed = 0,
    symmetry: str = "none",
    constraints: bool = False,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    return_status: bool = False,
    **layout: Unpack[Layout],
) -> Any:
    """Each puzzle without its spare givens: it has the same solution, and needs every given that is left.

    There are usually many such puzzles, and `seed` picks one, as in `nonet minimize`. With `symmetry`, givens
    go only in groups that keep it. With `constraints`, the cages, lines and dots that are not needed go too.
    `Puzzles` keep their solutions and columns. Bad puzzles are treated as in `solve`, and the status of the
    others is "ok".

    >>> nonet.minimize("1234341223414123")
    '......12.34.....'
    """
    form, settings = form_of(puzzles, layout), _native.Settings(strategy, threads, timeout)
    made, failures = _native.minimize(
        form.collection, seed_number(seed), symmetry, bool(constraints), settings
    )
    is_whole = isinstance(puzzles, Puzzles)
    batch = Puzzles._of(made, puzzles._solutions, dict(puzzles.columns)) if is_whole else form.puzzles(made)
    return form.result(batch, failures, "ok" if return_status else None)


def canon(
    puzzles: Any, *, threads: int | None = None, return_status: bool = False, **layout: Unpack[Layout]
) -> Any:
    """The one form that all the copies of a classic 9×9 share: that which reads smallest.

    Bad puzzles are treated as in `solve`, and the status of the others is "ok".

    >>> puzzle = nonet.dataset("famous")[0]
    >>> nonet.canon(nonet.shuffle(puzzle)) == nonet.canon(puzzle)
    True
    """
    form = form_of(puzzles, layout)
    forms, failures = _native.canon(form.collection, _native.Settings("auto", threads, None))
    return form.result(form.puzzles(forms), failures, "ok" if return_status else None)


def _range_text(bounds: Range) -> str | None:
    """A range as the command line writes it."""
    if isinstance(bounds, (tuple, list)):
        low, high = ("" if bound is None else bound for bound in bounds)
        return f"{low}-{high}"
    return None if bounds is None else str(bounds)
