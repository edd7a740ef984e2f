"""Grading a model's answers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from html import escape
from math import isqrt
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_array, as_json
from ._errors import warn_of
from ._forms import Form
from ._frames import as_lists, is_frame
from ._keywords import Layout
from ._puzzles import Puzzles, PuzzlesForm, column_of, form_of, labels_of
from ._table import Row, as_html, as_text

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False, eq=False)
class Grades:
    """What `grade` made of each answer. It shows as a table of the summary."""

    status: NDArray[np.str_]
    """"correct", "wrong" or "missing"; or else what is wrong with the puzzle, which is then not graded."""
    blanks_right: NDArray[np.float64]
    """The share of the blanks that each answer fills rightly: 0 if it changes a given, NaN if unknown."""
    fault: list[str | None]
    """Why each answer is wrong or missing."""
    summary: list[Row]
    """The totals for each group, and last for "all", with the columns of `nonet grade --summary`."""
    column: str | None
    """The column that was taken for the replies, if they came in a table."""
    index: NDArray[np.intp]
    """The place of each answer's puzzle. It repeats where a puzzle has a list of replies."""

    @property
    def accuracy(self) -> float:
        """The share of the graded puzzles whose answer is correct, or NaN if there are none."""
        accuracy = self.summary[-1]["accuracy"]
        return float("nan" if accuracy is None else accuracy)

    def __repr__(self) -> str:
        taken = "" if self.column is None else f"Graded the column {self.column!r}.\n"
        return taken + as_text(self.summary)

    def _repr_html_(self) -> str:
        taken = "" if self.column is None else f"<p>Graded the column {escape(repr(self.column))}.</p>"
        return taken + as_html(self.summary)


def grade(
    puzzles: Any,
    answers: Any = None,
    solutions: Any = None,
    *,
    by: str | Iterable[Any] | None = None,
    bins: int = _native.BINS,
    strategy: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    **layout: Unpack[Layout],
) -> Grades:
    """Grades an answer for each puzzle by the rules alone, so that any valid solution is correct.

    The answers are an array, or a list of grids, replies or chat messages. Only a reply's final answer
    counts: not its thinking, its drafts or its checks. A puzzle may have a list of replies, and
    each of them gets a grade.

    They may also be a table: a data frame, a list of dicts or, by default, the puzzles' own columns. Its
    column of replies is graded, and never the stored solutions; if two columns fit, it is a `ValueError`.

    `by` splits the summary by a value for each puzzle, such as its rating. More different numbers
    than `bins` make that many ranges, and 0 is no limit. If the puzzles have columns, `answers` and `by` may
    each name one, and `by="model,level"` makes a group of each pair. `solutions` only spare a search, in
    scoring the blanks of a wrong answer.

    >>> replies = ["It is 1234 3412 2341 4123.", "1234341223414133", "I cannot solve this"]
    >>> grades = nonet.grade("12.43..22.4141.3", replies)
    >>> grades.status.tolist(), grades.blanks_right.tolist()
    (['correct', 'wrong', 'missing'], [1.0, 0.8, 0.0])
    """
    form = form_of(puzzles, layout)
    known, is_single = form.solutions(solutions), form.is_single
    if is_single:
        answers = _answers_to_one(answers, isqrt(form.width))
        copies = np.zeros(len(answers), np.uintp)
        form = PuzzlesForm(Puzzles._of(form.collection.take(copies), None, {}))
        known = None if known is None else known[copies]
    if answers is None and isinstance(form, PuzzlesForm):
        given = _table(form.given.columns, len(form), has_puzzles=True)
    else:
        given = _native_answers(form, column_of(form, answers), answers if isinstance(answers, str) else "")
    labels = _label_columns(form, by)
    names = [["" if label is None else str(label) for label in column] for column in labels]
    settings = _native.Settings(strategy, threads, timeout)
    grades, failures = _native.grade(form.collection, given, known, (names, bins), settings)
    warn_of(failures, len(grades["index"]), "cannot be graded")
    # A group of one number keeps that number's type.
    numbers = [
        {name: label for name, label in zip(*column, strict=True) if not isinstance(label, str)}
        for column in zip(names, labels, strict=True)
    ]
    summary = [{"group": _group(parts, numbers), **dict(totals)} for parts, totals in grades["totals"]]
    fault: list[str | None] = [None] * len(grades["index"])
    for index, cause in grades["faults"]:
        fault[index] = cause
    status = np.array(grades["words"], str).take(grades["status"])
    places = np.zeros(len(status), np.intp) if is_single else grades["index"].astype(np.intp)
    return Grades(status, grades["blanks_right"], fault, summary, grades["column"], places)


