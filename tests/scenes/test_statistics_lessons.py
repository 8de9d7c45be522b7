"""What the lessons on odds, confounding and sampling say, against what they show."""

import re

import numpy as np
import pytest
import statsmodels.api as sm

from playground.data.examples import berkeley
from playground.scenes.lessons import LESSONS, confounding, sampling
from playground.study.task import task_for
from tests.scenes.reading import check_scene, numbers, panel, words
from tests.scenes.test_lessons import headline, shown


def test_an_hour_adds_the_same_multiplies_the_same_and_changes_the_probability_most_near_a_half():
    scene, answer = shown("odds"), LESSONS["odds"].parts[0].answer
    added, times, gained = (
        np.array([numbers(each.lines[0], frame) for frame in range(len(scene.timeline.values))]).T
        for each in scene.panels
    )
    assert {f"{each:.3f}" for each in added[2]} == set(re.findall(r"w = ([\d.]+)", answer))
    assert {f"{each:.2f}" for each in times[2]} == set(re.findall(r"exp\(w\) = ([\d.]+)", answer))
    assert times[1] / times[0] == pytest.approx(times[2])
    assert gained[:2, gained[2].argmax()].mean() == pytest.approx(0.5, abs=0.02)
    assert gained[2, [0, -1]].max() < gained[2].max() / 3


def test_twice_the_odds_is_twice_the_probability_only_when_rare():
    scene = shown("odds", 1)
    assert headline(scene, 0.5) == pytest.approx([1, 2, 0.5, 2 / 3, 4 / 3])
    assert headline(scene, 0.01)[-1] == pytest.approx(2, abs=0.02)


def test_berkeleys_rates_and_where_women_applied():
    task = task_for(berkeley())
    men, where = (each.level_of(task.X) for each in task.inputs)
    women_rate, men_rate = np.bincount(men, task.counts * task.y) / np.bincount(men, task.counts)
    prose = LESSONS["confounding"].parts[0].prose
    assert re.findall(r"\d+%", prose) == [f"{men_rate:.0%}", f"{women_rate:.0%}"]
    strict = np.bincount(where, task.counts * task.y) / np.bincount(where, task.counts) < 0.4
    assert np.average(strict[where], weights=task.counts * (1 - men)) > 0.9
    assert np.average(strict[where], weights=task.counts * men) < 0.5


def test_the_effect_of_gender_changes_sign_as_the_department_enters():
    scene = shown("confounding")
    assert [headline(scene, model)[0] for model in (1, 2)] == pytest.approx([0.6103524, -0.0998701], abs=1e-6)
    assert "1.84 times women's (95% confidence interval 1.62 to 2.09)" in words(scene.story, 0)
    assert "0.90 times women's (95% confidence interval 0.77 to 1.06)" in words(scene.story, 1)


def test_only_department_a_has_an_effect_of_gender():
    men = confounding.fitted(task_for(berkeley()), confounding.WITH_INTERACTION).men
    assert np.exp(men.estimates[0]) == pytest.approx((512 / 313) / (89 / 19))
    assert list((men.lower < 0) & (men.upper > 0)) == [False, *[True] * 5]
    assert "χ² = 20.2 on 5 df, p = 0.0011" in words(shown("confounding", 1).story, 1)


def test_about_95_in_100_intervals_catch_the_truth_and_the_spread_is_the_standard_error():
    hours, passed, _ = sampling.classes_of(100)
    fits = [sm.Logit(y * 1, sm.add_constant(x)).fit(disp=False) for x, y in zip(hours, passed, strict=True)]
    caught = sum(low <= sampling.TRUE_W <= high for low, high in (fit.conf_int()[1] for fit in fits))
    scene = shown("sampling")
    spread, error = headline(scene, 200)
    assert f"{caught} of 200 ({caught / 200:.0%})" in words(scene.story, 199)
    assert 186 <= caught <= 194
    assert spread == pytest.approx(np.std([fit.params[1] for fit in fits], ddof=1))
    assert error == pytest.approx(np.mean([fit.bse[1] for fit in fits]))
    assert spread == pytest.approx(error, rel=0.15)
    assert spread / headline(shown("sampling", class_size=400), 200)[0] == pytest.approx(2, rel=0.2)


def test_small_classes_come_out_too_steep_or_separate_and_are_counted():
    fits, scene = sampling.classes_of(10)[2], shown("sampling", class_size=10)
    check_scene(scene)
    _, fitted, separated = numbers(scene.story, 199)
    assert (fitted + separated, separated) == (200, fits.separated.sum())
    assert separated > 20
    assert panel(scene, "slopes").figures[0].data[0]["y"].values[-1].sum() == 2 * fitted
    assert np.nanmean(sampling.classes_of(20)[2].estimates[:, 0]) > 1.15 * sampling.TRUE_W
