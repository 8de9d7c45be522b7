"""The built-in data sets, each with settings under which it trains well."""

import csv
import gzip
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files

import numpy as np

from playground.data.dataset import Dataset, Feature
from playground.data.generator import Recipe, generate


@dataclass(frozen=True)
class Example:
    title: str
    question: str
    make: Callable[[], Dataset]
    settings: Mapping[str, object]
    for_curves: Mapping[str, object] = field(default_factory=dict)  # these come with the first curved term


def one_feature(
    groups: Mapping[str, list[float]],
    note: str,
    feature: str = "hours studied",
    target: str = "result",
    row_name: str = "student",
) -> Dataset:
    """A data set from each class's values, with its rows in ascending order."""
    x = np.concatenate(list(groups.values()), dtype=float)
    y = np.repeat(np.arange(len(groups)), [len(values) for values in groups.values()])
    order = np.argsort(x, kind="stable")
    return Dataset(
        X=x[order, None],
        y=y[order],
        feature_names=[feature],
        class_names=list(groups),
        target_name=target,
        features=(Feature(feature),),
        notes=(note,),
        row_name=row_name,
    )


def with_features(dataset: Dataset, positions: Sequence[int]) -> Dataset:
    """With only some of its source features."""
    owners = np.repeat(
        np.arange(len(dataset.features)), [max(len(each.levels) - 1, 1) for each in dataset.features]
    )
    columns = [column for position in positions for column in np.flatnonzero(owners == position).tolist()]
    names = [dataset.feature_names[column] for column in columns]
    features = tuple(dataset.features[position] for position in positions)
    return replace(dataset, X=dataset.X[:, columns], feature_names=names, features=features, truth=None)


def twenty_students() -> Dataset:
    failed = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5]
    passed = [1.75, 2.25, 2.75, 3.25, 4, 4.25, 4.5, 4.75, 5, 5.5]
    return one_feature({"Fail": failed, "Pass": passed}, "From Wikipedia's article “Logistic regression”.")


def six_students() -> Dataset:
    return one_feature({"Fail": [1, 2, 3], "Pass": [4, 5, 6]}, "Six made-up students, perfectly separable.")


def three_grades() -> Dataset:
    return generate(Recipe(students=60, overlap=0.7, balance=0.67, grades=True, data_seed=3))


def rare_prizes() -> Dataset:
    students = generate(Recipe(students=600, overlap=0.7, balance=0.08, data_seed=5))
    return replace(students, class_names=["No prize", "Prize"])


def challenger() -> Dataset:
    intact: list[float] = [66, 67, 67, 67, 68, 69, 70, 70, 72, 73, 75, 76, 76, 78, 79, 81]
    return one_feature(
        {"No damage": intact, "Damage": [53, 57, 58, 63, 70, 70, 75]},
        "Shuttle launches before Challenger's, from Dalal, Fowlkes and Hoadley (1989).",
        feature="temperature (°F)",
        target="O-rings",
        row_name="launch",
    )


def berkeley() -> Dataset:
    # By department: women rejected and admitted, then men.
    counts = [
        [19, 89, 313, 512],
        [8, 17, 207, 353],
        [391, 202, 205, 120],
        [244, 131, 279, 138],
        [299, 94, 138, 53],
        [317, 24, 351, 22],
    ]
    department, male, admitted = np.indices((6, 2, 2)).reshape(3, -1)
    return Dataset(
        X=np.column_stack([male, np.eye(6)[department, 1:]]),
        y=admitted,
        feature_names=["gender=Male", *(f"department={letter}" for letter in "BCDEF")],
        class_names=["Rejected", "Admitted"],
        target_name="decision",
        features=(Feature("gender", ("Female", "Male")), Feature("department", tuple("ABCDEF"))),
        notes=(
            "Applications to Berkeley's six largest departments in 1973, from Bickel, Hammel and O'Connell "
            "(1975).",
        ),
        counts=np.ravel(counts),
    )


def iris() -> Dataset:
    packed = (files("plotly") / "package_data" / "datasets" / "iris.csv.gz").read_bytes()
    header, *rows = csv.reader(gzip.decompress(packed).decode().splitlines())
    names = [column.replace("_", " ") for column in header[:4]]
    species, y = np.unique([row[4] for row in rows], return_inverse=True)
    return Dataset(
        X=np.array([row[:4] for row in rows], dtype=float, order="F"),  # links rely on its rounding
        y=y,
        feature_names=names,
        class_names=species.tolist(),
        target_name="species",
        features=tuple(map(Feature, names)),
        notes=("Anderson's iris measurements in cm, published by Fisher (1936), as plotly ships them.",),
        row_name="flower",
    )


STANDARDISED = {"standardize": True}  # raw hours suit a line, but their powers stall descent

# Links name these keys, so a key and its data never change.
EXAMPLES = {
    "twenty": Example(
        "Twenty students",
        "Do hours studied predict a Pass?",
        twenty_students,
        {"rate": 0.5, "standardize": False},
        for_curves=STANDARDISED,
    ),
    "six": Example(
        "Six students",
        "How many hours does a Pass take?",
        six_students,
        {"rate": 0.1, "standardize": False, "batch": 1},
        for_curves=STANDARDISED,
    ),
    "grades": Example(
        "Three grades (generated)", "Which grade do the hours studied earn?", three_grades, {"rate": 0.5}
    ),
    "rare": Example(
        "A rare class (generated)", "Do hours studied predict a prize?", rare_prizes, {"rate": 2.0}
    ),
    "challenger": Example(
        "Challenger O-rings", "Does a cold launch damage the O-rings?", challenger, {"rate": 0.2}
    ),
    # One species is separable from the rest, so only a penalty gives iris an optimum.
    "iris": Example("Iris flowers", "Which species of iris is this?", iris, {"rate": 0.5, "l2": 0.01}),
    "berkeley": Example(
        "Berkeley admissions", "Were men likelier to be admitted?", berkeley, {"rate": 2.0, "explained": 0}
    ),
}
