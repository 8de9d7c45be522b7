"""Every setting, declared once: its name is its key in a link, and its control is drawn from here."""

import re
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

import numpy as np

from playground import engine
from playground.data import MAX_CLASSES, MAX_FEATURES, MAX_ROWS
from playground.data.edits import LARGEST_VALUE, MAX_EDITS, Edit
from playground.data.examples import EXAMPLES
from playground.data.generator import SHAPES, Recipe
from playground.study.terms import PATTERN

GENERATED, OWN, GIVEN = "generated", "own", "given"  # the last came with a link or a course
MAX_PINS = 3
SMALLEST_RATE = 1e-30
NONE = -2  # as a picture's second feature

ANY_NUMBER = (-LARGEST_VALUE, LARGEST_VALUE)
SEEDS = (0, 999_999)
PARAMETERS = (-1, MAX_CLASSES * (MAX_FEATURES + 1) - 1)

Default = TypeVar("Default")


@dataclass(frozen=True)
class Declaration:
    label: str
    bounds: tuple[float, float] | None = None  # of a number, or of each number of a tuple
    step: float = 1
    slider: bool = False
    help: str = ""
    words: tuple[str, ...] = ()  # the texts that it may be
    pattern: str = ""  # of each text of a tuple
    main: bool = False  # its control stays in sight while presenting


def setting(default: Default, *declared: Any, **more: Any) -> Default:
    return field(default=default, metadata={"declaration": Declaration(*declared, **more)})


@dataclass(frozen=True)
class Checked:
    """Settings come from links and browsers too, so none can be made that breaks its declaration."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name in DECLARED and not allows(DECLARED[name], value):
                raise ValueError(f"{name} cannot be {value!r}.")


@dataclass(frozen=True)
class Training(Checked):
    rate: float = setting(0.5, "Learning rate α", (SMALLEST_RATE, 1e6), main=True)
    epochs: int = setting(1000, "Epochs", (1, engine.MAX_EPOCHS), 100, main=True)
    batch: int = setting(0, "Rows in a batch", (0, MAX_ROWS))  # 0 is all of them
    shuffle: bool = setting(False, "Shuffle the rows each epoch")
    seed: int = setting(0, "Seed of shuffling and the random start", SEEDS)
    # Its numbers are parameters in the data's units.
    start: str | tuple[float, ...] = setting("zero", "Start", ANY_NUMBER, 0.1, words=("zero", "random"))
    l2: float = setting(
        0.0,
        "L2 penalty λ",
        (0.0, 1e6),
        0.01,
        help="Regularisation: it adds (λ/2)·‖w‖² to the mean loss, which keeps the weights small.",
        main=True,
    )
    standardize: bool = setting(
        True,
        "Standardise the features",
        help="Training sees each feature with mean 0 and standard deviation 1.",
    )
    balanced: bool = setting(
        False, "Balanced class weights", help="Each class counts equally in the loss, however few its rows."
    )
    optimizer: str = setting("descent", "Optimiser", words=engine.OPTIMIZERS)
    momentum: float = setting(
        0.9, "Momentum β", (0.0, 0.999), 0.05, help="The share of its velocity that each update keeps."
    )
    l1: float = setting(
        0.0,
        "L1 penalty λ₁",
        (0.0, 1e6),
        0.01,
        help="The lasso: it adds λ₁·Σ|w| to the mean loss, which sets some weights to exactly zero.",
    )
    degree: int = setting(
        1,
        "Polynomial degree",
        (1, 6),
        slider=True,
        help="Powers and products of the numeric inputs, which let the model bend.",
        main=True,
    )
    terms: tuple[str, ...] = setting((), "Single terms", pattern=PATTERN)
    centred: bool = setting(
        False,
        "Centre inputs before multiplying",
        help="The same curves can be drawn, but descent finds them far sooner.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.optimizer == "newton" and (self.batch or self.l1):
            raise ValueError("Newton's method needs all rows at once, and no L1 penalty.")

    @property
    def form(self) -> tuple[int, tuple[str, ...], bool]:
        """All that decides the model's columns."""
        return self.degree, self.terms, self.centred and "centred" not in self.unused

    @property
    def is_curved(self) -> bool:
        return self.degree > 1 or bool(self.terms)

    @property
    def aim(self) -> tuple[float, float, bool, bool]:
        """All that decides the objective of given columns."""
        return self.l2, self.l1, self.standardize and self.penalised, self.balanced

    @property
    def penalised(self) -> bool:
        return bool(self.l2 or self.l1)

    @property
    def class_weight(self) -> engine.ClassWeight:
        return "balanced" if self.balanced else None

    @property
    def unused(self) -> tuple[str, ...]:
        """The settings that make no difference to this run."""
        return (
            *["momentum"] * (self.optimizer != "momentum"),
            *["rate", "batch"] * (self.optimizer == "newton"),
            *["shuffle"] * (self.batch == 0),
            *["centred"] * (not self.is_curved),
        )

    @property
    def is_seeded(self) -> bool:
        return self.start == "random" or (self.shuffle and self.batch > 0)

    def suited_to(self, shape: tuple[int, int]) -> "Training":
        """As it really runs: a start that was set for a model of another shape gives way to zeros."""
        fits = isinstance(self.start, str) or len(self.start) == shape[0] * shape[1]
        return replace(
            self, **{name: getattr(Training, name) for name in (*self.unused, *["start"] * (not fits))}
        )

    def arguments(self, shape: tuple[int, int]) -> dict[str, Any]:
        """The keyword arguments of `engine.train`, for parameters of this shape."""
        start = self.suited_to(shape).start
        return {
            "learning_rate": self.rate,
            "epochs": self.epochs,
            "batch_size": self.batch or None,
            "shuffle": self.shuffle,
            "seed": self.seed,
            "start": start
            if isinstance(start, str)
            else engine.Model.from_parameters(np.reshape(start, shape)),
            "l2": self.l2,
            "l1": self.l1,
            "standardize": self.standardize,
            "optimizer": self.optimizer,
            "momentum": self.momentum,
            "class_weight": self.class_weight,
        }


