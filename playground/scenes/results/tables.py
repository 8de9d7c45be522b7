"""The tables that a textbook prints."""

from collections.abc import Sequence

import numpy as np

from playground import engine
from playground.engine import Floats
from playground.player import Panel, Text, live, tinted
from playground.scenes.charts.bars import beside, chance
from playground.scenes.results.sentences import WITHHELD, extrapolation, ratio, significant
from playground.scenes.run_names import METHODS
from playground.study.inference import Inference
from playground.study.settings import Training
from playground.study.task import Task, short
from playground.study.trial import Trial

Row = list[Text | str]
INTERCEPT = "(intercept b)"


def number(value: float, spec: str = ".4g") -> Text:
    return live(f"{{:?{spec}}}", float(value))


def p_value(p: float) -> str:
    return significant(p, 3) if p > 1e-300 else "< 1e−300"


def class_prefixes(inference: Inference) -> list[str]:
    return [""] if inference.task.binary else [f"{short(name, 16)}: " for name in inference.others]


def row_names(inference: Inference, terms: Sequence[str] = ()) -> list[str]:
    """For each class in turn."""
    terms = [*(terms or inference.task.columns), INTERCEPT]
    return [prefix + term for prefix in class_prefixes(inference) for term in terms]


def coefficient_panel(inference: Inference, units: tuple[float, ...]) -> Panel:
    task, table, withheld = inference.task, inference.table, inference.best.withheld
    outcome = task.classes[1] if task.binary else "each class"
    title = f"Coefficients: log-odds of {outcome} against {task.classes[inference.reference]}"
    if inference.best.separated:
        return Panel("coefficients", "Coefficients", lines=[WITHHELD["separation"]])
    steps = np.tile(inference.steps(units), len(inference.others))
    columns: dict[str, Sequence[Text | str]] = {
        "": row_names(inference),
        "coefficient": [*map(significant, table.estimates.flat)],
    }
    if table.errors is not None and table.z is not None and table.p_values is not None:
        columns["std. error"] = [*map(significant, table.errors.flat)]
        columns["z"] = [number(z, ".2f") for z in table.z.flat]
        columns["p"] = [*map(p_value, table.p_values.flat)]
    if (steps != 1).any():
        columns["per"] = [f"{step:,.12g}" for step in steps]
    columns["odds ratio"] = [*map(ratio, table.estimates.ravel() * steps)]
    if table.lower is not None and table.upper is not None:
        ends = zip(table.lower.ravel() * steps, table.upper.ravel() * steps, strict=True)
        columns["95% CI"] = [f"{ratio(low)} to {ratio(high)}" for low, high in ends]
    notes = [WITHHELD[withheld]] if withheld else []
    notes += [
        "An input that is in several terms cannot change in one alone, so no single ratio is its effect."
    ] * (task.width > len(task.features))
    return Panel(
        "coefficients",
        title,
        table=[list(columns), *zip(*columns.values(), strict=True)],
        lines=notes,
        place="under",
    )


def prediction_panel(
    inference: Inference, model: engine.Model, student: Sequence[float], threshold: float, banded: bool
) -> Panel:
    task, x = inference.task, inference.task.terms.of(np.array([student]))
    p = model.probabilities(x)[0]
    digits = 1 if p.min() >= 0.01 else 2  # of a percentage: "0.2% to 0.3%" would say little
    shown = beside(p, threshold, digits + 2) if task.binary else chance(p)
    columns: dict[str, Sequence[Text | str]] = {
        "": task.classes,
        "probability": [number(each, f".{digits}%") for each in shown],
    }
    if banded and inference.uncertainty:
        low, high = (chance(end[0]).tolist() for end in inference.uncertainty.probabilities(x))
        columns["95% CI"] = [
            live("{} to {}", *(number(end, f".{digits}%") for end in ends))
            for ends in zip(low, high, strict=True)
        ]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    known = ", ".join(each.said(student) for each in task.inputs)
    known = known if len(known) <= 48 else "Prediction for the typed values"
    cut = f", at the threshold {threshold:g}" * task.binary
    lines: Row = [
        f"Predicted: {task.classes[engine.predicted_classes(p, threshold)]}{cut}.",
        *(tinted("name", warning) for warning in extrapolation(task, student)),
    ]
    return Panel(
        "prediction", tinted("name", f"◆ {known}"), table=rows[:1] + rows[1 + task.binary :], lines=lines
    )


