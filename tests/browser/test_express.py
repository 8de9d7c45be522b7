"""A changed setting's scene comes ahead of the rerun, and the rerun has the last word."""

import json

import pytest
from playwright.sync_api import expect

from playground.scenes.view import view
from tests.study.walker import Walker

RATE = "Learning rate α"
SAYS_WHEN_DRAWN = """() => new MutationObserver(([{target}]) => { %s })
    .observe(document.querySelector('[data-scene]'), {attributeFilter: ['data-scene']})"""


def shows(tab, link):
    expected = Walker(link)
    digest = view(expected.state, expected.cache).scene().digest
    expect(tab.player).to_have_attribute("data-scene", str(digest))


def ends_on(tab, link):
    shows(tab.settle(), link)


def test_a_typed_rate_is_drawn_before_streamlit_hears_and_is_not_sent_twice(tab):
    received, asked = [], []

    def watch(socket):
        socket.on("framereceived", lambda frame: received.append(len(frame)))
        socket.on("framesent", lambda frame: asked.append(frame))

    tab.page.on("websocket", watch)
    tab.open().settle().page.evaluate(SAYS_WHEN_DRAWN % "window.stateWhenDrawn ??= playgroundTab.kept.state")
    received.clear()
    asked.clear()
    tab.type(RATE, 0.37)
    ends_on(tab, "/?rate=0.37")
    assert "0.37" not in tab.page.evaluate("stateWhenDrawn")
    assert (len(asked), max(received) < 50_000) == (1, True)
    expect(tab.field(RATE)).to_be_focused()
    tab.go("Threshold")
    tab.says("How sure")
    tab.page.go_back()
    tab.says("= σ(")
    ends_on(tab, "/?rate=0.37")
    tab.type(RATE, 0.21)
    tab.settle().page.evaluate(SAYS_WHEN_DRAWN % "location.reload()")
    with tab.page.expect_navigation():
        tab.type(RATE, 0.26)
    tab.shows(RATE, "0.26")
    ends_on(tab, "/?rate=0.26")


def test_quick_steps_all_count_and_no_scene_between_them_is_of_another_value(tab):
    tab.open("/?rate=0.23").settle().page.evaluate(
        SAYS_WHEN_DRAWN % "(window.seen ??= new Set()).add(target.dataset.scene)"
    )
    box = tab.page.get_by_test_id("stNumberInput").filter(has_text=RATE)
    box.get_by_role("button", name="Increment").click()
    ends_on(tab, "/?rate=0.3")
    assert tab.page.evaluate("seen.size") == 1
    box.get_by_role("button", name="Increment").click(click_count=3)
    tab.field(RATE).focus()
    tab.keys("ArrowUp", "ArrowUp", "ArrowDown")
    ends_on(tab, "/?rate=0.7")
    tab.shows(RATE, "0.7")
    tab.page.get_by_role("slider", name="α on a log scale").focus()
    tab.keys("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight")
    ends_on(tab, "/?rate=0.3")


@pytest.mark.parametrize("fault", [lambda route: route.fulfill(status=405), lambda route: None])
def test_a_host_that_refuses_or_stalls_the_line_loses_nothing_and_is_asked_once(tab, fault):
    tab.open().settle().page.route("**/express", fault)
    for rate in (0.31, 0.32):
        tab.type(RATE, rate)
        ends_on(tab, f"/?rate={rate}")
    assert sum(address.endswith("/express") for address in tab.requests) == 1


def test_a_step_that_is_held_back_still_comes_before_the_next_action(tab):
    tab.open("/?rate=0.2").settle().page.route("**/express", lambda route: None)
    box = tab.page.get_by_test_id("stNumberInput").filter(has_text=RATE)
    box.get_by_role("button", name="Increment").click()
    tab.go("Threshold")
    tab.says("How sure")
    tab.settle().page.wait_for_url("**rate=0.3&*")


def test_a_change_waits_for_a_press_that_the_server_has_yet_to_hear(tab):
    tab.open("/?rate=0.2").unfold("Compare runs")
    tab.settle().field(RATE).fill("0.4")
    tab.page.evaluate("""() => { const {post} = playgroundTab, later = performance.now() + 400;
        playgroundTab.post = mail => setTimeout(() => post(mail), later - performance.now()) }""")
    tab.page.get_by_role("button", name="Pin this run").dispatch_event("click")
    tab.keys("Enter")
    expect(tab.panel("model").locator(".lp-labels")).to_contain_text("α = 0.2")
    tab.says("For the run “α = 0.4”")


def test_the_rerun_undoes_a_scene_that_came_ahead_in_vain(tab):
    def for_another_rate(route):
        route.continue_(
            post_data=json.dumps(route.request.post_data_json).replace('"value": 0.5', '"value": 9')
        )

    tab.open().settle().page.route("**/express", for_another_rate)
    tab.page.evaluate(SAYS_WHEN_DRAWN % "window.drawn = (window.drawn ?? 0) + 1")
    tab.keys("f")
    for times in (2, 4):
        tab.player.evaluate(
            "(root, event) => root.closest('dialog').parentNode.player.host.send(event)",
            {"kind": "Set", "name": "rate", "value": 0.5},
        )
        tab.page.wait_for_function(f"window.drawn >= {times}")
        ends_on(tab, "/")


@pytest.mark.parametrize("presenting", [False, True])
def test_the_scene_follows_a_slider_and_only_where_it_is_let_go_counts(tab, presenting):
    tab.open("/?rate=0.37&epoch=40").settle().keys(*"f" * presenting)
    holder = ".lp-ladder-control" if presenting else "[data-testid=stSlider]"
    box = tab.page.locator(holder).first.bounding_box()
    slider = tab.page.locator(holder).first.locator("input")
    rungs = list(Walker("/?rate=0.37").item(slider.get_attribute("aria-label")).options)

    def move_to(share):
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=3)
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        return rungs[int(slider.input_value())]

    move_to(rungs.index(0.37) / (len(rungs) - 1))
    tab.page.mouse.down()
    for share in (0.2, 0.8, 0.4):
        shows(tab, f"/?rate={(rate := move_to(share))}")
        tab.at(40)
    assert (rate != 0.37, "rate=0.37" in tab.page.url) == (True, True)
    tab.page.mouse.up()
    ends_on(tab, f"/?rate={rate}")
    tab.page.wait_for_url(f"**rate={rate:g}&*")
    rungs.remove(0.37)
    tab.page.mouse.down()
    rate = move_to(0.6)
    tab.page.evaluate("addEventListener('pointerup', () => location.reload())")
    with tab.page.expect_navigation():
        tab.page.mouse.up()
    ends_on(tab, f"/?rate={rate}")
