from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import log_loss

from playground import engine
from playground.data.examples import EXAMPLES, challenger, iris, six_students, three_grades, twenty_students
from playground.data.generator import Recipe, generate
from playground.scenes.film import framed_epochs
from playground.scenes.geometry import positive_part, rectangle, zero_line
from playground.scenes.landscape import Slice
from playground.study.classics import CLASSICS
from playground.study.events import SetUpClassic
from playground.study.settings import Settings, Training
from playground.study.task import task_for
from tests.scenes.reading import check_scene, numbers, panel, scene_of, split_task, traces, trained, words
from tests.study.walker import Walker


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("versus", [None, -1])
def test_each_example_trains_well_and_visibly_with_its_own_settings(name, versus):
    trial = trained(task_for(EXAMPLES[name].make(), versus), Settings(**EXAMPLES[name].settings).training)
    assert trial.verdict.state == ("separable" if name == "six" else "converged")
    gap = trial.run.objective - trial.best.objective
    assert gap[5] > 0.1 * gap[0]


def test_each_experiment_shows_what_its_name_promises():
    states = {}
    for name, classic in CLASSICS.items():
        study = Walker().do(SetUpClassic(name)).study
        trials = [study.trial(run) for run in (classic.current, *classic.pins)]
        faults = [study.flexibility(trial) for trial in trials]
        states[name] = [
            (fault and fault.state) or trial.verdict.state
            for trial, fault in zip(trials, faults, strict=True)
        ]
    assert states == {
        "Too small, right, too large": ["converged", "on its way", "oscillating"],
        "All rows or row by row": ["converged", "hovering"],
        "Raw or standardised": ["on its way", "converged"],
        "Four optimisers": ["on its way", "converged", "converged", "converged"],
        "Separable, with and without L2": ["separable", "converged"],
        "Too stiff, right, overfitted": ["converged", "too stiff", "overfits"],
    }


@pytest.mark.parametrize("seed", range(24))
def test_any_settings_give_a_scene(seed):
    random = np.random.RandomState(seed)
    pick = lambda *options: options[random.randint(len(options))]  # noqa: E731
    recipe = Recipe(
        pick(10, 60), pick(0.0, 1.0), pick(0.05, 0.5), pick(0, 3), pick(False, True), pick(False, True), seed
    )
    dataset = pick(generate(recipe), generate(recipe), iris(), challenger())
    scene = scene_of(
        replace(dataset, X=dataset.X * pick(1, 1, 1e-6, 1e9), truth=None),
        *[{"rate": 0.3, "epochs": 7}, {"l2": 0.5, "standardize": False}][: pick(0, 1, 2)],
        softmax=pick(False, True),
        holdout=pick(0, 0.5),
        threshold=pick(0.0, 0.5, 1.0),
        rate=pick(1e-9, 0.5, 1e6),
        epochs=pick(1, 30, 200),
        batch=pick(0, 1, 7),
        shuffle=pick(False, True),
        start=pick("zero", "random"),
        l2=pick(0.0, 0.1, 1e6),
        standardize=pick(False, True),
    )
    check_scene(scene)


@pytest.mark.parametrize(
    "settings", [{}, {"batch": 1, "shuffle": True}, {"batch": 3, "l2": 0.2, "standardize": False}]
)
def test_the_update_can_be_checked_with_a_calculator(settings):
    scene = scene_of(six_students(), rate=0.1, epochs=20, **({"batch": 2} | settings))
    rows = [row for row in panel(scene, "update-rows").table[1:] if not words(row[0]).startswith("sum")]
    step = panel(scene, "update-weights").table[1:]
    for frame in (1, 7, 20):
        (w, _, slope_w, new_w), (b, _, slope_b, new_b) = (
            [value for cell in row[1:] for value in numbers(cell, frame)] for row in step
        )
        _, x, y, z, p, error, product = np.array(
            [[numbers(cell, frame)[0] for cell in row] for row in rows]
        ).T
        assert z == pytest.approx(w * x + b)
        assert p == pytest.approx(expit(z))
        assert (error, product) == (pytest.approx(p - y), pytest.approx((p - y) * x))
        assert [slope_w, slope_b] == pytest.approx([product.mean() + settings.get("l2", 0) * w, error.mean()])
        assert [new_w, new_b] == pytest.approx([w - 0.1 * slope_w, b - 0.1 * slope_b])


def test_the_curve_and_the_headline_are_in_the_datas_units():
    data = challenger()
    scene = scene_of(data, rate=2.0)
    w, b = numbers(panel(scene, "model").title, -1)
    assert [w, b] == pytest.approx([-0.2321627, 15.0429016])
    curve = next(t for t in traces(scene, "model", "") if isinstance(t["x"], np.ndarray) and len(t["x"]) > 50)
    assert curve["y"].values[-1] == pytest.approx(expit(w * curve["x"] + b))
    assert numbers(scene.headline[0], -1) == pytest.approx([log_loss(data.y, expit(w * data.X + b))])