def deviance_panels(best: engine.Fit) -> list[Panel]:
    if best.separated:
        return []
    rows: list[Row] = [
        ["", "value"],
        ["log-likelihood", number(best.log_likelihood, ".3f")],
        ["deviance", number(best.deviance, ".3f")],
        ["null deviance", number(best.null_deviance, ".3f")],
        ["AIC", "withheld" if best.aic is None else number(best.aic, ".3f")],
        ["McFadden's R²", number(best.mcfadden_r2, ".4f")],
    ]
    note = "Of the single cases. R's differ for a grouped table."
    return [Panel("fit", "Deviance and AIC", table=rows, lines=[note] * (best.counts is not None))]


def likelihood_ratio_panels(inference: Inference) -> list[Panel]:
    if inference.best.withheld:
        return []
    rows: list[Row] = [
        [short(name, 40), number(test.statistic or 0, ".2f"), str(test.df), p_value(test.p_value or 0)]
        for name, test in inference.tests.items()
    ]
    notes = ["Each term is dropped whole, and the others are fitted again."]
    if inference.task.terms.curved:
        notes.append("An input's other terms stay in, so no one row tests the input itself.")
    if not rows:
        notes = ["They would take too long on this much data. Keep this model, drop a feature, and compare."]
    return [
        Panel(
            "tests",
            "Likelihood-ratio test of each term",
            table=[["", "χ²", "df", "p"], *rows] * bool(rows),
            lines=notes,
        )
    ]


def accuracy_panel(task: Task, model: engine.Model, model_name: str, threshold: float) -> Panel:
    majority = np.bincount(task.y, task.counts).argmax()
    table: list[Row] = [["", "cases", "log loss", "accuracy", "majority"]]
    for name, rows in {"training": task.training_rows, "held out": task.held_rows}.items():
        if len(rows):
            (X, y), counts = (task.X, task.y) if name == "training" else task.held, task.counts_of(rows)
            shares = (
                np.average(right, weights=counts)
                for right in (model.predict(X, threshold) == y, y == majority)
            )
            loss = float(engine.mean_losses(model.parameters, X, y, counts=counts))
            table.append(
                [
                    name,
                    f"{task.cases_in(rows):,}",
                    number(loss, ".4f"),
                    *(number(share, ".2%") for share in shares),
                ]
            )
    note = f"From {model_name}. “Majority” is the accuracy of always guessing {task.classes[majority]}."
    return Panel("accuracy", "Accuracy", table=table, lines=[note])


def run_panel(inference: Inference, training: Training, trial: Trial | None) -> Panel:
    """The run beside the exact fit, and where each feature gives even odds."""
    exact, columns = inference.table.estimates, {}
    notes = ["The run takes a while on this much data. “Use the run's last epoch” shows it."]
    if trial:
        reached = engine.against_reference(trial.run.model(-1).parameters, inference.reference)
        columns[f"epoch {trial.run.epochs:,}"], notes = reached, [trial.verdict.sentence]
    if not inference.best.separated:
        columns |= {"exact fit": exact, "even odds at": even_odds(inference.task, exact)}
        notes += ["Even odds are with the other features at their means, and blank if outside the data."] * (
            inference.task.width > 1
        )
    cells = ([number(value, ".6g") for value in values.flat] for values in columns.values())
    title = f"The run of {METHODS[training.optimizer]}, and even odds"
    return Panel(
        "run",
        title,
        table=[["", *columns], *zip(row_names(inference), *cells, strict=True)],
        lines=notes,
        folded=True,
    )


def even_odds(task: Task, estimates: Floats) -> Floats:
    """Where each numeric feature makes the score zero, with the other features at their means."""
    if task.terms.curved:
        return np.full(estimates.shape, np.nan)
    means, weights = np.average(task.X, 0, task.counts), estimates[:, :-1]
    at_means = weights @ means + estimates[:, -1]
    usable = np.array([not task.input_of(column).levels for column in range(task.width)]) & (weights != 0)
    points = means - np.divide(at_means[:, None], weights, out=np.full_like(weights, np.nan), where=usable)
    if task.width > 1:  # a weak feature would have to take an absurd value
        points[task.outside_range(points)] = np.nan
    return np.column_stack([points, np.full(len(points), np.nan)])


def statsmodels_call(inference: Inference) -> str:
    """For the download of the model's rows."""
    return f"""\
import pandas as pd
import statsmodels.api as sm

rows = pd.read_csv("model-rows.csv")
rows = rows.loc[rows.index.repeat(rows.iloc[:, -1])]  # one for each case
X = sm.add_constant(rows.iloc[:, :-2], prepend=False)
y = rows.iloc[:, -2]  # 0 is the reference class
fit = sm.{"Logit" if inference.task.binary else "MNLogit"}(y, X).fit(maxiter=200)
print(fit.summary())"""
