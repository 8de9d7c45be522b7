"""Each claim that a lesson makes, checked on the scene or the run that it shows."""

import numpy as np
import pytest

from playground import engine
from playground.data.examples import challenger, iris, six_students, twenty_students
from playground.scenes.lessons import LESSONS, optimisers, perceptron, why_log_loss
from playground.scenes.lessons.plan import lesson_scene, narrowed
from playground.study.settings import Settings
from playground.study.task import task_for
from tests.scenes.reading import check_scene, numbers, panel, words

PARTS = [(address, index) for address, plan in LESSONS.items() for index in range(len(plan.parts))]


def shown(address, part=0, borrowed=None, **settings):
    plan = LESSONS[address]
    sample = borrowed and narrowed(borrowed, plan.parts[part].loan.features)
    return lesson_scene(plan, plan.parts[part], Settings(**settings), sample)


def headline(scene, value):
    frame = list(scene.timeline.values).index(value)
    return [number for text in scene.headline for number in numbers(text, frame)]


@pytest.mark.parametrize(("address", "part"), PARTS)
def test_each_part_is_a_sound_scene_at_the_ends_of_its_controls(address, part):
    check_scene(shown(address, part))
    if LESSONS[address].parts[part].controls:
        check_scene(shown(address, part, w=3.0, b=10.0, scores=(-20.0, 20.0, 0.0), true_class=0))
        check_scene(shown(address, part, w=0.0, b=0.0, scores=(0.0, 0.0, 0.0)))


@pytest.mark.parametrize("make", [six_students, challenger, iris])
def test_lessons_take_other_data(make):
    task = task_for(make(), versus=-1)
    for address, part in PARTS:
        if (loan := LESSONS[address].parts[part].loan) and loan.features <= task.width:
            check_scene(shown(address, part, task))


def test_the_keen_student_drags_the_line_past_a_passing_student_and_leaves_the_sigmoid():
    scene = shown("why-sigmoid")
    *_, line_before, _ = headline(scene, 5.5)
    *_, line_after, sigmoid_after = headline(scene, 30)
    assert line_before < 3.25 < line_after
    assert sigmoid_after == pytest.approx(2.7101, abs=1e-4)


def test_the_pipeline_opens_on_the_worked_example():
    scene = shown("why-sigmoid", 1)
    assert headline(scene, scene.timeline.opening) == pytest.approx([0.8, 3, -1.2, 1.2, 0.7685248])
    assert [numbers(line, 30)[0] for line in panel(scene, "bars").lines] == pytest.approx([np.exp(1.2), 1.2])
    assert words(scene.headline[-1], 30) == "class: Pass"


def test_the_perceptron_stops_while_the_sigmoid_keeps_learning():
    task = perceptron.standardised(task_for(perceptron.separable_students()))
    stepped, smooth = (perceptron.steps_of(task, rule) for rule in ("perceptron", "logistic"))
    assert (stepped[200:] == stepped[-1]).all()
    assert (np.diff(engine.mean_losses(smooth[:: len(task.y)], task.X, task.y)) < 0).all()
    assert 0 < engine.margins(stepped[-1], task.X, task.y) < engine.margins(smooth[-1], task.X, task.y)


def test_the_perceptron_never_settles_on_overlapping_data():
    task = perceptron.standardised(task_for(perceptron.overlapping_students()))
    moved = np.diff(perceptron.steps_of(task, "perceptron"), axis=0).any(axis=(1, 2))
    assert moved.reshape(-1, len(task.y)).any(axis=1).all()


def test_the_bolder_curve_is_the_more_likely():
    scene = shown("likelihood")
    timid, bold = (numbers(panel(scene, name).lines[0], -1)[-1] for name in ("curve-A", "curve-B"))
    assert timid < bold == pytest.approx(3.25588e-4, rel=1e-5)
    assert words(scene.headline[1], -1).startswith("curve B")


def test_the_product_reaches_zero_and_the_logs_carry_on():
    scene = shown("likelihood", 1)
    frame = list(scene.timeline.values).index
    assert numbers(panel(scene, "likelihood").lines[0], frame(1800))[1] > 0
    assert numbers(panel(scene, "likelihood").lines[0], frame(1900)) == [0, 0]
    assert headline(scene, 2400)[-1] == pytest.approx(0.4014939232)


def test_a_confident_mistake_is_dear():
    scene = shown("likelihood", 2)
    assert (
        headline(scene, 0.01)[1]
        == pytest.approx(2 * headline(scene, 0.1)[1])
        == pytest.approx(4.605, abs=1e-3)
    )


