"""Reading and writing files, and the embedded datasets."""

from __future__ import annotations

import gzip
import io
import os
from collections.abc import Iterable, Mapping
from typing import IO, TYPE_CHECKING, Any

from . import _native
from ._errors import UnreadableError, warn, warn_of
from ._forms import Form
from ._frames import is_frame
from ._keywords import Layout, native_layout
from ._puzzles import FrameForm, Puzzles, columns_of, form_of, read_contents

if TYPE_CHECKING:
    from typing_extensions import Unpack

File = str | os.PathLike[str] | IO[Any]

_WITH_COLUMNS = ("csv", "tsv", "json", "parquet", "fpuzzles", "sudokupad")


def read(
    file: File | Any,
    *,
    format: str | None = None,
    column: str | int | None = None,
    member: str | None = None,
    symbols: str | None = None,
    **layout: Unpack[Layout],
) -> Puzzles:
    """The puzzles of a path, an open file or a data frame, in any format that the command reads.

    The format is detected unless it is given. `column` picks the puzzles' column by name or by number from 1,
    `member` picks an archive's files, sheets or arrays, and `symbols` gives the alphabet, as in
    "0123456789ABCDEF". A damaged puzzle keeps its place, there is a warning, and `errors` says where and why.
    All the rows are held in memory.

    A puzzle that comes with something that may be a rule, such as prose or a drawing, is unreadable unless it
    has exactly one solution without that, or `ignore_unknown` is true.

    >>> import io
    >>> nonet.read(io.StringIO("id,puzzle,solution\\n7,12.43..22.4141.3,1234341223414123\\n"))
    <1 puzzles of 4x4, with solutions, id>
    """
    if isinstance(file, (str, os.PathLike)):
        with open(file, "rb") as opened:
            return read(opened, format=format, column=column, member=member, symbols=symbols, **layout)
    request: dict[str, Any] = {"column": None if column is None else str(column), "symbols": symbols}
    if is_frame(file):
        puzzles = FrameForm(file, native_layout(layout), **request).given
    elif hasattr(file, "read"):
        name = str(getattr(file, "name", "<input>"))
        source = io.BytesIO(file.read().encode(errors="replace")) if isinstance(file.read(0), str) else file
        contents = read_contents(source, name, native_layout(layout), format=format, member=member, **request)
        count = len(contents["puzzles"])
        columns = {key: values + [None] * (count - len(values)) for key, values in contents["columns"]}
        puzzles = Puzzles._of(contents["puzzles"], contents["solutions"], columns)
    else:
        raise TypeError(f"file must be a path, an open file or a data frame, not {type(file).__name__}")
    warn_of(puzzles._collection.failures(), len(puzzles), "are unreadable", "Puzzles.errors lists them all.")
    return puzzles


