"""The compiled part of the package, from crates/python. It is private, and may change."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, Grids
from ._errors import Failure

__all__ = [
    "BINS",
    "COUNT_LIMIT",
    "HARDENING_STEPS",
    "TRACE_STEPS",
    "TRACE_STRATEGY",
    "VERSION",
    "Collection",
    "Layout",
    "Results",
    "Settings",
    "audit",
    "bench",
    "bench_defaults",
    "candidates",
    "canon",
    "check",
    "count",
    "count_line",
    "datasets",
    "default_strategies",
    "estimate",
    "explain",
    "file_format",
    "frame_text",
    "generate",
    "grade",
    "is_one_grid",
    "list_solutions",
    "minimize",
    "rate",
    "read",
    "render",
    "replace_file",
    "shuffle",
    "solve",
    "solve_line",
    "split",
    "stats",
    "strategies",
    "trace",
    "unusual_digits",
    "why",
]

BINS: int
COUNT_LIMIT: int
HARDENING_STEPS: int
TRACE_STEPS: int
TRACE_STRATEGY: str
VERSION: str

_Table: TypeAlias = tuple[list[tuple[str, list[Any]]], list[Failure]]
_Steps: TypeAlias = tuple[list[list[dict[str, Any]]], list[str], list[Failure]]

@final
class Layout:
    def __new__(
        cls,
        size: int | None,
        boxes: str | None,
        rules: list[str],
        regions: str | None,
        ignore_unknown: bool,
        shape: str | None,
    ) -> Layout: ...
    @staticmethod
    def shape_sizes() -> list[tuple[int, int]]: ...
    @property
    def has_shape(self) -> bool: ...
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
    def from_items(
        items: list[Any], layout: Layout, convert: Callable[[int, Any], str | bytes | Exception]
    ) -> Collection: ...
    def __len__(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def has_shape(self) -> bool: ...
    @property
    def grid_shape(self) -> tuple[int, int] | None: ...
    @property
    def fits_array(self) -> bool: ...
    @property
    def has_constraints(self) -> bool: ...
    def arrays(self, grids: Grids) -> list[Grids | None]: ...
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
def unusual_digits(rows: Array, is_signed: bool) -> bytes | None: ...
def frame_text(names: list[str], columns: list[list[Any]]) -> bytes: ...
def solve(
    puzzles: Collection | Array, layout: Layout, settings: Settings, unique: bool, out: Array
) -> list[Failure]: ...
def solve_line(text: str, layout: Layout, settings: Settings, unique: bool) -> str | None: ...
def count(
    puzzles: Collection | Array, layout: Layout, settings: Settings, limit: int | None
) -> tuple[NDArray[np.int64], list[Failure]]: ...
def count_line(text: str, layout: Layout, settings: Settings, limit: int) -> int | None: ...
def list_solutions(
    puzzles: Collection, limit: int, settings: Settings
) -> tuple[Grids, list[int], list[Failure]]: ...
def stats(puzzles: Collection, unique: bool, settings: Settings) -> _Table: ...
def check(puzzles: Collection, solutions: Grids | None, settings: Settings) -> _Table: ...
def rate(puzzles: Collection, scrambles: int, seed: int, settings: Settings) -> _Table: ...
def candidates(puzzles: Collection, unique: bool, settings: Settings) -> _Table: ...
def estimate(puzzles: Collection, seed: int, effort: int, settings: Settings) -> _Table: ...
def why(puzzles: Collection, settings: Settings) -> _Table: ...
def explain(
    puzzles: Collection,
    flags: tuple[bool, bool, bool],
    techniques: list[str] | None,
    states: Grids | None,
    texts: tuple[list[str], Layout],
    settings: Settings,
) -> _Steps: ...
def trace(puzzles: Collection, flags: tuple[int, int, bool], settings: Settings) -> _Steps: ...
def shuffle(
    puzzles: Collection | Array,
    layout: Layout,
    solutions: Grids | None,
    columns: list[tuple[str, list[str]]],
    seed: int,
    out: Grids | None,
) -> tuple[Collection, Grids | None, list[list[str | None]], list[Failure]]: ...
def minimize(
    puzzles: Collection, seed: int, symmetry: str, constraints: bool, settings: Settings
) -> tuple[Collection, list[Failure]]: ...
def split(
    puzzles: Collection, shares: list[float], labels: list[str], seed: int, settings: Settings
) -> tuple[Array, list[Failure]]: ...
def canon(puzzles: Collection, settings: Settings) -> tuple[Collection, list[Failure]]: ...
def generate(
    request: dict[str, Any], layout: Layout, settings: Settings
) -> tuple[Collection, Grids, list[tuple[str, list[Any]]], str | None]: ...
def audit(
    puzzles: Collection, solutions: Grids | None, against: Collection | None, settings: Settings
) -> dict[str, Any]: ...
def grade(
    puzzles: Collection,
    answers: tuple[Grids, Array] | tuple[list[str], list[list[Any]], bool] | tuple[str, list[Any]],
    solutions: Grids | None,
    groups: tuple[list[list[str]], int],
    settings: Settings,
) -> tuple[dict[str, Any], list[Failure]]: ...
def read(
    read: Callable[[int], bytes],
    name: str,
    layout: Layout,
    request: dict[str, Any],
) -> dict[str, Any]: ...
def file_format(name: str | PathLike[str], given: str | None) -> tuple[str, bool]: ...
def render(
    puzzles: Collection,
    solutions: Grids | None,
    columns: list[tuple[str, list[Any]]],
    format: tuple[str, bool],
    booklet: tuple[str | None, int | None],
    settings: Settings,
) -> tuple[bytes, list[str]]: ...
def replace_file(path: str | PathLike[str], bytes: bytes) -> bool: ...
def datasets() -> list[tuple[str, str, bytes]]: ...
def strategies() -> list[str]: ...
def bench_defaults() -> tuple[int, int, float | None]: ...
def default_strategies(limit: int) -> list[str]: ...
def bench(
    datasets: list[tuple[str, Collection, Grids | None]],
    entrants: Sequence[object],
    plan: dict[str, Any],
    raise_in_thread: object,
) -> Results: ...