def _label_columns(form: Form, by: str | Iterable[Any] | None) -> list[list[Any]]:
    is_one_column = not isinstance(by, str) or (isinstance(form, PuzzlesForm) and by in form.given.columns)
    columns = [by] if is_one_column else str(by).split(",")
    return [] if by is None else [labels_of(form, column) for column in columns]


def _group(names: list[str], numbers: list[dict[str, Any]]) -> Any:
    """A group's label, or a tuple of them if there are several columns. The last row has no name."""
    labels = tuple(known.get(name, name) for name, known in zip(names, numbers, strict=False))
    return labels[0] if len(labels) == 1 else labels or "all"


def _answers_to_one(answers: Any, side: int) -> Any:
    """The answers to a lone puzzle as a batch, whether there is one or are many."""
    if is_frame(answers):
        return answers
    if isinstance(answers, (str, bytes, Mapping)) or not isinstance(answers, Iterable):
        return [answers]
    items = _items(answers)
    is_chat = any(isinstance(item, Mapping) and item.get("role") == "user" for item in items)
    return [items] if is_chat or _are_parts(items, side) else items


def _are_parts(items: Any, side: int) -> bool:
    """Whether the items are the cells or the rows of one grid, and not answers of their own."""

    def is_part(text: str) -> bool:
        return text == text.upper() and 0 < sum(map(str.isalnum, text)) <= max(side**2 // 2, 1)

    return len(items) > 0 and all(is_part(_text(item)) for item in items)


def _native_answers(form: Form, answers: Any, name: str) -> Any:
    """The answers as `_native.grade` takes them: cells, replies, or a table to find the replies in."""
    if is_frame(answers) and answers.shape[1] != form.width:
        return _table(as_lists(answers), len(form))
    if isinstance(answers, Mapping):
        return _table(answers, len(form))
    if isinstance(answers, Set) or not isinstance(answers, Iterable):
        raise TypeError("answers must be a list, an array or a table, with one for each puzzle")
    items = _items(answers)
    if isinstance(items, list) and set(map(type, items)) == {str}:
        return name, _replies(items, len(form))
    if not isinstance(items, list) or all(_is_grid(item) for item in items):
        return form.companions(items, "answers")
    if any(isinstance(item, Mapping) and "role" not in item for item in items):
        rows = [item if isinstance(item, Mapping) else {} for item in items]
        keys = {key: None for row in rows for key in row}
        return _table({key: [row.get(key) for row in rows] for key in keys}, len(form))
    return name, _replies(items, len(form))


def _table(columns: Mapping[Any, Any], count: int, has_puzzles: bool = False) -> Any:
    if not all(isinstance(one, Iterable) and not isinstance(one, str) for one in columns.values()):
        raise TypeError("a dict of answers must hold columns, each with a value for each puzzle")
    return [str(name) for name in columns], [_replies(one, count) for one in columns.values()], has_puzzles


def _replies(answers: Iterable[Any], count: int) -> list[Any]:
    replies = [answer if type(answer) is str else _reply(answer) for answer in answers]
    if len(replies) != count:
        raise ValueError(f"there are {len(replies)} answers for {count} puzzles")
    return replies


def _reply(answer: Any) -> Any:
    """A list stays one, since it may be several replies. Anything else becomes text."""
    answer = as_array(answer).tolist() if hasattr(answer, "__array__") else answer
    return answer if isinstance(answer, (list, tuple)) else _text(answer)


def _text(answer: Any) -> str:
    """A reply as text, and anything else as JSON."""
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    # NaN and pandas' NA stand for no answer.
    if answer is None or (not hasattr(answer, "__len__") and str(answer) in ("nan", "<NA>")):
        return ""
    return answer if isinstance(answer, str) else as_json(answer)


def _items(answers: Any) -> Any:
    """An array of numbers as it is, and anything else as a list."""
    if not hasattr(answers, "shape"):
        return list(answers)
    array = as_array(answers)
    return array if array.dtype.kind in "iufb" else array.tolist()


def _is_grid(answer: Any) -> bool:
    """Whether it is an array of numbers, or lists that make one."""
    is_listed = isinstance(answer, (list, tuple)) or hasattr(answer, "__array__")
    return is_listed and as_array(answer).dtype.kind in "iufb"