def write(
    file: File,
    puzzles: Any,
    solutions: Any = None,
    columns: Mapping[str, Iterable[Any]] | None = None,
    *,
    format: str | None = None,
    timeout: float | None = None,
    title: str | None = None,
    per_page: int | None = None,
    **layout: Unpack[Layout],
) -> None:
    """Writes puzzles to a path or an open file. A path is replaced only once the new file is whole.

    The format is "auto", "line", "numbers", "grid", "csv", "tsv", "json", "parquet", "satdoku", "npy", "svg",
    or "html" for a booklet. By default it follows the path's ending, or else is "auto": a line if that holds
    the whole puzzle, and otherwise JSON. A further ".gz" packs the file. Only csv, tsv, parquet and json,
    which is JSON Lines, hold every column. Losing a rule is an exception, or a warning if you name
    the format. An unreadable puzzle is an exception: `puzzles[puzzles.sizes > 0]` leaves those out.

    A drawing takes its captions from the columns "title", "name" or "id", and "author". A booklet has a
    `title`, and `per_page` puzzles a page, from 1 to 12. It shows the column "level", or else rates each
    puzzle. It allows `timeout` seconds, or 10, to solve and rate each one.

    "fpuzzles", "sudokupad" and "iss" write a link a line, which opens in f-puzzles, SudokuPad or Interactive
    Sudoku Solver. The first two hold the solution, and the columns "title", "author" and "ruleset". A puzzle
    with a rule that the program lacks is written as the word "unsupported", with a warning.

    >>> import sys
    >>> nonet.write(sys.stdout, ["12.43..22.4141.3"], columns={"id": [7]}, format="csv")
    puzzle,id
    12.43..22.4141.3,7
    """
    if not isinstance(file, (str, os.PathLike)) and not hasattr(file, "write"):
        raise TypeError(f"the first argument must be a path or an open file, not {type(file).__name__}")
    is_given = format is not None
    format, is_packed = _native.file_format(file if isinstance(file, (str, os.PathLike)) else "", format)
    if format != "html" and (title is not None or per_page is not None):
        raise ValueError("title and per_page are for a booklet, whose format is html")
    has_captions = format in ("svg", "html") and solutions is None
    if format not in _WITH_COLUMNS and not has_captions and (solutions is not None or columns is not None):
        raise ValueError(f"the {format} format has no room for solutions or columns; use csv or json")
    form = form_of(puzzles, layout)
    for index, _, cause in form.collection.failures():
        raise UnreadableError(f"the puzzle at index {index} cannot be written: {cause}")
    all_columns, rows = columns_of(form, columns), form.solutions(solutions)
    if rows is not None and (too_large := rows.max(axis=1) > form.collection.sides()).any():
        raise ValueError(f"the solution at index {too_large.argmax()} holds a number that is not a digit")
    if format == "npy" and not form.has_one_size:
        raise ValueError("an array holds one size, but these puzzles have several")
    named, settings = list(all_columns.items()), _native.Settings("auto", None, timeout)
    data, doubts = _native.render(
        form.collection, rows, named, (format, is_given), (title, per_page), settings
    )
    # Before anything is replaced, in case warnings are errors.
    for doubt in doubts:
        warn(doubt)
    if isinstance(file, (str, os.PathLike)):
        data = gzip.compress(data, 6, mtime=0) if is_packed else data
        if not _native.replace_file(file, data):
            with open(file, "ab") as stream:
                stream.write(data)
    elif isinstance(file, io.TextIOBase) or hasattr(file, "encoding"):
        if format in ("npy", "parquet"):
            raise TypeError(f"the {format} format needs a file that is open in binary mode")
        file.write(data.decode())
    else:
        file.write(data)


def datasets() -> dict[str, str]:
    """What each embedded dataset holds, by its name.

    >>> nonet.datasets()["minimal"]
    'random minimal 9x9'
    """
    return {name: description for name, description, _ in _native.datasets()}


def dataset(name: str) -> Puzzles:
    """An embedded dataset. It is the same in every release.

    >>> nonet.dataset("hard")
    <500 puzzles of 9x9>
    """
    for known, _, text in _native.datasets():
        if known == name:
            return read(io.BytesIO(text))
    raise ValueError(f"{name!r} is not a dataset; the datasets are {', '.join(datasets())}")


def is_named(source: Any) -> bool:
    """Whether it is a path or a dataset's name, and not a puzzle."""
    if isinstance(source, str):
        return os.path.isfile(source) or source in datasets()
    return isinstance(source, os.PathLike)


def named_form(source: Any, layout: Layout) -> Form:
    """Like `form_of`, and also takes a path or a dataset's name. A file comes before a dataset."""
    if isinstance(source, str) and not os.path.isfile(source) and source in datasets():
        return form_of(dataset(source), layout)
    if is_named(source):
        source = read(source, **layout)
    form = form_of(source, {} if isinstance(source, Puzzles) else layout)
    if isinstance(source, str) and form.collection.failures():
        names = ", ".join(datasets())
        raise ValueError(f"{source[:90]!r} is not a file, a puzzle, or one of the datasets {names}")
    return form
