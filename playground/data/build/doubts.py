"""Questions about cells that could mean two things."""

import re

import numpy as np

from ..dataset import Answer
from ..options import Choices
from ..read.column import Column
from ..read.labels import are_opposites, scale_of
from ..read.table import Table
from ..wording import fold, number_name, quote

CODE = re.compile(r"-[1789]|-?9+(\.9+)?|-?9+[78]|-?(77+|88+)")


def means(choices: Choices, column: Column, label: str, cells: dict[str, str]) -> Answer:
    added = tuple((column.name, *pair) for pair in cells.items())
    return Answer(label, {"meanings": (*(choices.meanings or ()), *added)})


def check_cells(table: Table, column: Column, choices: Choices, is_target: bool) -> None:
    if is_target and column.distinct == 1 and "" in column.spellings.to_pylist():
        label = column.labels.names[0]
        answer = means(choices, column, "Blank means no", {"": "0" if label == "1" else f"not {label}"})
        raise table.ask(column, column.cells.index("").as_py(), "Does that mean no?", "meanings", [answer])
    if column.kind == "number" and column.numbers.odd and not column.read_as:
        answers = [
            Answer("Drop such rows", {"numbers": (*(choices.numbers or ()), column.name)}),
            Answer("Read it as categories", {"categories": (*(choices.categories or ()), column.name)}),
        ]
        if all(cell[-1] in "+-−–" for cell in column.numbers.odd):  # marks such as 2-, or 3+ for "or more"
            answers.reverse()
        question = "That is not written like its other numbers, so how should it be read?"
        raise table.ask(column, int(column.odd.argmax()), question, "numbers", answers)
    if choices.missing is not None or column.read_as == "text":
        return
    for code in suspects(column, is_target):
        in_file = table.original.columns[column.name]
        if code.lower() not in column.real and (column is in_file or code in suspects(in_file, is_target)):
            found = column.meaning([(code, "\0")]).cells.index("\0").as_py()
            answers = [
                means(choices, column, f"{quote(code)} means missing", {code: ""}),
                means(choices, column, f"{quote(code)} is a real value", {code: code}),
            ]
            raise table.ask(column, max(found, 0), "Does that mean missing?", "missing", answers)


def suspects(column: Column, is_target: bool) -> list[str]:
    """Values that may be codes for a gap, or for NA among country codes, may not be."""
    if column.kind == "number":
        return _number_codes(column)
    if column.kind != "text" or column.distinct > 300:
        return []
    names = column.labels.names
    is_pair = len(names) == 2 and are_opposites(*names)
    are_codes = all(re.fullmatch("[A-Z]{2}", name) for name in names) and not is_pair
    if are_codes and "NA" in column.spellings.to_pylist() and "NA" not in names:
        return ["NA"]
    if is_target or not 2 < len(names) < 5 or scale_of(names) or "2" in names:
        return []
    pair = {name for name in names for other in names if are_opposites(name, other)}
    return [name for name in names if len(pair) == 2 and name not in pair and 1 < len(fold(name)) < 4]


def _number_codes(column: Column) -> list[str]:
    values = column.numbers.values
    if not any(CODE.fullmatch(number_name(float(end))) for end in (np.nanmin(values), np.nanmax(values))):
        return []
    distinct, uses = np.unique(values[~np.isnan(values)].astype(float), return_counts=True)
    ends = [*distinct[:3], *distinct[-3:]]
    codes = sorted({end for end in ends if CODE.fullmatch(number_name(end))}, key=abs)
    rest = distinct[~np.isin(distinct, codes)]
    if len(rest) < 2:
        return []
    found = []
    for code in codes:
        span = rest[-1] - rest[0]
        gap, repeats = max(code - rest[-1], rest[0] - code), uses[distinct == code][0] > 2
        is_scale = len(rest) == span + 1 and len(values) >= 3 * len(distinct)
        stands_out = gap > 3 * span / len(rest) and gap > span / 4 and repeats and abs(code) > 9
        is_sign = code < 0 <= rest[0] and (code < -1 or (repeats and span > 10))
        if gap > (2 if 9 < code < 100 else 1) * span or stands_out or is_sign or (is_scale and gap > 2):
            found.append(number_name(code))
        else:
            rest = np.union1d(rest, [code])  # ages of 97 and 98 lead up to 99
    return found[::-1]
