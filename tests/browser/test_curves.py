"""A curved boundary is drawn where the model's own lies."""

import numpy as np
import pytest

from tests.study.walker import Walker

RING = "data=generated&shape=ring&students=150&degree=6&l2=0.003&epochs=200"
BOUNDARY = "(({x, y}) => [x, y])(graph.data.findLast(trace => trace.name === 'decision boundary'))"
TINTS = """(canvas, points) => { const box = canvas.getBoundingClientRect();
    return points.map(([x, y]) => [...canvas.getContext('2d').getImageData(
        (x - box.left) / box.width * canvas.width,
        (y - box.top) / box.height * canvas.height, 1, 1).data]) }"""


def model_of(link, epoch):
    """From rows of inputs to probabilities."""
    study = Walker(link).study
    trial = study.trial(study.training)
    model = study.best(study.training).model if epoch is None else trial.run.model(epoch)
    return lambda rows: model.probabilities(study.task.terms.of(rows))


def drawn_boundary(tab, key="model"):
    points = np.array(tab.graph(key, BOUNDARY), dtype=float).T
    points = points[np.isfinite(points).all(axis=1)]
    assert len(points) > 40
    return points


def check_on_a_change_of_class(points, predicted):
    """Within half a percent of the chart, which is about three pixels."""
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    around = predicted(points[:, None] + 0.005 * np.array([9.6, 6.0]) * np.c_[np.cos(turns), np.sin(turns)])
    assert (np.ptp(around, axis=1) > 0).mean() > 0.97


@pytest.mark.parametrize("link", [f"/?{RING}", f"/softmax?{RING}&grades=1"])
def test_the_boundary_is_the_models_own_in_each_frame(tab, link):
    tab.open(link)
    for epoch in (200, 30):
        tab.type("epoch", epoch)
        tab.at(epoch)
        model = model_of(link, epoch)
        check_on_a_change_of_class(
            drawn_boundary(tab),
            lambda rows, model=model: model(rows.reshape(-1, 2)).argmax(axis=1).reshape(-1, 16),
        )


def test_the_boundary_follows_the_threshold(tab):
    link = f"/threshold?{RING}&threshold=0.8"
    points = drawn_boundary(tab.open(link))
    assert model_of(link, None)(points)[:, 1] == pytest.approx(np.full(len(points), 0.8), abs=0.015)


def test_the_shading_has_each_classs_colour_and_the_points_can_still_be_edited(tab):
    link = f"/?{RING}&epoch=200"
    tab.open(link).at(200)
    places = np.array([[4, 6.5], [2.5, 7], [0.3, 4.3], [7.6, 8.7]])
    tints = tab.panel("model").locator("canvas").evaluate(TINTS, [tab.pixel("model", *at) for at in places])
    assert [blue > red for red, _, blue, _ in tints] == (model_of(link, 200)(places)[:, 1] > 0.5).tolist()
    with tab.new_scene():
        tab.drag("model", tab.handle("model", "student"), (0.5, 4.5))
    tab.says("→  Fail")
    tab.press("Edit points")
    tab.click_at("model", -0.4, 9.2)
    tab.says("151 students")