def test_softmax_bars_go_from_scores_to_probabilities():
    labels = panel(scene_of(three_grades(), softmax=True), "bars").figures[0].data[-1]["text"]
    z, exponentials, p = np.array([numbers(label, 40) for label in labels]).T
    assert (exponentials, p) == (pytest.approx(np.exp(z)), pytest.approx(softmax(z)))
    assert ["wins" in words(label, 40) for label in labels] == list(p == p.max())


@pytest.mark.parametrize("l2", [0.0, 0.05])
def test_a_random_start_of_softmax_ends_on_the_marked_optimum(l2):
    scene = scene_of(three_grades(), softmax=True, start="random", rate=2.0, l2=l2)
    (star,), (path,) = traces(scene, "surface", "optimum"), traces(scene, "surface", "path, projected")
    assert [path["x"].values[-1], path["y"].values[-1]] == pytest.approx([*star["x"], *star["y"]], abs=1e-4)


def test_a_click_on_the_surface_starts_at_that_point_in_descents_coordinates():
    task = task_for(challenger())
    start = Slice(trained(task, Training()), (0, 1)).start_at(1.0, -2.0)
    assert trained(task, Training(start=start)).run.parameters[0, 0] == pytest.approx([1, -2], abs=1e-4)


def test_runs_with_other_penalties_share_the_loss_chart_but_not_the_surface():
    scene = scene_of(twenty_students(), {"l2": 0.1})
    assert traces(scene, "loss", "λ = 0.1")
    assert not traces(scene, "surface", "λ = 0.1")
    assert "another surface: λ = 0.1" in panel(scene, "surface").lines[0]


def test_large_data_is_drawn_as_a_labelled_sample_and_trained_whole():
    data = generate(Recipe(students=5000))
    scene = scene_of(data, epochs=5)
    assert "of 5,000" in panel(scene, "model").lines[0]
    assert numbers(scene.headline[0], 5) == [engine.train(data.X, data.y, 0.5, 5, standardize=True).loss[5]]


def test_long_runs_keep_their_early_epochs_and_the_wanted_one():
    assert list(framed_epochs(1000)) == list(range(1001))
    epochs = framed_epochs(100_000, wanted=54_321)
    assert len(epochs) <= 1002
    assert {*range(500), 54_321, 100_000} <= set(epochs)


def test_clipped_polygons_have_the_area_that_random_points_find():
    random = np.random.RandomState(0)
    first, second = random.normal(size=(2, 50, 3))
    square = rectangle((-1, 1), (-1, 1), 50)
    x, y = np.nan_to_num(positive_part(positive_part(square, first), second)).T
    area = np.abs((x * np.roll(y, 1, axis=0) - y * np.roll(x, 1, axis=0)).sum(axis=0)) / 2
    points = np.vstack([random.uniform(-1, 1, (2, 40_000)), np.ones(40_000)])
    assert area == pytest.approx(4 * ((first @ points > 0) & (second @ points > 0)).mean(axis=1), abs=0.04)
    scores = (zero_line(square, first) * first[:, None, :2]).sum(axis=-1) + first[:, 2:]
    assert np.nanmax(np.abs(scores)) < 1e-12


def test_each_pinned_run_gets_a_verdict():
    scene = scene_of(twenty_students(), {"rate": 0.01}, {"rate": 2.0}, standardize=False)
    assert scene.notice.text.endswith(
        "Pinned: the run “α = 0.01” is still on its way; the run “α = 2” oscillates."
    )


@pytest.mark.parametrize("softmax", [False, True])
def test_held_out_rows_are_hollow_along_their_score(softmax):
    scene = scene_of(iris(), softmax=softmax, holdout=0.2, epochs=5)
    markers = [trace for trace in panel(scene, "model").figures[0].data if "customdata" in trace]
    hollow = [
        row for t in markers if t["marker"]["symbol"].endswith("-open") for row in t["customdata"][:, 1]
    ]
    assert sorted(hollow) == sorted(1 + engine.hold_out(iris().y, 0.2, 0)[1])


def test_a_short_batch_is_written_out_whole_with_its_mean():
    scene = scene_of(six_students(), rate=0.1, standardize=False)
    pulls = [numbers(row[-1], 1)[0] for row in panel(scene, "update-rows").table[1:]]
    assert pulls == [0.5, 1, 1.5, -2, -2.5, -3, -0.75]


def test_a_drawn_sample_has_its_share_of_held_out_rows():
    task = split_task(generate(Recipe(students=8000)), 0.25)
    assert np.isin(task.drawn_rows, task.held_rows).sum() == pytest.approx(500, abs=3)


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_tick_of_the_solid_surface_stands_in_a_corner(name):
    space = panel(scene_of(EXAMPLES[name].make(), epochs=2), "surface").figures[1].layout["scene"]
    for side in ("xaxis", "yaxis", "zaxis"):
        shares = np.interp(space[side]["tickvals"], space[side]["range"], (0, 1))
        assert 2 <= len(shares) <= 4
        assert 0.1 <= shares.min() < shares.max() <= 0.9