@dataclass(frozen=True)
class Kept(Checked):
    """A model to compare with. Its terms count positions among its own features."""

    sources: tuple[str, ...]  # its features, as their columns are named
    degree: int = 1
    terms: tuple[str, ...] = ()
    centred: bool = False


@dataclass(frozen=True)
class GeneratorSettings(Checked):
    shape: str = setting(Recipe.shape, "Pattern", words=tuple(SHAPES))
    students: int = setting(Recipe.students, "Number of students", (10, 10_000), 10)
    overlap: float = setting(
        Recipe.overlap,
        "Overlap",
        (0.0, 3.0),
        0.1,
        slider=True,
        help="The noise. At 0, the true boundary divides the classes without error.",
    )
    balance: float = setting(Recipe.balance, "Share who pass", (0.05, 0.95), 0.05, slider=True)
    outliers: int = setting(
        Recipe.outliers,
        "Outliers",
        (0, 20),
        slider=True,
        help="Keen students who fail, and idle ones who come top.",
    )
    sleep: bool = setting(Recipe.sleep, "Add hours slept")
    grades: bool = setting(Recipe.grades, "Three grades")
    data_seed: int = setting(Recipe.data_seed, "Seed of the data", SEEDS)


@dataclass(frozen=True)
class LessonSettings(Checked):
    mine: bool = setting(False, "Use my data")
    w: float = setting(0.8, "Weight w", (-3.0, 3.0), 0.1, slider=True, main=True)
    b: float = setting(-1.2, "Bias b", (-10.0, 10.0), 0.1, slider=True, main=True)
    scores: tuple[float, ...] = setting((0.5, 2.1, 1.3), "Score", (-20.0, 20.0), 0.1, main=True)
    true_class: int = setting(1, "True class", (0, 2), main=True)
    class_size: int = setting(100, "Students in a class", (10, 400), 10, slider=True, main=True)


