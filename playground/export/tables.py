"""Tables as CSV files that a spreadsheet opens rightly and safely."""

import pandas as pd

# A spreadsheet runs a cell that starts with one of these, unless all of it is a number.
FORMULA = r"(?:\s*[=+\-@＝＋－＠]|[\t\r])"
NUMBER = r"[+-]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][+-]?\d+)?%?"


def spreadsheet_csv(frame: pd.DataFrame) -> bytes:
    """The frame without its index. Text that would run as a formula gets an apostrophe in front."""
    safe = pd.DataFrame({at: _as_text(column).array for at, (_, column) in enumerate(frame.items())})
    names = _as_text(pd.Series([str(name) for name in frame.columns], dtype="str")).tolist()
    text = safe.to_csv(index=False, header=names, lineterminator="\r\n")
    return text.encode("utf-8-sig", errors="replace")  # without the byte-order mark, Excel garbles accents


def _as_text(column: "pd.Series[str]") -> "pd.Series[str]":
    if pd.api.types.is_numeric_dtype(column):
        return column
    text = column.astype("str")
    runs = text.str.match(FORMULA, na=False) & ~text.str.fullmatch(NUMBER, na=False)
    return text.mask(runs, "'" + text)
