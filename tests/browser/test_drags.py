"""The picture answers the hand at once, and Python's numbers follow."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit

from playground import engine
from playground.data.examples import twenty_students
from tests.browser.driver import ROWS

HOLD_THE_MAIL = """() => { const {post} = playgroundTab;
    playgroundTab.post = () => {};
    window.release = () => { playgroundTab.post = post; playgroundTab.mail() } }"""
CURVE = "(({x, y}) => [x, y])(graph.data.find(trace => trace.meta === 'curve'))"
DATA = twenty_students()


def height_at(tab, x):
    return np.interp(x, *tab.graph("model", CURVE))


def started_at(tab):
    """Checks that the curve and the loss are those of the start that the address holds, and returns it."""
    tab.settle().at(0)
    w, b = map(float, re.search(r"start=([^,]+),([^&]+)", tab.page.url.replace("%2C", ",")).groups())
    x, y = map(np.array, tab.graph("model", CURVE))
    assert y == pytest.approx(expit(w * x + b), abs=1e-4)
    tab.says(f"log loss {engine.mean_losses(np.array([[w, b]]), DATA.X, DATA.y):.4f}")
    expect(tab.page.locator(".lp-stale")).to_have_count(0)
    return w, b


@pytest.mark.parametrize("axes", ["standardize=0", "standardize=1", "across=1&up=0"])
def test_the_curve_and_the_dot_follow_each_other_before_the_server_answers(tab, axes):
    tab.open(f"/?epoch=1000&{axes}").settle()
    (middle, _), dot = tab.handle("model", "shift"), tab.handle("surface", "start")
    tab.page.evaluate(HOLD_THE_MAIL)
    tab.take("model", (middle, 0.5), (middle + 0.8, 0.5))
    previewed = tab.handle("surface", "start")
    assert height_at(tab, middle + 0.8) == pytest.approx(0.5, abs=0.01)
    assert previewed != pytest.approx(dot, abs=0.1)
    tab.page.mouse.up()
    tab.says("log loss 0.4015")
    tab.page.evaluate("release()")
    w, b = started_at(tab)
    assert (w, -b / w) == pytest.approx((1.5, middle + 0.8), abs=0.02)
    assert tab.handle("surface", "start") == pytest.approx(previewed, abs=1e-3)

    tab.page.evaluate(HOLD_THE_MAIL)
    tab.drag("surface", previewed, (0.5, 0.3))
    heights = height_at(tab, DATA.X[:, 0])
    tab.page.evaluate("release()")
    w, b = started_at(tab)
    assert heights == pytest.approx(expit(w * DATA.X[:, 0] + b), abs=2e-3)
    assert tab.handle("surface", "start") == pytest.approx([0.5, 0.3], abs=0.06)


def test_a_second_quick_drag_builds_on_the_first_and_play_goes_on_from_there(tab):
    tab.open("/?epoch=1000").settle().page.evaluate(HOLD_THE_MAIL)
    tab.drag("model", tab.handle("model", "shift"), (1.5, 0.5))
    x, y = tab.handle("model", "tilt")
    tab.drag("model", (x, y), (x, 0.65))
    tab.page.evaluate("release()")
    w, b = started_at(tab)
    assert (-b / w, expit(w * x + b)) == pytest.approx((1.5, 0.65), abs=0.03)

    tab.page.evaluate(HOLD_THE_MAIL)
    tab.drag("model", tab.handle("model", "shift"), (2.2, 0.5))
    tab.press("Play")
    with tab.new_scene():
        tab.page.evaluate("release()")
    tab.passes(6)
    tab.press("Restart")
    w, b = started_at(tab)
    assert -b / w == pytest.approx(2.2, abs=0.03)


def test_a_finger_tilts_the_curve_and_taps_a_term(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).open().settle()
    tab.page.locator(".lp-term", has_text="gradient descent").tap()
    expect(tab.page.get_by_role("tooltip")).to_be_visible()
    hours, _ = tab.handle("model", "tilt")
    screen = tab.page.context.new_cdp_session(tab.page)
    for kind, height in [("touchStart", 0.5), ("touchMove", 0.65), ("touchMove", 0.8)]:
        x, y = tab.pixel("model", hours, height)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.page.wait_for_url("**start=*")
    w, b = started_at(tab)
    assert expit(w * hours + b) == pytest.approx(0.8, abs=0.02)


def test_the_threshold_is_dragged_and_the_matrix_follows(tab):
    tab.open("/threshold").drag("model", (0.6, 0.5), (0.6, 0.2))
    tab.at(0.2)
    expect(tab.panel("matrix")).to_contain_text("false positives 4")
    tab.page.wait_for_url("**threshold=0.2&*")


def test_a_lane_picks_the_class_of_a_new_or_dragged_student(tab):
    tab.open("/softmax").press("Edit points")
    before, lanes = tab.graph("model", ROWS), tab.graph("model", "graph.layout.yaxis.tickvals")
    with tab.new_scene():
        tab.click_at("model", min(before[1]), lanes[2])
    assert tab.graph("model", ROWS) == [*before[:2], pytest.approx([*before[2], min(before[1])], abs=0.03)]
    tab.open("/?data=six").press("Edit points")
    with tab.new_scene():
        tab.drag("model", (2, 0), (2, 1))
    assert tab.graph("model", ROWS) == [[1, 3], pytest.approx([2, 4, 5, 6], abs=0.03)]


@pytest.mark.parametrize(("knob", "to"), [("shift", (3.6, 0.5)), ("tilt", (3.8, 0.56))])
def test_a_knob_stays_under_the_hand_when_the_numbers_arrive(tab, knob, to):
    with tab.open("/?epoch=1000").new_scene():
        tab.take("model", tab.handle("model", knob), to)
    assert tab.settle().handle("model", knob) == pytest.approx(to, abs=0.03)
