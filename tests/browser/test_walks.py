"""Seeded walks in real browsers. `update` gets each action too, and the screen must show its `view`."""

import os
import random
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from playground.player import WORKINGS
from playground.scenes.controls import Button, Control, main_controls
from playground.scenes.lessons import LESSONS
from playground.scenes.view import opening_place, view
from playground.study import events
from playground.study.link import frame_key
from playground.study.pages import PAGES, TRAINING_PAGES
from playground.study.transfer import read_event
from tests import serving
from tests.study.walker import FILES, Walker, flattened, offered, random_value

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("PLAYGROUND_WALKS", 1)))
UNFOLD = "[data-testid=stExpander] details:not([open]) > summary"
OVERHEAR = """() => {
    const { enclose } = Object.getPrototypeOf(playgroundTab);
    window.sent = [];
    playgroundTab.enclose = function (event) { sent.push(event); enclose.call(this, event) } }"""


HANDLES = """[...document.querySelectorAll('.lp-grid .lp-graph')].flatMap(graph => {
    const {xaxis, yaxis} = graph._fullLayout, box = graph.getBoundingClientRect();
    return graph.data.filter(trace => ['shift', 'tilt', 'start', 'timeline'].includes(trace.meta))
        .map(({x, y}) => [xaxis.l2p((x[0] + x.at(-1)) / 2), yaxis.l2p(y[0])])
        .filter(([x, y]) => x > 1 && x < xaxis._length - 1 && y > 30 && y < yaxis._length - 30)
        .map(([x, y]) => [box.left + xaxis._offset + x, box.top + yaxis._offset + y]) })"""


