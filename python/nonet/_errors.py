"""What becomes of a puzzle that has no result."""

from __future__ import annotations

import os
import sys
import warnings
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._puzzles import Puzzles

# A puzzle's index, its status word and the cause.
Failure = tuple[int, str, str]


class PuzzleError(ValueError):
    """A lone puzzle has no result. `status` is the word that it would have in a batch."""

    status = "error"


class UnreadableError(PuzzleError):
    """It is not a puzzle."""

    status = "unreadable"


class InvalidError(PuzzleError):
    """Its givens clash."""

    status = "invalid"


class UnsolvableError(PuzzleError):
    """No givens clash, but it has no solution."""

    status = "unsolvable"


class MultipleError(PuzzleError):
    """It has several solutions, where one is needed."""

    status = "multiple"


class LimitError(PuzzleError):
    """It has more solutions than `count` looks for unless it is given a limit."""

    status = "limit"


class UnsupportedError(PuzzleError):
    """The strategy or the function cannot handle it."""

    status = "unsupported"


class PuzzleTimeoutError(PuzzleError, TimeoutError):
    """The time limit passed."""

    status = "timeout"


class GenerateError(ValueError):
    """A request for puzzles cannot be met. `puzzles` holds any that were found before giving up."""

    puzzles: Puzzles


class PuzzleWarning(UserWarning):
    """A call went on, but part of its result is missing or in doubt."""


_BY_STATUS = {error.status: error for error in PuzzleError.__subclasses__()}


def exception(failure: Failure) -> PuzzleError:
    _, status, cause = failure
    return _BY_STATUS.get(status, PuzzleError)(cause)


def without_failed(results: list[Any], failures: list[Failure]) -> list[Any]:
    """Puts None in the place of each puzzle that failed."""
    for index, _, _ in failures:
        results[index] = None
    return results


def warn(message: str) -> None:
    """Warns at the line that called into the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PuzzleWarning, stacklevel=level)


def warn_of(failures: list[Failure], total: int, problem: str, advice: str = "") -> None:
    """One warning for a whole batch, which names the first failure."""
    if failures:
        index, status, cause = failures[0]
        first = f"The first is at index {index}: {status}: {cause}"
        warn(f"{len(failures)} of {total} puzzles {problem}. {first}. {advice}".rstrip())