def test_squared_error_stalls_while_log_loss_arrives():
    squared, _, logged, best = headline(shown("why-log-loss"), 1000)
    assert squared == pytest.approx(0.494, abs=1e-3)
    assert [logged, best] == pytest.approx([0.4015, 0.4015], abs=1e-4)


def test_squared_error_rests_in_a_true_local_minimum():
    assert headline(shown("why-log-loss", 1), 20_000)[:2] == pytest.approx([0.26410, 0.23899], abs=1e-5)
    task = task_for(why_log_loss.trap_students())
    rest = why_log_loss.descents(task, why_log_loss.TRAP)[0][-1]
    angles = np.linspace(0, 2 * np.pi, 360)
    around = rest + 0.1 * np.stack([np.cos(angles), np.sin(angles)], axis=-1)[:, None]
    assert (engine.squared_errors(around, task.X, task.y) > engine.squared_errors(rest, task.X, task.y)).all()


def test_log_loss_pulls_75_times_harder_and_the_real_source_is_shown():
    scene = shown("why-log-loss", 2)
    _, logged, squared = headline(scene, -5)
    assert logged / squared == pytest.approx(75, abs=0.5)
    assert "(p - y) @ x" in panel(scene, "derivation").code


def test_softmax_by_hand_gives_the_worked_figures():
    scene = shown("softmax-by-hand")
    labels = [words(label, 3) for box in scene.panels for label in box.figures[0].data[-1]["text"]]
    assert labels[3:7] == ["1.6487", "8.1662", "3.6693", "0.1223"]
    assert labels[10] == "0.6056 − 1 = −0.3944"
    assert words(scene.headline[1], 3) == "sum = 13.4842"
    assert words(scene.headline[2], 3).endswith("0.5015")


def test_adding_1000_breaks_only_the_naive_formula():
    naive, stable = (
        [numbers(t, -1)[-1] for t in box.figures[0].data[-1]["text"]]
        for box in shown("softmax-by-hand", 1).panels
    )
    assert np.isnan(naive).all()
    assert stable == pytest.approx([0.1222707, 0.6056108, 0.2721185], abs=1e-7)


def test_two_classes_reduce_to_the_sigmoid_and_heat_keeps_the_order():
    assert headline(shown("softmax-by-hand", 2), 1.2)[-2:] == pytest.approx([0.7685248] * 2)
    labels = shown("softmax-by-hand", 3).panels[0].figures[0].data[-1]["text"]
    assert (np.diff([label.parts[2].values for label in labels], axis=0) < 0).all()


def settled_from(run, best):
    return np.flatnonzero(run.loss > best.loss + 1e-4)[-1] + 1


def test_the_optimisers_lesson_tells_the_truth():
    task = task_for(twenty_students())
    best = engine.fit(task.X, task.y)
    raw, scaled = optimisers.shape_runs(task)
    assert settled_from(scaled, best) / settled_from(raw, best) == pytest.approx(1 / 4, abs=0.02)
    assert (np.diff(np.sign(np.diff(raw.parameters[:5, 0, 0]))) != 0).all()  # w zigzags
    assert engine.train(task.X, task.y, 3 * optimisers.SHAPE_RATE).loss[-1] > best.loss + 0.01
    race = {name: settled_from(run, best) for name, run in optimisers.race_runs(task).items()}
    assert race == {"descent": 2012, "momentum": 158, "adam": 90, "newton": 3}
    batch, mini, single = (runner.loss for runner in optimisers.batch_runners(task))
    assert single[40] < mini[40] < batch[40]
    assert (np.diff(batch) <= 0).all()
    assert single[-100:].max() > best.loss + 0.005


def test_softmax_by_hand_rounds_no_probability_to_0_or_1():
    scene = shown("softmax-by-hand", scores=(0.0, 12.0, 0.0))
    shares, errors = (
        [words(label, 3) for label in box.figures[0].data[-1]["text"]] for box in scene.panels[2:]
    )
    assert shares[:2] == ["6.1e−06", "0.999988 ◀ wins"]
    assert errors[1] == "0.999988 − 1 = −1.2e−05"
    assert words(scene.headline[2], 3).endswith("−ln 0.999988 = 1.2e−05")


def test_a_stored_link_to_softmax_by_hand_with_no_frame_shows_all_four_steps():
    assert shown("softmax-by-hand").timeline.opening == 4
