"""The scene of the Results page. It has no timeline: the model holds still."""

from dataclasses import replace
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground import engine
from playground.data import DataError
from playground.player import Notice, Panel, Scene, Timeline, live, tinted
from playground.scenes.charts.calibration import Predicted, calibration_panels
from playground.scenes.charts.effects import Effect, Scale, effect_chart, student_marker
from playground.scenes.charts.forest import forest_chart
from playground.scenes.charts.rows import sample_notes
from playground.scenes.charts.term_names import term_names
from playground.scenes.film import Series
from playground.scenes.results import tables
from playground.scenes.results.compared import comparison_panels
from playground.scenes.results.sentences import ratio, reading_aloud
from playground.scenes.story import remedy_of
from playground.scenes.style import HELD_OUT, MAIN, overlaid
from playground.study.comparison import comparison
from playground.study.inference import Inference
from playground.study.study import Study
from playground.study.task import Task, short, told_apart
from playground.study.trial import affordable_epochs

MOST_ROWS_DRAWN = 400
MOST_IN_A_FOREST = 24
FOREST_LETTERS = 30  # of a term's name with its class
QUICK_RUN = 0.02  # of the work cap. The page does not wait for a longer run that it would only fold away
PICTURE_HEIGHT = 230  # a table that would leave it less goes below


def results_scene(study: Study) -> Scene:
    settings, inference, task = study.settings, study.inference(), study.task
    model, model_name = study.predictor(study.training)
    student, units = task.student(settings.student), task.units(settings.units)
    exact = model is inference.best.model
    column = study.explained
    pictured = replace(task, in_view=student, positive=tuple(task.terms.logged), most_drawn=MOST_ROWS_DRAWN)
    effect = Effect(pictured, *study.effect_axes, student, each_class=not task.binary)
    best, training = inference.best, study.training
    quick = affordable_epochs(task, training) >= min(training.epochs / QUICK_RUN, engine.MAX_EPOCHS)
    trial = study.trial(training) if quick or not exact else None
    story = reading_aloud(inference, column, units[column], student)
    code = Panel(
        "statsmodels",
        "The same table from statsmodels",
        code=tables.statsmodels_call(inference),
        lines=["It reads the download “The model's rows”."],
        folded=True,
    )
    return Scene(
        "results",
        Timeline("", np.zeros(1)),
        [
            _effect_panel(
                effect, model, inference.uncertainty if exact else None, "" if exact else model_name
            ),
            tables.coefficient_panel(inference, units),
            *_comparison_panels(study),
            *_forest_panels(inference, units),
            tables.prediction_panel(inference, model, student, settings.threshold, exact),
            *tables.likelihood_ratio_panels(inference),
            *tables.deviance_panels(best),
            tables.accuracy_panel(task, model, model_name, settings.threshold),
        ],
        [] if best.aic is None else [live("deviance {:.2f}", best.deviance), live("AIC {:.2f}", best.aic)],
        details=[
            *_calibration(task, model),
            tables.run_panel(inference, training, trial),
            *[code] * (not best.withheld),
        ],
        story=story,
        notice=Notice(story, "warning", remedy_of(trial.verdict)) if trial and best.separated else None,
    )


def _effect_panel(
    effect: Effect, model: engine.Model, uncertainty: engine.Uncertainty | None, run_name: str
) -> Panel:
    series = Series(model.parameters[None], terms=effect.task.terms)
    figures = [
        overlaid(effect_chart(effect, [series], scale, uncertainty), student_marker(effect, series, scale))
        for scale in get_args(Scale)
    ]
    held = ", ".join(each.said(effect.student) for each in effect.held)
    held = held if len(held) <= 110 else "the values under “Predict for typed values”"
    notes = [f"This is {run_name}."] * bool(run_name)
    notes += ["Shaded: 95% confidence interval."] * bool(uncertainty)
    rings = "Dotted rings: observed shares" + ", with nothing held" * bool(held) + "."
    (marks,) = sample_notes(effect.task, len(effect.task.drawn_rows), *notes, rings)
    return Panel(
        "effect",
        tinted("name", f"The effect of {short(effect.along.name)}"),
        [replace(figure, least_height=max(figure.least_height, PICTURE_HEIGHT)) for figure in figures],
        lines=[live("{}{}", tinted("name", f"Held at {held}. " * bool(held)), marks)],
    )


def _forest_panels(inference: Inference, units: tuple[float, ...]) -> list[Panel]:
    table, steps = inference.table, inference.steps(units)
    if table.lower is None or table.upper is None:
        return []

    def shown(values: ArrayLike) -> NDArray[Any]:
        """One for each row of the table, less the intercepts."""
        return np.reshape(values, table.estimates.shape)[:, :-1].ravel()[:MOST_IN_A_FOREST]

    terms, key = term_names(inference.task, FOREST_LETTERS - max(map(len, tables.class_prefixes(inference))))
    labels = told_apart(shown(tables.row_names(inference, terms)).tolist(), FOREST_LETTERS)
    names = [
        label + f" per {step:,.12g}" * (step != 1)
        for label, step in zip(labels, shown([steps] * len(inference.others)).tolist(), strict=True)
    ]
    estimates, low, high = (shown(each * steps) for each in (table.estimates, table.lower, table.upper))
    said = "; ".join(f"{name}: {ratio(value)}" for name, value in zip(names, estimates, strict=True))
    title = "Odds ratios" + f", the first {len(names)}" * (len(names) < table.estimates[:, :-1].size)
    chart = forest_chart(names, estimates, low, high, f"Odds ratios. {said}.")
    return [Panel("forest", title, [chart], lines=key)]


def _comparison_panels(study: Study) -> list[Panel]:
    if (kept := study.settings.kept) is None:
        return []
    try:
        key = study.task, study.training.aim, study.reference, kept
        return study.kept("comparison", key, lambda: comparison_panels(comparison(study, kept)))
    except DataError as obstacle:
        return [Panel("comparison", "The kept model cannot be compared", lines=[str(obstacle)])]


def _calibration(task: Task, model: engine.Model) -> list[Panel]:
    if not task.binary:
        return []
    parts = [
        ("training", MAIN, (task.X, task.y), task.training_rows),
        ("held out", HELD_OUT, task.held, task.held_rows),
    ]
    return calibration_panels(
        task,
        [
            Predicted(name, stroke, model.probabilities(X)[:, 1], y, task.counts_of(rows))
            for name, stroke, (X, y), rows in parts
            if len(rows)
        ],
    )
