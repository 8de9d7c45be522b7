"""The kept model beside the current one."""

from playground.player import Panel
from playground.scenes.results.sentences import WITHHELD, significant
from playground.scenes.results.tables import INTERCEPT, Row, number, p_value, row_names
from playground.study.comparison import Comparison
from playground.study.inference import Inference, whole_terms
from playground.study.task import short, told_apart

HEADINGS: Row = ["", "kept", "now"]


def comparison_panels(compared: Comparison) -> list[Panel]:
    """The verdict has a panel of its own, which stays in sight however many terms there are."""
    fits = compared.kept.best, compared.current.best
    rows: list[Row] = [
        HEADINGS,
        ["parameters", *(str(fit.free_parameters) for fit in fits)],
        ["deviance", *("no fit" if fit.separated else number(fit.deviance, ".2f") for fit in fits)],
        ["AIC", *("withheld" if fit.aic is None else number(fit.aic, ".2f") for fit in fits)],
    ]
    lines = [*_changes(compared), _outcome(compared), *_lost_rows(compared)]
    verdict = Panel("comparison", "The kept model, and this one", table=rows, lines=lines)
    return [verdict, *[_coefficients(compared)] * (not compared.same)]


def _changes(compared: Comparison) -> list[str]:
    kept, now = (whole_terms(each.task) for each in (compared.kept, compared.current))
    changes = {
        "Added": [term for term in now if term not in kept],
        "Dropped": [term for term in kept if term not in now],
    }
    said = [f"{verb}: {short(', '.join(terms), 80)}." for verb, terms in changes.items() if terms]
    return [" ".join(said)] * bool(said)


def _outcome(compared: Comparison) -> str:
    test = compared.test
    if compared.same:
        return "These are the same model. Change the features or the terms."
    if test is None:
        both_have_aic = None not in (compared.kept.best.aic, compared.current.best.aic)
        return (
            "Neither model contains the other, so there is no test."
            + " Prefer the lower AIC." * both_have_aic
        )
    if test.withheld:
        return WITHHELD[test.withheld]
    p = p_value(test.p_value or 0)
    return f"Likelihood-ratio test: χ² = {test.statistic:.2f} on {test.df} df, p {'= ' * ('<' not in p)}{p}."


def _lost_rows(compared: Comparison) -> list[str]:
    task, (kept, now) = compared.current.task, compared.own_cases
    return [
        f"Because of gaps, both are fitted here on the {task.counted(task.cases)} with all their features. "
        f"Alone, the kept one would have {kept:,} and this one {now:,}."
    ] * (not kept == now == task.cases)


def _coefficients(compared: Comparison) -> Panel:
    models = compared.kept, compared.current
    cells = [
        dict(zip(row_names(each, each.task.column_names), _estimates(each), strict=True)) for each in models
    ]
    names = sorted({**cells[0], **cells[1]}, key=lambda name: name.endswith(INTERCEPT))
    rows: list[Row] = [
        [label, *(each.get(name, "") for each in cells)]
        for name, label in zip(names, told_apart(names, 28), strict=True)
    ]
    with_errors = any(each.table.errors is not None for each in models)
    return Panel("both", "Their coefficients" + " (standard errors)" * with_errors, table=[HEADINGS, *rows])


def _estimates(inference: Inference) -> list[str]:
    table = inference.table
    if inference.best.separated:
        return ["no fit"] * table.estimates.size
    if table.errors is None:
        return [*map(significant, table.estimates.flat)]
    pairs = zip(table.estimates.flat, table.errors.flat, strict=True)
    return [f"{significant(value)} ({significant(error, 3)})" for value, error in pairs]
