"""Tables as CSV files that a spreadsheet opens rightly and safely."""

import codecs
import io
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from playground.data.arrow import Texts, pa, pa_csv, pc

# A spreadsheet runs a cell that starts with one of these, unless all of it is a number.
FORMULA = r"^([\s\pZ]*[=+\-@＝＋－＠]|[\t\r])"
NUMBER = r"^[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?%?$"
# Where semicolons or tabs divide cells, a spreadsheet ignores our quotation marks and starts cells there too.
INNER_FORMULA = r'([;\t\r\n])([\s\pZ"]*[=+\-@＝＋－＠])'
ROWS_AT_ONCE = 20_000  # so that a large table is never copied whole


def append_column(frame: pd.DataFrame, name: str, values: NDArray[Any] | str | int) -> None:
    """Even if one of the user's own columns has that name."""
    frame.insert(len(frame.columns), name, values, allow_duplicates=True)


def spreadsheet_csv(frame: pd.DataFrame) -> bytes:
    """The frame without its index. Text that would run as a formula gets an apostrophe in front."""
    names = _harmless(pa.array([str(name) for name in frame.columns], pa.large_string())).to_pylist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    for first in range(0, max(len(frame), 1), ROWS_AT_ONCE):
        columns = [_cells(column) for _, column in frame.iloc[first : first + ROWS_AT_ONCE].items()]
        pa_csv.write_csv(pa.table(columns, names), file, pa_csv.WriteOptions(include_header=not first))
    return file.getvalue()


def _cells(column: "pd.Series[str]") -> object:
    if pd.api.types.is_numeric_dtype(column):
        return pa.array(column)
    return _harmless(pa.array(column.astype("str")))


def _harmless(texts: Texts) -> Texts:
    while pc.any(pc.match_substring_regex(texts, INNER_FORMULA)).as_py():  # again, for runs of tabs
        texts = pc.replace_substring_regex(texts, INNER_FORMULA, r"\1'\2")
    runs = pc.match_substring_regex(texts, FORMULA)
    if not pc.any(runs).as_py():
        return texts
    runs = pc.and_not(runs, pc.match_substring_regex(texts, NUMBER))
    return pc.if_else(runs, pc.utf8_replace_slice(texts, 0, 0, "'"), texts)
