"""The line under the transport, checked against the run's own numbers."""

import numpy as np
import pytest

from playground import engine
from playground.data.examples import iris, three_grades, twenty_students
from tests.scenes.reading import scene_of, words


@pytest.mark.parametrize(
    ("rate", "standardize", "met"),
    [
        (0.5, False, "sliding right"),
        (2.0, False, "overshot"),
        (2.0, True, "stopped"),
        (9.0, False, "flipping"),
    ],
)
def test_each_frame_says_what_the_curve_has_just_done(rate, standardize, met):
    data = twenty_students()
    scene = scene_of(data, rate=rate, standardize=standardize, epochs=300, threshold=0.3)
    run = engine.train(data.X, data.y, rate, 300, standardize=standardize)
    for epoch in range(1, 301):
        said = words(scene.story, epoch)
        (old_w, old_b), (w, b) = (run.model(at).parameters[0] for at in (epoch - 1, epoch))
        p, old_p = (run.model(at).probabilities(data.X)[:, 1] for at in (epoch, epoch - 1))
        assert f" {((p >= 0.3) != data.y).sum()} of 20 students are misclassified." in said
        if "stopped" in said:
            assert p == pytest.approx(old_p, abs=1e-5)
            continue
        tilt = "flipping" if w * old_w < 0 else "steeper" if abs(w) > abs(old_w) else "flatter"
        assert tilt in said
        assert ("overshot" in said) == (run.loss[epoch] > run.loss[epoch - 1] + 1e-12)
        if "sliding" in said:
            assert ("right" in said) == (-b / w > -old_b / old_w)
    assert any(met in words(scene.story, epoch) for epoch in range(301))


@pytest.mark.parametrize(("make", "rate"), [(three_grades, 0.5), (three_grades, 20.0), (iris, 0.5)])
def test_each_frame_of_a_softmax_says_which_way_the_loss_went(make, rate):
    data = make()
    scene = scene_of(data, softmax=True, rate=rate, epochs=60)
    run = engine.train(data.X, data.y, rate, 60, standardize=True)
    for epoch, rise in enumerate(np.diff(run.loss), 1):
        said = words(scene.story, epoch)
        assert ("has risen" if rise > 0 else "is falling") in said
        assert f" {(run.model(epoch).predict(data.X) != data.y).sum()} of {len(data.y)} " in said


def test_only_the_first_frame_invites_and_only_a_zero_start_is_called_untrained():
    fresh, chosen = (scene_of(twenty_students(), start=start, epochs=5) for start in ("zero", (1.0, -2.0)))
    assert words(fresh.story, 0).startswith("Untrained, the model gives every student 50%.")
    assert "Untrained" not in words(chosen.story, 0)
    assert ["Press Play" in words(fresh.story, frame) for frame in range(6)] == [True, *[False] * 5]


def test_the_verdict_waits_for_the_end_of_the_run_that_it_is_about():
    scene = scene_of(twenty_students(), {"epochs": 90}, epochs=40)
    assert scene.timeline.values[[scene.notice.first_frame, -1]].tolist() == [40, 90]
