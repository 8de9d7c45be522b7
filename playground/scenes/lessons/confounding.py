"""Berkeley's admissions: an effect that changes sign when a second input enters, and then varies with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from playground import engine
from playground.data.examples import berkeley
from playground.engine import Floats
from playground.player import Choice, Panel, Scene, Timeline, live
from playground.scenes.charts.bars import bar_chart
from playground.scenes.charts.effects import GROUP_LOOKS, Effect, effect_chart
from playground.scenes.charts.forest import forest_chart
from playground.scenes.film import Series
from playground.scenes.lessons.plan import Part, Plan
from playground.study.settings import Settings
from playground.study.task import Task
from playground.study.terms import terms_for

GENDER_ALONE, WITH_DEPARTMENT, WITH_INTERACTION = 1, 6, 11  # each model's columns: the first so many
MODELS = {
    GENDER_ALONE: "gender",
    WITH_DEPARTMENT: "gender + department",
    WITH_INTERACTION: "gender + department + gender × department",
}


@dataclass(frozen=True, eq=False)
class Fitted:
    best: engine.Fit
    parameters: Floats  # with zeros for the terms that it lacks
    men: engine.Wald  # the log of their odds ratio against women, in each department


def _with_interaction(task: Task) -> Task:
    return replace(task, terms=terms_for(task.dataset, task.inputs, 1, ["0x1"], centred=False))


def fitted(task: Task, width: int) -> Fitted:
    task = _with_interaction(task)
    best, effect = engine.fit(task.X[:, :width], task.y, counts=task.counts), _effect(task)
    rises = np.pad(
        (task.terms.of(effect.rows(1)) - task.terms.of(effect.rows(0)))[:, :width], ((0, 0), (0, 1))
    )
    men = engine.Uncertainty(task.X[:, :width], task.y, best).contrast(rises[:, None])
    return Fitted(best, np.insert(best.model.parameters, [width] * (task.width - width), 0, axis=1), men)


def _effect(task: Task) -> Effect:
    gender, department = task.inputs
    return Effect(task, department, gender, task.typical)


def _scene(
    task: Task, widths: Sequence[int], fits: Sequence[Fitted], side: list[Panel], story: Sequence[str]
) -> Scene:
    task, frames = _with_interaction(task), np.arange(len(fits))
    rates = effect_chart(
        _effect(task), [Series(np.array([each.parameters for each in fits]), terms=task.terms)]
    )
    rates = replace(rates, data=[trace for trace in rates.data if "customdata" not in trace])
    rates.layout["yaxis"] |= {
        "range": [-0.02, 1.03],
        "tickvals": [0, 0.5, 1],
        "ticktext": ["0%", "50%", "100%"],
    }
    note = f"Bars are the model, and rings the observed shares. {task.dataset.notes[0]}"
    return Scene(
        "",
        Timeline("model", frames.astype(float) + 1, opening=1, frames_per_second=0.6),
        [Panel("rates", "Who was admitted", [rates], lines=[note]), *side],
        [
            live("Model: {}", Choice([MODELS[width] for width in widths], frames)),
            *[live("coefficient of Male {:.3f}", np.array([each.men.estimates[0] for each in fits]))]
            * (WITH_INTERACTION not in widths),
            live("AIC {:.1f}", np.array([each.best.aic for each in fits])),
        ],
        story=live("{}", Choice(story, frames)),
    )


def _ratios(fits: Sequence[Fitted], names: Sequence[str]) -> Panel:
    ends = (
        np.array([getattr(each.men, end)[: len(names)] for each in fits])
        for end in ("estimates", "lower", "upper")
    )
    estimates, low, high = ends
    description = live(
        "The odds ratio of men against women in {}: {:.2f}.", names[0], np.exp(estimates[:, 0])
    )
    chart = replace(forest_chart(names, estimates, low, high, description), snug=len(names) == 1)
    return Panel("ratio", "Odds ratio, men against women", [chart])


def department_enters(task: Task, _: Settings) -> Scene:
    widths, (gender, department) = (GENDER_ALONE, WITH_DEPARTMENT), task.inputs
    fits = [fitted(task, width) for width in widths]
    where, women = department.level_of(task.X), gender.level_of(task.X) == 0
    shares = np.bincount(where, women * task.dataset.counts) / np.bincount(where, task.counts)
    applied = bar_chart(
        shares[None],
        department.levels,
        [GROUP_LOOKS[0]] * len(shares),
        [live("{:.0%}", share) for share in shares],
    )
    template = "{} men's odds are {:.2f} times women's (95% confidence interval {:.2f} to {:.2f})."
    story = [
        template.format(opening, *np.exp([each.men.estimates[0], each.men.lower[0], each.men.upper[0]]))
        for opening, each in zip(("Over all departments,", "Within a department,"), fits, strict=True)
    ]
    return _scene(
        task,
        widths,
        fits,
        [_ratios(fits, ["all"]), Panel("applied", "Women's share of the applicants", [applied])],
        story,
    )


def interaction(task: Task, _: Settings) -> Scene:
    widths = WITH_DEPARTMENT, WITH_INTERACTION
    fits = [fitted(task, width) for width in widths]
    test = engine.likelihood_ratio(fits[0].best, fits[1].best)
    story = [
        "Without a product term, the model must give every department the same odds ratio.",
        f"Each now has its own. Likelihood-ratio test of the product: χ² = {test.statistic:.1f} on "
        f"{test.df} df, p = {test.p_value:.2g}.",
    ]
    return _scene(task, widths, fits, [_ratios(fits, task.inputs[1].levels)], story)


PLAN = Plan(
    "Can an effect change its sign?",
    [
        Part(
            "Confounding",
            department_enters,
            "In 1973 Berkeley's six largest departments admitted 45% of the men who applied, and 30% of "
            "the women. Step forward to add the department to the model.",
            "Once the department is in the model, are men still the likelier to be admitted?",
            "No: the sign turns, and the interval includes no effect. Women applied mostly to the "
            "departments that admitted few of anyone. Odds ratios shift a little whenever a term is added, "
            "but a change of sign is a clear case of confounding.",
            data=berkeley,
        ),
        Part(
            "Interaction",
            interaction,
            "An interaction, the product of gender and department, lets the effect of gender differ from "
            "one department to another.",
            "Is the odds ratio about the same in all six?",
            "In five. Department A admitted women far more readily than men, and only its interval leaves "
            "out 1.",
            data=berkeley,
        ),
    ],
)
