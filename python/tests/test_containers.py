"""Containers as their own libraries write them, and Parquet as they read it."""

import zipfile
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import nonet
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

DATA = nonet.generate(12, seed=3)
TEXTS, SOLUTIONS = list(DATA), nonet.solve(list(DATA))


def assert_read(name, command, **keywords):
    puzzles = nonet.read(name, **keywords)
    assert list(puzzles) == TEXTS and np.array_equal(puzzles.solutions, DATA.solutions)
    assert (
        command("solve", name, *(f"--{key}={value}" for key, value in keywords.items())).split() == SOLUTIONS
    )
    return puzzles


@pytest.mark.parametrize("compression", ["none", "snappy", "gzip", "zstd", "lz4"])
@pytest.mark.parametrize("puzzles", [TEXTS, DATA.grids.reshape(12, 81).tolist(), DATA.grids.tolist()])
def test_parquet(command, compression, puzzles):
    table = pa.table({"rating": [1.5, None] * 6, "question": puzzles, "answer": SOLUTIONS})
    pq.write_table(table, "train.parquet", compression=compression, row_group_size=5)
    assert assert_read("train.parquet", command).columns["rating"][0] in ("1.5", 1.5)


def test_written_parquet_keeps_the_types_of_its_columns(command):
    columns = {"id": list(range(12)), "code": ["007"] * 12, "score": [0.5, None] * 6, "puzzle": TEXTS}
    pl.DataFrame(columns).write_parquet("in.parquet")
    command("convert", "in.parquet", "-o", "out.parquet")
    assert pq.read_table("out.parquet").to_pydict() == columns
    nonet.write("own.parquet", DATA)
    assert pl.read_parquet("own.parquet").to_dict(as_series=False) == {"puzzle": TEXTS, "solution": SOLUTIONS}


def test_times_decimals_and_narrow_numbers_keep_their_types(command):
    moments = [datetime(2024, 2, 29, 23, 59, 58, 5000), datetime(1969, 12, 31, 1, 2, 3), None]
    table = pa.table(
        {
            "puzzle": TEXTS[:3],
            "utc": pa.array(moments, pa.timestamp("ms", "UTC")),
            "local": pa.array(moments, pa.timestamp("ns")),
            "day": [date(2000, 3, 1), date(1, 1, 1), date(9999, 12, 31)],
            "time": [time(1, 2, 3, 4), time(0), None],
            "cost": pa.array([Decimal("-0.05"), Decimal("12345678901234567890.10"), 0], pa.decimal128(30, 2)),
            "small": pa.array([[-128], [], [127, None]], pa.list_(pa.int8())),
            "large": pa.array([2**64 - 1, 0, None], pa.uint64()),
            "share": pa.array([0.1, 1e-9, None], pa.float32()),
            "loss": [float("inf"), -float("inf"), 0.5],
            "text": ["2024-02-29"] * 3,
        }
    )
    pq.write_table(table, "in.parquet")
    command("convert", "in.parquet", "-o", "out.parquet")
    assert pq.read_table("out.parquet").equals(pq.read_table("in.parquet"))
    row = command("convert", "in.parquet", "--format=csv").splitlines()[1]
    assert ",2024-02-29T23:59:58.005Z,2024-02-29T23:59:58.005000000,2000-03-01,01:02:03.000004,-0.05," in row


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_npz(command, save):
    save("data.npz", y=DATA.solutions, x=DATA.grids, rating=np.arange(12))
    assert_read("data.npz", command)


def test_xlsx(command):
    pd.DataFrame({"quizzes": TEXTS, "solutions": SOLUTIONS}).to_excel("book.xlsx")
    assert_read("book.xlsx", command)


def test_zip(command):
    nonet.write("test.csv", DATA)
    with zipfile.ZipFile("data.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data/README.md", "# Puzzles\n\nSome puzzles to test with.\n")
        archive.write("test.csv", "data/test.csv")
    assert_read("data.zip", command)
    with zipfile.ZipFile("data.zip", "a") as archive:
        archive.writestr("data/train.txt", TEXTS[0])
    assert len(nonet.read("data.zip")) == 13
    assert_read("data.zip", command, member="test.csv")
    Path("cut.zip").write_bytes(Path("data.zip").read_bytes()[:-30])
    with pytest.raises(ValueError, match="zip"):
        nonet.read("cut.zip")


@pytest.mark.parametrize("name", ["out.json", "out.parquet"])
def test_lists_and_dicts_in_columns_are_written_whole(name):
    columns = {"odds": [np.arange(2000), [0.5, float("nan")]], "about": [{"by": "é"}, {"tags": ["a"]}]}
    nonet.write(name, TEXTS[:2], columns=columns)
    assert nonet.read(name).columns == {**columns, "odds": [list(range(2000)), [0.5, None]]}
