"""The compiled part of the package, from crates/python. It is private, and may change."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, Grids
from ._errors import Failure

__all__ = [
    "COUNT_LIMIT",
    "HARDENING_STEPS",
    "VERSION",
    "Collection",
    "Layout",
    "Results",
    "Settings",
    "audit",
    "bench",
    "canon",
    "count",
    "count_line",
    "datasets",
    "default_strategies",
    "file_format",
    "generate",
    "grade",
    "is_one_grid",
    "rate",
    "read",
    "render",
    "shuffle",
    "solve",
    "solve_line",
    "strategies",
]

COUNT_LIMIT: int
HARDENING_STEPS: int
VERSION: str

@final
class Layout:
    def __new__(
        cls, size: int | None, boxes: str | None, rules: list[str], regions: str | None, ignore_unknown: bool
    ) -> Layout: ...
    @property
    def size(self) -> int | None: ...

@final
class Settings:
    def __new__(cls, strategy: str, threads: int | None, timeout: float | None) -> Settings: ...

@final
class Collection:
    @staticmethod
    def from_array(array: Array, layout: Layout) -> Collection: ...
    @staticmethod
    def from_items(items: Sequence[str | bytes | Exception], layout: Layout) -> Collection: ...
    def __len__(self) -> int: ...
    @property
    def side(self) -> int: ...
    @property
    def fits_array(self) -> bool: ...
    def sides(self) -> Grids: ...
    def failures(self) -> list[Failure]: ...
    def grids(self) -> Grids: ...
    def take(self, indices: NDArray[np.uintp]) -> Collection: ...
    def texts(self, layout: Layout) -> list[str | None]: ...
    def spell(self, grids: Grids) -> list[str | None]: ...
    def find_grids(self, texts: list[str]) -> tuple[Grids, list[bool]]: ...

@final
class Results:
    def summary(self) -> str: ...
    def puzzles(self, only_suspect: bool) -> str: ...
    def report(self, format: str) -> str: ...
    def html_tables(self) -> str: ...

def is_one_grid(shape: Sequence[int], size: int | None, numbers: Callable[[], list[int]]) -> bool: ...
def solve(
    puzzles: Collection | Array, layout: Layout, settings: Settings, unique: bool, out: Array
) -> list[Failure]: ...
def solve_line(text: str, layout: Layout, settings: Settings, unique: bool) -> str | None: ...
def count(
    puzzles: Collection | Array, layout: Layout, settings: Settings, limit: int
) -> tuple[NDArray[np.int64], list[Failure]]: ...
def count_line(text: str, layout: Layout, settings: Settings, limit: int) -> int | None: ...
def rate(puzzles: Collection, settings: Settings) -> tuple[list[tuple[str, list[Any]]], list[Failure]]: ...
def shuffle(puzzles: Collection, solutions: Grids | None, seed: int) -> tuple[Collection, Grids | None]: ...
def canon(puzzles: Collection, settings: Settings) -> tuple[Collection, list[Failure]]: ...
def generate(
    request: dict[str, Any], layout: Layout, settings: Settings
) -> tuple[Collection, Grids, str | None]: ...
def audit(
    puzzles: Collection, solutions: Grids | None, against: Collection | None, settings: Settings
) -> dict[str, Any]: ...
def grade(
    puzzles: Collection,
    answers: tuple[Grids, list[bool]] | tuple[list[str], list[list[str]], bool] | list[str],
    solutions: Grids | None,
    group_names: list[str],
    groups: list[int],
    settings: Settings,
) -> tuple[dict[str, Any], list[Failure]]: ...
def read(
    read: Callable[[int], bytes],
    name: str,
    layout: Layout,
    format: str | None,
    symbols: str | None,
    column: str | None,
) -> dict[str, Any]: ...
def file_format(name: str | PathLike[str], given: str | None) -> tuple[str, bool]: ...
def render(
    puzzles: Collection,
    solutions: Grids | None,
    columns: list[tuple[str, list[Any]]],
    format: str,
    is_given: bool,
    settings: Settings,
) -> tuple[bytes, list[str]]: ...
def datasets() -> list[tuple[str, str, bytes]]: ...
def strategies() -> list[str]: ...
def default_strategies(limit: int) -> list[str]: ...
def bench(
    datasets: list[tuple[str, Collection, Grids | None]],
    entrants: Sequence[object],
    plan: dict[str, Any],
    raise_in_thread: object,
) -> Results: ...
