"""Tables of numbers that may be of any size."""

from typing import Literal

import pandas as pd
import streamlit as st

MOST_ROWS_IN_SIGHT = 25
ROW_PIXELS = 35
MOST_STYLED_CELLS = 30_000  # pandas formats them one by one
MOST_DIGITS = 8  # of a probability
LARGEST_IN_A_CELL = 2**53  # Streamlit flags any number beyond this as faulty


def written_chance(p: float, digits: int = 4) -> str:
    """A model is never certain, so its probability is never rounded to 0 or 1."""
    texts = (f"{p:.{places}g}" for places in range(digits, MOST_DIGITS + 1))
    bound = f"> {1 - 10**-MOST_DIGITS}" if p > 0.5 else "< 1e-300"
    return next((text for text in texts if text not in ("0", "1")), bound)


def show_predictions(table: pd.DataFrame, width: Literal["stretch", "content"] = "stretch") -> None:
    """Its probabilities are the columns of floats whose names start with “P(”."""
    names = [name for name in table.select_dtypes("float") if str(name).startswith("P(")]
    shown = table.head(MOST_STYLED_CELLS // len(table.columns))
    styled = shown.style.format(dict.fromkeys(names, written_chance), na_rep="")  # type: ignore[arg-type]
    st.dataframe(styled, width=width, hide_index=True, placeholder="")


def show_numbers(table: pd.DataFrame, digits: int) -> None:
    """Streamlit's own formats would write 1e-30 with thirty zeros."""
    spec, numeric = f"{{:.{digits}g}}", table.select_dtypes("float")
    huge = {
        str(name): column.map(spec.format, na_action="ignore")
        for name, column in numeric.items()
        if (column.abs() > LARGEST_IN_A_CELL).any()
    }
    formats = {name: spec for name in numeric if name not in huge}
    st.dataframe(
        table.assign(**huge).style.format(formats, na_rep=""),  # type: ignore[arg-type]
        height="content" if len(table) <= MOST_ROWS_IN_SIGHT else MOST_ROWS_IN_SIGHT * ROW_PIXELS,
        hide_index=True,
        column_config={name: st.column_config.TextColumn(alignment="right") for name in huge},
        placeholder="",
    )