class Walk:
    def __init__(self, tab, server, seed):
        self.tab, self.page, self.server = tab, tab.page, server
        self.dice, self.model, self.log = random.Random(seed), Walker("/?epochs=30"), []
        self.visited, self.position = ["sigmoid"], 0
        tab.open("/?epochs=30").page.set_default_timeout(15_000)

    def run(self, steps, rare):
        usual = [*[self.use_a_control] * 12, *[self.turn_the_page] * 4, *[self.use_the_player] * 3]
        usual += [
            self.upload,
            self.upload,
            self.touch_the_chart,
            self.touch_the_chart,
            self.drag,
            self.drag,
            self.toggle_the_numbers,
            self.present,
            self.travel,
            self.reload,
        ]
        actions = [*(self.dice.choice(usual) for _ in range(steps)), *rare]
        self.dice.shuffle(actions)
        for action in actions:
            self.log.append(action.__name__)
            try:
                action()
                self.check()
            except Exception as failure:
                failure.add_note("\n".join(map(str, self.log)))
                raise

    def do(self, event):
        self.log.append(event)
        self.model.do(event)

    def look(self, frame):
        place = self.model.state.place
        return events.Look(place.cue, frame, enlarged=place.enlarged)

    def widget(self, control):
        kinds = {"number": "NumberInput", "slider": "Slider", "ladder": "Slider", "switch": "Checkbox"}
        kinds |= {"pick": "Selectbox", "picks": "MultiSelect", "text": "TextInput", "prose": "TextArea"}
        name = re.compile(rf"^[\s`]*{_loosely(control.label)}[\s`]*$")
        label = (
            self.page.get_by_test_id("stWidgetLabel").filter(has_text=name).or_(self.page.get_by_label(name))
        )
        found = self.page.get_by_test_id(f"st{kinds[control.kind]}").filter(has=label)
        # Built-in data and a file that awaits an answer can each have a feature picker.
        return found.last if isinstance(control.event, events.Choose) else found.first

    def unfold(self):
        if self.page.locator(UNFOLD).count():
            self.page.evaluate(f"document.querySelectorAll('{UNFOLD}').forEach(summary => summary.click())")
            self.tab.settle().page.wait_for_timeout(400)

    def use_a_control(self):
        items = [item for item in offered(self.model.study) if isinstance(item, Control | Button)]
        if not items:
            return
        item = self.dice.choice([*items, items[0], items[0]])
        self.unfold()
        if isinstance(item, Button):
            if not item.disabled:
                self.page.get_by_role("button", name=re.compile(f"{_loosely(item.label)} ?$")).and_(
                    self.page.locator("[data-testid^=stBaseButton]")
                ).click()
                self.do(item.event)
            return
        was, value, widget = item.event.value, random_value(item, self.dice), self.widget(item)
        if item.kind == "slider":
            value = (
                round(was + item.step, 9) if was + item.step <= item.bounds[1] else round(was - item.step, 9)
            )
            if round(was / item.step, 6) % 1:
                return  # a key would move it to the next step, and not by one
            widget.get_by_role("slider").press("ArrowRight" if value > was else "ArrowLeft")
            self.page.wait_for_timeout(300)
        elif item.kind == "ladder":
            rungs = list(item.options)
            value = rungs[rungs.index(was) - 1 if was > rungs[0] else 1]
            widget.get_by_role("slider").press("ArrowRight" if value > was else "ArrowLeft")
            self.page.wait_for_timeout(300)
        elif item.kind == "picks":
            if not was:
                return
            value = was[1:]
            widget.get_by_role("button", name=re.compile("^Remove")).first.click()
            self.page.keyboard.press("Escape")
        elif item.kind == "pick":
            widget.scroll_into_view_if_needed()
            self.page.wait_for_timeout(200)  # scrolling shuts an open list
            widget.get_by_role("combobox").click()
            self.page.get_by_role("option", name=item.options[value], exact=True).click()
        elif item.kind == "switch":
            widget.get_by_text(item.label).click()
        elif item.kind == "prose":
            widget.locator("textarea").click()
            self.tab.keys("ControlOrMeta+a", "Delete", *value, "ControlOrMeta+Enter")
        elif item.label == "Epochs" and was + item.step <= item.bounds[1] and self.dice.random() < 0.5:
            value = was + item.step
            widget.get_by_role("button", name="Increment").click()
        else:
            widget.locator("input").click()  # by keys, since `fill` does not work in a stock Firefox
            self.tab.keys("ControlOrMeta+a", "Delete", *str(value), "Enter")
        if value != was:
            self.do(replace(item.event, value=value))

    def turn_the_page(self):
        page = self.dice.choice([each for each in (*PAGES, *PAGES[:5]) if each != self.model.state.page])
        self.tab.go(LESSONS[page].title if page in LESSONS else page.title())
        self.position += 1
        self.visited[self.position :] = [page]
        self.do(events.Open(page))

    def travel(self):
        ways = [way for way in (-1, 1) if 0 <= self.position + way < len(self.visited)]
        if ways:
            self.position += (way := self.dice.choice(ways))
            self.page.evaluate(f"history.go({way})")
            self.do(events.Open(self.visited[self.position]))

    def reload(self):
        self.page.reload()

    def restart(self):
        self.tab.outlive(self.server)

    def upload(self):
        if self.model.state.page not in LESSONS:
            name = self.dice.choice(list(FILES))
            self.unfold()
            self.tab.upload(name, FILES[name])
            self.page.wait_for_timeout(500)
            self.do(events.Bring(events.File.of(name, FILES[name])))

    def use_the_player(self):
        state, scene = self.model.state, view(self.model.state, self.model.cache).scene
        if not scene or state.page == "data":
            return
        self.tab.player.focus()
        if state.page in LESSONS and self.dice.random() < 0.5:
            self.tab.keys(key := self.dice.choice("np"))
            return self.do(events.Turn(1 if key == "n" else -1))
        self.tab.keys("Home", "ArrowRight", "ArrowRight")
        frame = float(scene().timeline.values[:3][-1])
        self.page.wait_for_timeout(300)
        self.do(self.look(frame) if frame_key(state) else events.Rest(frame))

    def touch_the_chart(self):
        """Pixels decide the event, so it is taken from what the tab sends."""
        shown = view(self.model.state, self.model.cache)
        if self.model.state.page not in TRAINING_PAGES or not shown.scene:
            return
        edit = self.page.get_by_role("button", name="Edit points")
        key = "model" if edit.is_visible() and self.dice.random() < 0.7 else "surface"
        if not self.tab.panel(key).is_visible():
            return
        self.tab.panel(key).scroll_into_view_if_needed()
        if key == "model" and edit.get_attribute("aria-pressed") != "true":
            edit.click()
        self.page.evaluate(OVERHEAR)
        area = self.tab.panel(key).locator(".nsewdrag")
        box = area.bounding_box()
        self.page.mouse.click(
            *(
                box[at] + box[size] * self.dice.uniform(0.2, 0.8)
                for at, size in (("x", "width"), ("y", "height"))
            )
        )
        self.do_what_was_sent()

    def do_what_was_sent(self):
        self.page.wait_for_function("sent.length")
        self.tab.settle()
        for event in self.page.evaluate("sent"):
            self.do(read_event(event))

    def drag(self):
        """The curve, the surface's dot or the threshold, whichever the page has in sight."""
        edit = self.page.get_by_role("button", name="Edit points", pressed=True)
        if edit.is_visible():
            edit.click()
        handles = self.page.evaluate(HANDLES)
        if handles:
            x, y = self.dice.choice(handles)
            self.page.evaluate(OVERHEAR)
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x + self.dice.choice([-30, 30]), y + self.dice.choice([-20, 20]), steps=3)
            self.page.mouse.up()
            self.do_what_was_sent()

    def toggle_the_numbers(self):
        if self.page.get_by_role("button", name="This update, in numbers").is_visible():
            self.tab.player.focus()
            self.tab.keys("u")
            place = self.model.state.place
            enlarged = "" if place.enlarged else WORKINGS
            self.do(events.Look(place.cue, place.frame, enlarged=enlarged))

    def present(self):
        shown = view(self.model.state, self.model.cache)
        typed = [each for each in main_controls(shown.controls) if each["kind"] == "number"]
        if shown.scene and typed and self.model.state.page != "data":
            control = self.model.item(self.dice.choice(typed)["label"])
            value = random_value(control, self.dice)
            self.tab.press("Present")
            field = self.tab.player.get_by_role("spinbutton", name=control.label, exact=True)
            field.click()
            self.tab.keys("ControlOrMeta+a", "Delete", *str(value), "Enter")
            if value != control.event.value:
                self.do(replace(control.event, value=value))
            self.tab.settle().press("Exit")

    def check(self):
        self.tab.settle()
        state, shown = self.model.state, view(self.model.state, self.model.cache)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        if shown.scene:
            scene = shown.scene()
            expect(self.tab.player).to_have_attribute("data-scene", str(scene.digest))
            wanted = opening_place(state, scene.timeline).frame
            values = scene.timeline.values
            frame = values[abs(values - (scene.timeline.opening if wanted is None else wanted)).argmin()]
            assert self.tab.frame == frame
            if wanted is not None and frame_key(state):
                self.model.do(self.look(float(frame)))
        else:
            expect(self.tab.player).to_have_count(0)
        for control in flattened(shown.controls):
            if isinstance(control, Control) and self.widget(control).is_visible():
                self.check_control(control)
        items = [*offered(self.model.study), *flattened(shown.body)]
        quiet = [item for item in items if getattr(item, "look", "") == "quiet"]
        expect(self.page.get_by_test_id("stBaseButton-tertiary")).to_have_count(len(quiet))

    def check_control(self, control):
        field, value = self.widget(control).locator("input").first, control.event.value
        if control.kind == "switch":
            expect(field).to_be_checked(checked=value)
        elif control.kind == "pick":
            expect(field).to_have_value(control.options[value])
        elif control.kind == "ladder":
            expect(field).to_have_value(str(list(control.options).index(value)))
        elif control.kind == "number" and value is not None:
            assert float(field.input_value()) == pytest.approx(value, rel=1e-5), control.label


def _loosely(text):
    """Words that stand in a code span may gain spaces."""
    return r"\s*".join(
        re.sub(r"[^\w]", lambda mark: "\\" + mark[0] if mark[0].isascii() else mark[0], word)
        for word in text.split()
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_in_chromium(new_tab, seed):
    with serving.serve(prefix="some/prefix") as server:
        walk = Walk(new_tab(server.address), server, seed)
        walk.run(40, [walk.restart, walk.reload, walk.travel, walk.upload, walk.drag, walk.present])


def test_a_short_walk_in_firefox(new_tab, firefox, server):
    walk = Walk(new_tab(browser=firefox), server, seed=100)
    walk.run(14, [walk.reload, walk.travel, walk.upload, walk.touch_the_chart, walk.drag])
