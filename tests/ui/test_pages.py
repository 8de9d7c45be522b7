import random
import re

import pytest

from playground import engine
from playground.dialogue.addresses import only_on_this_computer
from playground.scenes.controls import Control
from playground.scenes.view import view
from playground.study.pages import PAGES
from playground.ui.words import verbatim
from tests.study.walker import GRADED, flattened
from tests.ui.visitor import Visitor

MIRRORS = {"selectbox", "number_input", "slider", "select_slider", "toggle", "multiselect"}
MIRRORS |= {"text_input", "text_area"}


def test_each_page_opens_on_its_own_data_until_data_is_chosen():
    visitor = Visitor()
    assert visitor.headline()[:3] == pytest.approx([1.5046454, -4.0777134, 0.4014939], abs=2e-3)
    assert visitor.go("softmax").settings.data == "grades"
    assert "Converged" in visitor.scene["notice"]["text"]
    visitor.set("Data", "challenger").set("Learning rate α", 0.7)
    for page in PAGES:
        assert (visitor.go(page).settings.data, visitor.settings.rate) == ("challenger", 0.7)
        assert visitor.has_scene != (page == "course")
    assert visitor.go("sigmoid").widget("Learning rate α").value == 0.7


def test_an_example_brings_its_settings():
    visitor = Visitor().set("Learning rate α", 9.0).set("Data", "six")
    assert visitor.widget("Update by").value == 1
    assert visitor.headline()[:2] == pytest.approx([3.5846974230, -12.2609804091])


def test_pinned_runs_are_named_by_what_differs_and_leave_with_their_data():
    visitor = Visitor().press("Pin this run").set("Learning rate α", 0.05)
    names = {trace["name"] for trace in visitor.scene["panels"][3]["figures"][0]["data"]}
    assert names >= {"α = 0.5", "α = 0.05"}
    assert visitor.set("Data", "iris").settings.pins == ()
    assert len(visitor.press("Too small, right, too large").settings.pins) == 2


def test_too_much_work_is_refused_and_the_controls_stay():
    visitor = Visitor(data="generated", students="10000", epochs="100000", batch="2")
    assert "Reduce the epochs" in visitor.alerts
    assert visitor.set("Epochs", 3).has_scene


def test_edits_stay_with_the_rows_that_they_were_made_on():
    visitor = Visitor(data="generated", edits="99::")
    assert visitor.set("Learning rate α", 0.3).settings.edits
    assert visitor.set("Number of students", 20).settings.edits == ()
    assert visitor.set("Number of students", 100).settings.edits
    assert visitor.set("Data", "six").settings.edits == ()
    assert visitor.set("Data", "generated").settings.edits


def test_the_results_remedy_converges():
    visitor = Visitor(data="six").go("results")
    assert "told apart without error" in visitor.scene["notice"]["text"]
    visitor.send(visitor.scene["notice"]["remedy"]["event"])
    assert "an L2 penalty" in visitor.scene["heading"]["prose"]
    assert "Converged" in str(visitor.scene["details"])


@pytest.mark.parametrize("seed", range(6))
def test_after_any_sequence_of_controls_the_page_shows_what_view_says(seed):
    dice, visitor = random.Random(seed), Visitor(epochs="40")
    if seed % 2:
        visitor.upload(GRADED)
    visitor.unfold()
    for _ in range(30):
        app = visitor.app
        widgets = [
            *app.selectbox,
            *app.selectbox,
            *app.number_input,
            *app.slider,
            *app.toggle,
            *app.select_slider,
        ]
        widgets = [each for each in [*widgets, *app.button, *app.multiselect] if not each.disabled]
        if dice.random() < 0.2 or not widgets:
            visitor.go(dice.choice(PAGES))
        elif (widget := dice.choice(widgets)).type == "button":
            visitor.press(widget.label)
        elif widget.label not in ("Epochs", "Number of students"):  # large ones are slow, not different
            _operate(widget, dice)
            visitor.run()
        shown = view(visitor.unfold().session.state)
        assert shown.usable or re.search("more than one run may take|have a logarithm", visitor.alerts)
        assert visitor.has_scene == bool(shown.scene)
        assert not shown.scene or visitor.envelope["digest"] == shown.scene().digest
        values = [each.value for each in visitor.app.sidebar if getattr(each, "type", "") in MIRRORS]
        expected = [item.event.value for item in flattened(shown.controls) if isinstance(item, Control)]
        assert [tuple(value) if isinstance(value, list) else value for value in values] == expected


def _operate(widget, dice):
    if widget.type == "toggle":
        widget.set_value(not widget.value)
    elif widget.type == "selectbox":
        widget.select_index(dice.randrange(len(widget.options)))
    elif widget.type == "select_slider":
        widget.set_value(float(dice.choice(widget.options)))
    elif widget.type == "multiselect":
        widget.set_value([option for option in widget.options if dice.random() < 0.6])
    else:
        value = dice.choice([widget.min, widget.max, min(widget.min + widget.step, widget.max)])
        widget.set_value(value if isinstance(widget.value, float) else int(value))


@pytest.mark.parametrize(
    "text", ["![x](y)", "<b>", "$a$", "www.example.org", "a@b.cd", ":red[x]", "*a*", "_a_", "#", "1."]
)
def test_markdown_in_a_name_goes_in_a_code_span(text):
    assert verbatim(text) == f"` {text} `"


def test_plain_words_stay_plain_and_backticks_cannot_close_a_span():
    assert verbatim("“Größe” is 1,234.5 (line 3).") == "“Größe” is 1,234.5 (line 3)."
    assert verbatim("my_marks.csv: α = 2, from (-1, …)") == "my_marks.csv: α = 2, from (-1, …)"
    assert verbatim("a``b") == "``` a``b ```"


def test_only_an_address_that_others_can_reach_gets_a_qr_code():
    assert all(
        map(only_on_this_computer, ["http://localhost:8501", "http://127.0.0.1", "http://[::1]:1", ""])
    )
    assert not any(map(only_on_this_computer, ["https://example.org/app", "http://192.0.2.7:8501"]))


def test_a_long_run_is_trained_once_and_leaves_other_scenes_cached(monkeypatch):
    Visitor()
    visitor = Visitor(data="iris", epochs="60000").go("softmax")
    monkeypatch.setattr(engine, "train", lambda *_, **__: pytest.fail("A cached run was trained again."))
    assert visitor.set("petal width", 2.0).has_scene
    assert Visitor().has_scene


def test_a_fault_in_one_action_does_not_block_the_next(monkeypatch):
    visitor = Visitor()
    monkeypatch.setattr("playground.study.update.set_value", lambda *_: 1 / 0)
    visitor.widget("Epochs").set_value(5).run()
    assert "A fault" in visitor.alerts
    monkeypatch.undo()
    assert visitor.set("Epochs", 7).settings.epochs == 7


def test_a_select_box_shows_where_long_names_differ():
    rows = "".join(
        f"{i % 7},Outcome of the examination in {('May', 'June', 'July')[i % 3]}\n" for i in range(30)
    )
    options = Visitor().upload(f"x,grade\n{rows}").widget("This class against the rest").options
    assert sorted(option[:24].split()[-1] for option in options) == ["July", "June", "May"]
