import codecs
import csv
import io

import numpy as np
import pandas as pd
import pytest

from playground.data import read_table
from playground.export.tables import spreadsheet_csv


def cells(frame):
    return list(csv.reader(io.StringIO(spreadsheet_csv(frame).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1+1", "\t1"])
@pytest.mark.parametrize("dtype", ["str", "object", "category"])
def test_formulas_stay_text_in_cells_and_headers(text, dtype):
    assert cells(pd.DataFrame({text: pd.Series([text], dtype=dtype)})) == [["'" + text], ["'" + text]]


@pytest.mark.parametrize("gap", [";", "\t", "\n"])
def test_text_stays_text_when_it_is_split_elsewhere(gap):
    assert cells(pd.DataFrame({"a": [f"x{gap}=1+1{gap}"]}))[1] == [f"x{gap}'=1+1{gap}"]


def test_numbers_stay_numbers_and_gaps_stay_empty():
    frame = pd.DataFrame({"w": [-0.1 - 0.2, np.nan], "typed": ["-1.5e-3", None], "mixed": [-2, "a=b"]})
    assert cells(frame)[1:] == [["-0.30000000000000004", "-1.5e-3", "-2"], ["", "", "a=b"]]


def test_accents_and_repeated_names_survive():
    frame = pd.DataFrame([["Zoë", 'a, "b"']], columns=["Größe", "Größe"], index=[7])
    assert spreadsheet_csv(frame).startswith(codecs.BOM_UTF8)
    assert cells(frame) == [["Größe", "Größe"], ["Zoë", 'a, "b"']]


def test_a_tables_own_cells_can_be_saved():
    assert cells(read_table("=x,y\n-1,=A1\n2,b\n").cells) == [["'=x", "y"], ["-1", "'=A1"], ["2", "b"]]
