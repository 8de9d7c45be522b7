"""Tables of numbers that may be of any size."""

from typing import Literal

import pandas as pd
import streamlit as st

MOST_ROWS_IN_SIGHT = 25
ROW_PIXELS = 35
LARGEST_IN_A_CELL = 2**53  # Streamlit flags any number beyond this as faulty


def show_numbers(table: pd.DataFrame, digits: int, width: Literal["stretch", "content"] = "stretch") -> None:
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
        width=width,
        height="content" if len(table) <= MOST_ROWS_IN_SIGHT else MOST_ROWS_IN_SIGHT * ROW_PIXELS,
        hide_index=True,
        column_config={name: st.column_config.TextColumn(alignment="right") for name in huge},
        placeholder="",
    )