@dataclass(frozen=True)
class Settings(LessonSettings, GeneratorSettings, Training):
    data: str = setting("twenty", "Data", words=(*EXAMPLES, GENERATED, OWN, GIVEN), main=True)
    features: tuple[int, ...] = setting((), "Features", (0, MAX_FEATURES - 1))  # of built-in data; () is all
    edits: tuple[Edit, ...] = ()  # to built-in data; a file's are in its Upload
    split_after: int = setting(0, "", (0, MAX_EDITS))  # how many of the edits came before the hold-out's draw
    holdout: float = setting(
        0.0,
        "Share of rows held out",
        (0.0, 0.5),
        0.05,
        slider=True,
        help="These rows do not train, so they show how the model does on new data.",
    )
    split_seed: int = setting(0, "Seed of the hold-out", SEEDS)
    versus: int = setting(-1, "This class against the rest", (-1, MAX_CLASSES - 1))  # -1 is the last
    student: tuple[float, ...] = setting((), "Chosen row", ANY_NUMBER, 0.5)  # () is a typical one
    across: int = setting(-1, "Surface: across", PARAMETERS)  # here and below, -1 is a sensible pick
    up: int = setting(-1, "Surface: up", PARAMETERS)
    picture_across: int = setting(-1, "Picture: across", (-1, MAX_FEATURES - 1))
    picture_up: int = setting(-1, "Picture: up", (NONE, MAX_FEATURES - 1))
    reference: int = setting(0, "Reference class", (0, MAX_CLASSES - 1))
    along: int = setting(-1, "Plot against", (-1, MAX_FEATURES - 1), main=True)
    by: int = setting(-1, "A curve for each", (NONE, MAX_FEATURES - 1), main=True)
    explained: int = setting(-1, "Put into words", (-1, MAX_FEATURES - 1))
    # () suits the data.
    units: tuple[float, ...] = setting((), "Odds ratio per", (1 / LARGEST_VALUE, LARGEST_VALUE), 1.0)
    kept: Kept | None = None
    pins: tuple[Training, ...] = ()
    by_update: bool = setting(False, "Step by update", help="A frame for each update, with its rows marked.")
    threshold: float = setting(0.5, "Threshold", (0.0, 1.0), 0.01, slider=True)
    miss_cost: float = setting(1.0, "Cost of a miss", (0.0, 1e6), 1.0, main=True)
    alarm_cost: float = setting(1.0, "Cost of a false alarm", (0.0, 1e6), 1.0, main=True)
    use_last_epoch: bool = setting(
        False, "Use the run's last epoch", help="Otherwise the exact fit predicts, where there is one."
    )

    @property
    def training(self) -> Training:
        return Training(**self.values_of(Training))

    @property
    def recipe(self) -> Recipe:
        return Recipe(**self.values_of(Recipe))

    @property
    def steps_by_update(self) -> bool:
        return self.by_update and self.batch > 0

    def values_of(self, kind: type) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names_of(kind)}


DECLARED: dict[str, Declaration] = {
    each.name: each.metadata["declaration"] for each in fields(Settings) if each.metadata
}


def names_of(kind: type) -> list[str]:
    return [each.name for each in fields(kind)]


def allows(declared: Declaration, value: Any) -> bool:
    if declared.pattern:
        return (
            isinstance(value, tuple)
            and len(value) <= MAX_FEATURES
            and all(re.fullmatch(declared.pattern, str(each)) for each in value)
        )
    if isinstance(value, str):
        return value in declared.words
    if declared.bounds is None:
        return isinstance(value, bool) and not declared.words
    low, high = declared.bounds
    return all(low <= number <= high for number in (value if isinstance(value, tuple) else [value]))


def from_arguments(arguments: dict[str, Any]) -> dict[str, Any]:
    """Some of `engine.train`'s keyword arguments, as settings."""
    renamed = {"learning_rate": "rate", "batch_size": "batch"}
    return {renamed.get(name, name): 0 if value is None else value for name, value in arguments.items()}
