"""A Python function as a solver that `bench` can time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ._arrays import as_array, as_bytes, as_integers
from ._forms import ArrayForm, Form


@dataclass(frozen=True)
class Solver:
    """A function for `bench` to time, with how to call it. A bare function stands for `Solver(function)`.

    It returns a solution in any form, or None if there is none. If it fills in the grid that it was given,
    it may return True or None instead. It gets a new copy each time, and passing that is on the clock.

    It runs on another thread, so put `torch.no_grad()` inside it. If its first call compiles or loads
    something, call it once beforehand. When its time is up, compiled code is stopped only once it returns,
    and a loop with a bare `except:` only by Ctrl-C. After Ctrl-C it has a second, and is then left running.

    batch       It takes many puzzles, and returns an answer for each. It gets one puzzle a call for latency,
                and up to 8,192 for throughput.
    form        It takes a "str", a nested "list" or an "array". The default is the form in which `bench` got
                the puzzles, and for a file, a dataset or `Puzzles` it is int64 arrays shaped (9, 9).
    any_layout  It also gets the puzzles that have other rules or marks, which only a "str" states.

    >>> nonet.Solver(nonet.solve, name="numpy", batch=True).name
    'numpy'
    """

    function: Callable[[Any], Any]
    name: str | None = None
    batch: bool = field(default=False, kw_only=True)
    form: Literal["str", "list", "array"] | None = field(default=None, kw_only=True)
    any_layout: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(
                f"a solver is a strategy's name or a function, not {type(self.function).__name__}"
            )
        if self.form not in (None, "str", "list", "array"):
            raise ValueError(f"form is {self.form!r}, but must be 'str', 'list' or 'array'")


class Adapter:
    """Stands between the compiled benchmark, which reads its attributes, and a function."""

    def __init__(self, solver: Solver, given: Form) -> None:
        function = self.function = solver.function
        self.name = solver.name or getattr(function, "__name__", type(function).__name__)
        self.batch, self.any_layout = bool(solver.batch), bool(solver.any_layout)
        self.form = solver.form or given.like
        self.takes_text = self.form == "str"
        self.is_flat = isinstance(given, ArrayForm) and len(given.grid_shape) == 1
        # A byte overflows in the bit masks that solvers like.
        self.dtype = given.dtype if isinstance(given, ArrayForm) else np.dtype(np.int64)

    def call(self, side: int, puzzles: Any) -> list[str | bytes | None]:
        if not self.takes_text:
            shape = (-1, side * side) if self.is_flat else (-1, side, side)
            puzzles = np.frombuffer(puzzles, np.uint8).astype(self.dtype).reshape(shape)
            puzzles = puzzles.tolist() if self.form == "list" else puzzles
        count, argument = len(puzzles), puzzles if self.batch else puzzles[0]
        answer = self.function(argument)
        if (answer is None or answer is True) and not self.takes_text and np.all(argument):
            answer = argument
        if not self.batch:
            return [_answer(answer, side)]
        if not hasattr(answer, "__len__") or len(answer) != count:
            returned = len(answer) if hasattr(answer, "__len__") else repr(answer)
            raise ValueError(f"it must return an answer for each of {count} puzzles, but returned {returned}")
        if not hasattr(answer, "__array__") or as_array(answer).ndim < 2:
            return [_answer(one, side) for one in answer]
        cells, width = _cells(answer, side, count), side * side
        return [cells[start : start + width] for start in range(0, len(cells), width)]


def _answer(answer: Any, side: int) -> str | bytes | None:
    if answer is None or answer is False:
        return None
    if isinstance(answer, list) and answer and isinstance(np.ravel(answer[0])[0], str):
        return "\n".join(map(" ".join, answer))
    return answer if isinstance(answer, str) else _cells(answer, side, 1)


def _cells(answer: Any, side: int, count: int) -> bytes:
    array = as_array(answer)
    if array.size != count * side * side:
        raise ValueError(
            f"it returned {type(answer).__name__} of shape {array.shape} for {count} of {side}x{side}"
        )
    return as_bytes(as_integers(array)).tobytes()
