"""What follows from a state: its data, and the runs that it asks for."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from playground import engine
from playground.data import Dataset
from playground.data.edits import edited
from playground.data.examples import EXAMPLES, with_features
from playground.data.generator import generate
from playground.study import tables
from playground.study.cache import Cache, Result
from playground.study.course_file import Course, read_course
from playground.study.extract import Extract, read_extract
from playground.study.flexibility import judged, stiffness
from playground.study.inference import Inference, inference_of, strongest_first
from playground.study.inputs import Input
from playground.study.packing import unpacked
from playground.study.pages import LESSON_PARTS
from playground.study.plane import Slice, slice_axes
from playground.study.settings import GENERATED, GIVEN, OWN, Settings, Training
from playground.study.split import split
from playground.study.state import File, State
from playground.study.task import Task, task_for
from playground.study.terms import TermsError, terms_for
from playground.study.trial import Trial, check_work, exact_fit, trial_of


@dataclass(frozen=True, eq=False)
class Study:
    state: State
    cache: Cache

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def data_name(self) -> str:
        if upload := self.state.upload_in_use:
            return upload.file.name
        if self.settings.data == GIVEN:
            return self._given.title
        return "Generated students" if self.settings.data == GENERATED else EXAMPLES[self.settings.data].title

    @cached_property
    def dataset(self) -> Dataset:
        """Raises a DataError if it would come from a file that is not at hand."""
        if upload := self.state.upload_in_use:
            return tables.dataset_of(upload, self.cache)
        if not self.settings.edits:
            return self._unedited
        return self.kept("edited", None, lambda: edited(self._unedited, self.settings.edits))

    @property
    def built_in(self) -> Dataset:
        """The example, the generated students or the given table, with all their features and no edits."""
        if self.settings.data == GIVEN:
            return self._given.dataset
        data, recipe = self.settings.data, self.settings.recipe
        make = (lambda: generate(recipe)) if data == GENERATED else EXAMPLES[data].make
        return self.cache.shared("built-in", recipe if data == GENERATED else data, make, dataset_bytes)

    @cached_property
    def task(self) -> Task:
        """With the current model's columns. Raises a TermsError if they cannot be made."""
        return self.task_of(self.settings)

    def task_of(self, training: Training, position: int = 0) -> Task:
        plain = self.plain_task
        if training.form == Training().form:
            return plain

        def curved() -> Task:
            terms = terms_for(plain.dataset, plain.inputs, *training.form, self.cache.most_values())
            return replace(plain, terms=terms) if terms.curved else plain

        slot = f"terms/{self._slot(plain.versus)}/{position}"
        return self.kept(slot, (plain, training.form), curved, lambda task: 8 * task.width * len(task.y))

    @cached_property
    def plain_task(self) -> Task:
        """The data as this page sees it. A sigmoid sets one of several classes against the rest."""
        settings, dataset = self.settings, self.dataset
        sigmoid = self.state.page in ("sigmoid", "threshold", *LESSON_PARTS)
        versus = settings.versus if sigmoid and len(dataset.class_names) > 2 else None
        return self.kept(
            f"task/{self._slot(versus)}",
            (dataset, versus, settings.holdout, settings.split_seed, settings.split_after),
            lambda: self._task(versus),
            lambda task: 2 * dataset_bytes(task.dataset),
        )

    @cached_property
    def training(self) -> Training:
        return self.settings.training.suited_to(self.task.shape)

    @property
    def pins(self) -> list[Training]:
        def suited(pin: Training, position: int) -> Training:
            with suppress(TermsError):
                return pin.suited_to(self.task_of(pin, position).shape)
            return pin

        return [suited(pin, position) for position, pin in enumerate(self.settings.pins, 1)]

    @property
    def axes(self) -> tuple[int, int]:
        return slice_axes(self.task, self.settings.across, self.settings.up)

    @property
    def effect_axes(self) -> tuple[Input, Input | None]:
        """Only Results lets the visitor pick them. Until then, it plots against the strongest number."""
        task, along = self.task, self.settings.along
        if self.state.page != "results":
            return task.effect_axes()
        if along < 0:
            ranked = (task.input_of(column) for column in self._strongest_first)
            along = next((task.inputs.index(each) for each in ranked if not each.levels), along)
        return task.effect_axes(along, self.settings.by)

    @property
    def explained(self) -> int:
        """The data set's column that Results puts into words."""
        chosen = self.settings.explained
        return chosen if 0 <= chosen < len(self.task.features) else self._strongest_first[0]

    @property
    def _strongest_first(self) -> list[int]:
        best = self.best(self.training)
        return self.kept("strongest", best, lambda: strongest_first(self.task, best))

    @property
    def plane(self) -> Slice:
        return Slice(self.trial(self.training), self.axes)

    @property
    def reference(self) -> int:
        chosen = self.settings.reference
        return chosen if not self.plain_task.binary and chosen < len(self.plain_task.classes) else 0

    def best(self, training: Training, position: int = 0) -> engine.Fit:
        """`position` is 0 for the current run and counts up through the pins."""
        task = self.task_of(training, position)
        return self.kept(
            f"fit/{self._slot(task.versus)}/{position}",
            (task, training.aim, training.standardize),
            lambda: exact_fit(task, training, self.cache.progress("Finding the exact fit")),
        )

    def predictor(self, training: Training, position: int = 0) -> tuple[engine.Model, str]:
        """The model that predictions come from, and its name. The exact fit needs no run."""
        best = self.best(training, position)
        if not (self.settings.use_last_epoch or best.separated):
            return best.model, "the exact fit"
        run = self.trial(training, position).run
        whose = "descent's model" if training.optimizer == "descent" else "the run's model"
        return run.model(-1), f"{whose} after epoch {run.epochs:,}"

    def trial(self, training: Training, position: int = 0) -> Trial:
        task, progress = self.task_of(training, position), self.cache.progress
        check_work(task, training)
        slot, best = f"{self._slot(task.versus)}/{position}", self.best(training, position)
        return self.kept(
            f"trial/{slot}",
            (task, training),
            lambda: trial_of(task, training, best, progress("Training")),
            trial_bytes,
        )

    def flexibility(self, trial: Trial, position: int = 0) -> engine.Flexibility | None:
        task, training, slot = trial.task, trial.training, f"flexibility/{position}"
        if not len(task.held_rows):
            return self.kept(slot, (task, training.aim), lambda: stiffness(task, training))
        if trial.verdict.state not in ("converged", "separable", "on its way"):
            return None
        progress = self.cache.progress("Trying the held-out rows")
        found = self.kept(
            slot, (task, training), lambda: judged(task, training, trial.run.model(-1), progress)
        )
        # A run that is still on its way may be stiff for that reason alone.
        return None if found.state == "too stiff" and trial.verdict.state == "on its way" else found

    def inference(self) -> Inference:
        task, best, reference = self.task, self.best(self.training), self.reference
        progress = self.cache.progress("Finding the intervals")
        return self.kept(
            "inference",
            (best, reference),
            lambda: inference_of(task, best, reference, progress),
            lambda _: 2 * task.X.nbytes,
        )

    def kept(
        self,
        slot: str,
        key: Hashable,
        compute: Callable[[], Result],
        size: Callable[[Result], int] = lambda _: 0,
    ) -> Result:
        """What is made from the visitor's own file or edits is kept for that visitor alone."""
        if self.settings.data in (OWN, GIVEN) or self.settings.edits:
            return self.cache.own(self.state.rows, slot, key, compute)
        return self.cache.shared(slot, key, compute, size)

    def drop_stale_results(self) -> None:
        uploads, files = self.state.uploads, (*self.state.files, self.state.course)
        self.cache.keep_only(
            {None, self.state.rows, *files, *uploads, *((each.file, each.reading) for each in uploads)}
        )

    @property
    def course(self) -> Course:
        return self._course_in(self.state.course)

    @property
    def making(self) -> Course:
        return self._course_in(self.state.making)

    @property
    def first_rows(self) -> Dataset:
        """Those on which the hold-out is drawn."""
        if upload := self.state.upload_in_use:
            return tables.first_dataset_of(upload, self.cache)
        if self.settings.data == GIVEN and not self.settings.split_after:
            return self._given.first
        return self.with_first_edits(self.settings.split_after).dataset

    def with_first_edits(self, count: int) -> "Study":
        edits = self.settings.edits[:count]
        return replace(self, state=self.state.with_settings(edits=edits))

    @property
    def _unedited(self) -> Dataset:
        columns = self.settings.features
        if not columns:
            return self.built_in
        if self.settings.data == GIVEN:
            return self.cache.own(
                self.state.given, "features", columns, lambda: with_features(self.built_in, columns)
            )
        return self.cache.shared(
            "features", self.state.source, lambda: with_features(self.built_in, columns), dataset_bytes
        )

    @property
    def _given(self) -> Extract:
        return self._read(self.state.given or File("", "", 0), read_extract)

    def _course_in(self, file: File | None) -> Course:
        return self._read(file, read_course) if file else Course()

    def _read(self, file: File, reader: Callable[[Any], Result]) -> Result:
        """The refusal of a file that is not at hand lasts only until it is."""
        return self.cache.own(file, "unpacked", file.content is None, lambda: reader(unpacked(file)))

    def _task(self, versus: int | None) -> Task:
        settings = self.settings
        original = self.first_rows if settings.holdout else self.dataset
        rows, held = split(self.dataset, original, settings.holdout, settings.split_seed)
        return task_for(rows, versus, held)

    def _slot(self, versus: int | None) -> str:
        """Sigmoid and Softmax each keep their work, unless a hold-out gives each its own copy of the rows."""
        return "plain" if versus is None or self.settings.holdout else "merged"


def trial_bytes(trial: Trial) -> int:
    # Besides the parameters, a run records each epoch's last update and the optimiser's state.
    return 8 * trial.run.parameters.nbytes + 2 * trial.task.X.nbytes


def dataset_bytes(dataset: Dataset) -> int:
    return dataset.X.nbytes + dataset.y.nbytes
