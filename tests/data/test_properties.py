"""Seeded random files: the reader gives the right dataset, or a DataError."""

import csv
import io
import random
from dataclasses import replace

import numpy as np
import pytest

from playground.data import (
    SAMPLE_CSV,
    Choices,
    DataError,
    Interpretation,
    build,
    encode,
    read_table,
    suggest,
)

SEEDS = range(10)
FILES_PER_SEED = 30
FEWEST_BUILT = {"odd_grid": 1, "damaged_sample": 3}  # so that refusing everything does not pass
ODD_CELLS = [
    "", " ", "0", "1", "1", "2", "-1", "1,5", "1.234", "1,234", "1e308", "1e-320", "nan", "NA", "None", "Yes",
    "no", "Pass", "Total", "Average", "id", "y", "3 h", "45%", "2024-01-02", '"', '"a\nb"', "é", "\u200b",
    "#", "-", "²", "٣", "(h)", "=1+1", ".", "\x1b[0m", "\x0c", "x:",
]  # fmt: skip


def saved_somehow(rng):
    """A random class list in a random style, with the X and y that it holds."""
    count = rng.choice([4, 6, 12, 40, 300])
    y = [0, 1, 0, 1] + [rng.randrange(2) for _ in range(count - 4)]
    X = [[rng.randrange(1, 1000) / 100, rng.randrange(-300_000, 900_000) / 10] for _ in y]
    labels = rng.choice([("0", "1"), ("Fail", "Pass"), ("no", "yes"), ("FALSE", "TRUE")])
    marks = rng.choice([{}, str.maketrans(".,", ",.")])
    money = rng.choice(["{:.1f}", "{:,.1f}", "{:,.2f} €"])
    rows = [["Student", "hours", "income", "passed"]]
    for at, ((hours, income), label) in enumerate(zip(X, y, strict=True)):
        numbers = [f"{hours:.2f}".translate(marks), money.format(income).translate(marks)]
        spell = rng.choice([str, str, str.upper, " {} ".format])
        rows.append([f"Lee, Ann {at}", *numbers, spell(labels[label])])
    if rng.random() < 0.3:
        rows.append(["Total", *(f"{total:.2f}".translate(marks) for total in np.sum(X, axis=0)), ""])
    if rng.random() < 0.3:
        rows.insert(1, ["", "h", "(EUR)", ""])
    order = rng.sample(range(4), 4)
    rows = [[row[at] for at in order] for row in rows]
    for _ in range(rng.randrange(3)):
        rows.insert(rng.randrange(1, len(rows)), rng.choice([[], [""] * 4]))
    rows[:0] = rng.choice([[], [["Class list"]], [["Class list", "", "", ""], []], [["Year", "2024"], []]])

    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n", "\r"])
    csv.writer(file, delimiter=rng.choice(",;\t|"), quoting=quoting, lineterminator=ending).writerows(rows)
    return file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), X, y


def with_likely_answers(table, choices, most=4):
    try:
        return choices, build(table, choices)
    except DataError as error:
        if not (error.answers and most):
            raise
        return with_likely_answers(table, replace(choices, **error.answers[0].changes), most - 1)


def odd_grid(rng):
    pools = [rng.sample(ODD_CELLS, rng.randint(1, 4)) for _ in range(rng.randint(1, 4))]
    separator = rng.choice(",;\t ")
    return "\n".join(separator.join(map(rng.choice, pools)) for _ in range(rng.randint(1, 16)))


def damaged_sample(rng):
    content = bytearray(SAMPLE_CSV.encode())
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(content))
        content[at : at + rng.randrange(6)] = rng.choice(
            [rng.randbytes(1), rng.choice(ODD_CELLS).encode(), b","]
        )
    return bytes(content)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_style_of_saving_gives_the_same_dataset(seed):
    rng = random.Random(seed)
    for _ in range(FILES_PER_SEED):
        content, X, y = saved_somehow(rng)
        dataset = build(read_table(content))
        assert sorted(dataset.feature_names) == ["hours", "income"], content[:300]
        assert dataset.X[:, np.argsort(dataset.feature_names)].tolist() == X, content[:300]
        assert dataset.y.tolist() == y, content[:300]


@pytest.mark.parametrize("make", [odd_grid, damaged_sample])
@pytest.mark.parametrize("seed", SEEDS)
def test_anything_gives_a_sound_dataset_or_a_data_error(make, seed):
    rng, built = random.Random(seed), 0
    for _ in range(3 * FILES_PER_SEED):
        try:
            table = read_table(make(rng))
        except DataError:
            continue
        if rng.random() < 0.2:
            table = table.without(table.lines[: rng.randint(0, len(table.lines))].tolist(), "deleted")
        names = list(table.columns)
        wishes = Choices(
            target=rng.choice([None, rng.choice(names)]),
            features=rng.choice([None, tuple(rng.choices(names, k=2))]),
            cuts=rng.choice([None, None, (1.0,)]),
            categories=rng.choice([None, (rng.choice(names),)]),
        )
        choices = suggest(table, wishes)
        assert len(Interpretation(table, wishes).columns) == len(names)
        try:
            choices, dataset = with_likely_answers(table, rng.choice([choices, wishes]))
        except DataError:
            continue
        built += 1
        assert dataset.X.shape == (len(dataset.y), len(dataset.feature_names))
        assert np.isfinite(dataset.X).all()
        assert np.ptp(dataset.X, axis=0).all()
        assert set(dataset.y) == set(range(len(dataset.class_names))) != {0}
        assert set(dataset.class_names) <= set(Interpretation(table, choices).class_names)
        assert len(set(dataset.ids)) + len(dataset.dropped) == len(table.lines) + len(table.dropped)
        assert encode(dataset, table, choices.decimal).X.shape == (len(table.lines), dataset.X.shape[1])
    assert built >= FEWEST_BUILT[make.__name__]
