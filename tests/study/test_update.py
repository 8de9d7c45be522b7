"""Sequences of actions in which work could be lost."""

import json

import numpy as np
import pytest

from playground import engine
from playground.data.examples import EXAMPLES
from playground.scenes.run_names import run_names
from playground.scenes.view import view
from playground.study import events
from playground.study.link import query_of
from playground.study.settings import Training
from playground.study.transfer import read_state, written_state
from playground.study.update import NOT_POSSIBLE
from tests.packets import unpacked
from tests.study.walker import BASE, FILES, NAMED, Walker, offered, two_sheets

LARGE = b"x,y\n" + b"".join(b"%d.%s,%d\n" % (i % 97, b"25" * 250, i % 3 % 2) for i in range(2200))


def held(walker):
    return set(walker.dataset.row_ids[walker.study.task.held_rows])


def scene_text(walker):
    return json.dumps(unpacked(view(walker.state, walker.cache).scene().content)[0], ensure_ascii=False)


def test_looking_at_softmax_chooses_no_data_and_setting_anything_there_does():
    walker = Walker().go("softmax")
    assert (walker.settings.data, walker.go("threshold").settings.data) == ("grades", "twenty")
    assert walker.go("softmax").set("Epochs", 50).go("results").settings.data == "grades"


def test_each_page_keeps_its_frame_and_part_unless_a_cue_came_since():
    walker = Walker().do(events.Look(1, 250.0)).go("likelihood").do(events.Turn(1)).do(events.Turn(1))
    assert walker.go("sigmoid").state.place.frame == 250
    assert walker.set("w", 1.0).do(events.Look(1, 260.0)).state.place.frame == 0
    assert walker.go("likelihood").do(events.Turn(1)).state.place.part == 2


def test_removals_made_on_one_picture_remove_those_students():
    walker = Walker("/?data=six")
    for event in [walker.gesture(events.RemoveRow, row=row) for row in (1, 2, 2, 5)]:
        walker.do(event)
    assert walker.dataset.X[:, 0].tolist() == [3, 4, 6]


def test_a_gesture_on_data_that_has_gone_changes_nothing():
    walker = Walker("/?data=six")
    late = walker.gesture(events.RemoveRow, row=1)
    assert len(walker.set("Data", "twenty").do(late).dataset.y) == 20
    assert "earlier data" in walker.said


def test_undo_takes_back_the_edit_and_leaves_a_later_setting():
    walker = Walker().add("Pass", 2).set("Learning rate α", 0.3).press("Undo")
    assert (len(walker.dataset.y), walker.settings.rate) == (20, 0.3)


def test_a_links_edits_can_be_undone_one_by_one():
    assert len(Walker("/?edits=:1:2~:1:3").press("Undo").dataset.y) == 21


def test_a_classic_is_on_unedited_data_and_says_so_and_undo_brings_the_visitors_back():
    walker = Walker("/?data=six").add("Pass", 1).set("Data", "iris").set("Epochs", 77).press("Separable")
    assert walker.study.trial(walker.study.training).best.separated
    assert "changes the data" in walker.said
    assert (walker.press("Undo").settings.data, walker.settings.epochs) == ("iris", 77)
    assert len(walker.set("Data", "six").dataset.y) == 7


@pytest.mark.parametrize("own", [False, True])
def test_edits_move_no_other_row_across_the_hold_out(own):
    walker = Walker("/?holdout=0.4")
    if own:
        walker.bring("named.csv")
    before = held(walker)
    gone = min(set(walker.dataset.row_ids) - before)
    walker.add(walker.dataset.class_names[0], 2).do(walker.gesture(events.RemoveRow, row=int(gone)))
    assert held(walker) == before != set()
    assert own or held(Walker(f"/?{query_of(walker.state)}")) == before


def test_a_link_from_before_keeps_its_split_and_later_edits_keep_it_too():
    walker = Walker("/?v=1&holdout=0.4&edits=:1:2~3::")
    assert walker.study.task.held_rows.tolist() == engine.hold_out(walker.dataset.y, 0.4, 0)[1].tolist()
    assert held(walker) == held(walker.add("Fail", 4))


def test_a_pin_whose_start_no_longer_fits_is_named_for_what_it_does():
    walker = Walker("/?data=generated&start=2,1&epochs=9").press("Pin this run").set("Learning rate α", 0.1)
    assert walker.item("Unpin").label == "Unpin: α = 0.5"
    assert "from (2, 1)" in walker.set("Start", "zero").item("Unpin").label
    assert "from (2, 1)" not in scene_text(walker.set("Add hours slept", True))
    assert "from (2, 1)" in scene_text(walker.set("Add hours slept", False))


@pytest.mark.parametrize(
    "starts",
    [[(0, 0, 1, 0, 0, 0), (0, 0, 1, 0, 0, 2)], [(1.0001, 2), (1.0002, 2)], [(0,) * 6, (0, 0, 0, 0, 5, 0)]],
)
def test_different_runs_never_share_a_name(starts):
    assert len(set(run_names([Training(start=start) for start in starts]))) == 2


def test_a_pin_past_the_cap_is_named_and_the_charts_stay():
    walker = Walker("/softmax?data=generated&grades=1&batch=1").press("Pin this run").set("Update by", 0)
    assert "“row by row” is left out" in walker.set("Number of students", 2000).remarks
    assert "row by row" not in scene_text(walker)


def test_stepping_through_rows_passes_those_that_are_alike():
    walker = Walker("/?data=iris")
    assert [walker.set("Copy row number", row).item("Copy row").event.value for row in (34, 35, 38)] == [
        34,
        35,
        38,
    ]


def test_links_hold_the_picture_and_the_reference_class():
    walker = Walker("/data?data=iris").set("Picture: across", "petal width").set("Picture: up", "")
    linked = Walker(f"/data?{query_of(walker.state)}")
    assert [linked.item(f"Picture: {way}").event.value for way in ("across", "up")] == ["petal width", ""]
    walker.go("results").set("Reference class", "virginica").go("sigmoid").go("results")
    assert Walker(f"/results?{query_of(walker.state)}").study.reference == 2


def test_a_link_made_with_a_file_keeps_its_settings_for_that_file():
    made = Walker().bring("graded.csv").set("Epochs", 44).press("Pin this run").set("Learning rate α", 0.07)
    made.set("This class against the rest", "x")
    opened = Walker(f"/?{query_of(made.state)}")
    assert "Upload that file" in opened.remarks
    assert opened.go("data").bring("graded.csv").settings == made.settings


def test_points_and_cells_are_one_table_with_one_history():
    walker = Walker().bring("named.csv").add("no", 3.125, 0).edit(changed={2: {"Größe": "9"}})
    assert (walker.dataset.X[[0, -1], 0].tolist(), walker.dataset.y[-1]) == ([9, 3.12], 0)
    assert walker.set("Positive class", "no").dataset.y[-1] == 1
    assert (walker.press("Undo").press("Undo").dataset.X[0, 0], len(walker.dataset.y)) == (0.5, 13)
    assert len(walker.press("Undo").dataset.y) == 12


def test_a_point_on_a_file_takes_its_pass_mark_levels_and_decimal_mark():
    rows = "".join(f"{i};1,{i}25;{'ab'[i % 2]};{i * 37 % 100}\n" for i in range(1, 10))
    walker = Walker().bring("marks.csv", f"id;x;group;score\n{rows}".encode())
    walker.set("Target", "score").set("Pass mark, or grade bands", "50").set("Decimal mark", ",")
    before = walker.dataset.X.tolist()
    assert walker.add("50 or more", 1.234, 0.8).dataset.X.tolist() == [*before, [1.234, 1]]
    assert walker.dataset.y[-1] == 1


@pytest.mark.parametrize(
    "act",
    [
        lambda walker: walker.bring("named.csv"),
        lambda walker: walker.set("Encoding", "utf-8"),
        lambda walker: walker.bring("base.csv").press("Undo"),
        lambda walker: walker.bring("picture.png").press("Forget my file"),
        lambda walker: walker.set("Separator", "|").set("Separator", ";"),
        lambda walker: walker.bring("base.csv").bring("named.csv"),
        lambda walker: (
            walker.press("Undo").press("Undo").press("Undo").press("Redo").press("Redo").press("Redo")
        ),
    ],
)
def test_edits_and_choices_outlast_what_is_done_to_the_file(act):
    walker = Walker("/data").bring("named.csv").set("Positive class", "no").edit(changed={2: {"Größe": "9"}})
    act(walker)
    assert (walker.dataset.X[0, 0], walker.dataset.class_names, walker.state.draft) == (
        9,
        ["yes", "no"],
        None,
    )


def test_edits_follow_a_column_that_another_encoding_renames():
    walker = Walker("/data").bring("named.csv", NAMED.encode("cp1252")).set("Encoding", "cp1250")
    walker.edit(changed={2: {walker.dataset.feature_names[0]: "9"}}).set("Encoding", "cp1251")
    assert (walker.dataset.feature_names, walker.dataset.X[0, 0]) == (["GrцЯe"], 9)


def test_a_stray_label_can_be_corrected_after_its_class_was_kept():
    walker = Walker("/data").bring("stray.csv").press("No, drop").edit(changed={14: {"y": "Pass"}})
    assert (walker.state.draft, walker.dataset.class_names, len(walker.dataset.y)) == (
        None,
        ["Fail", "Pass"],
        13,
    )


def test_a_refused_edit_waits_in_the_table_and_other_pages_say_that_they_lack_it():
    walker = Walker("/data").bring("base.csv").edit(changed={line: {"y": "1"} for line in (2, 3, 5)})
    assert "Not in use yet: your latest change to base.csv" in walker.go("results").remarks
    assert walker.go("data").edit(changed={7: {"y": "0"}}).dataset.y.tolist() == [1, 1, 1, 1, 1, 0]


def test_going_back_from_a_refused_file_stays_on_the_data_in_use():
    walker = Walker().bring("base.csv").set("Data", "iris").bring("picture.png").press("Go back")
    assert (walker.settings.data, walker.state.draft) == ("iris", None)


def test_a_file_that_the_tab_could_not_keep_is_asked_for_and_gets_its_choices_back():
    walker = Walker().bring("big.csv", LARGE).set("Positive class", "0").set("Epochs", 7).add("0", 3)
    before, X = walker.settings, walker.dataset.X
    walker.state = read_state(written_state(walker.state))
    assert "Bring big.csv again" in walker.remarks
    assert walker.bring("big.csv", LARGE).settings == before
    assert np.array_equal(walker.dataset.X, X)
    assert walker.dataset.class_names == ["1", "0"]


def test_a_forgotten_file_is_held_nowhere_and_a_replaced_large_one_is_let_go():
    walker = Walker("/data").bring("base.csv").bring("named.csv").edit(changed={2: {"name": "Zoe"}})
    assert walker.press("Forget my file").state.contents == {}
    assert not any(word in written_state(walker.state) for word in ("Zoe", "Größe", "Gr\\u", ".csv"))
    assert list(Walker().bring("big.csv", LARGE).bring("base.csv").state.contents.values()) == [BASE.encode()]


def test_a_new_link_in_the_same_tab_keeps_the_file_at_hand():
    walker = Walker().bring("base.csv").add("1", 2).open("/?data=six")
    assert len(walker.set("Data", "own").dataset.y) == 7
    assert list(walker.state.contents.values()) == [FILES["base.csv"]]


@pytest.mark.parametrize("text", ["", "[", '{"settings": {"epochs": 1e9}}', '{"settings": {"data": "x"}}'])
def test_a_damaged_state_is_refused(text):
    with pytest.raises(ValueError, match=r"no state|Expecting"):
        read_state(text)


@pytest.mark.parametrize("data", [*EXAMPLES, "generated", "own"])
@pytest.mark.parametrize("optimizer", ["momentum", "adam", "newton"])
def test_each_optimiser_brings_a_rate_that_suits_the_data(data, optimizer):
    walker = Walker("/softmax").bring("graded.csv").set("Data", data).set("Learning rate α", 900.0)
    walker.set("Optimiser", optimizer)
    assert walker.study.trial(walker.study.training).verdict.state == (
        "separable" if data == "six" else "converged"
    )
    assert (
        data == "own" or Walker(f"/?data={data}&optimizer={optimizer}").settings.rate == walker.settings.rate
    )


def test_newtons_method_offers_no_rate_and_no_batches():
    walker = Walker("/?data=six").set("Optimiser", "newton")
    labels = {getattr(item, "label", "") for item in offered(walker.study)}
    assert not labels & {"Learning rate α", "Update by", "Momentum β"}
    assert "batch=4 is not valid" in Walker("/?optimizer=newton&batch=4").said
    assert "pin1=" in Walker("/?pin1=optimizer:newton~batch:1").said


def test_runs_are_named_only_by_settings_that_they_use():
    runs = [
        Training(rate=0.3),
        Training(optimizer="adam", rate=0.1, shuffle=True),
        Training(optimizer="newton", rate=7.0),
    ]
    assert run_names(runs) == ["descent, α = 0.3", "Adam, α = 0.1", "Newton"]


@pytest.mark.parametrize("data", ["twenty", "challenger", "iris", "grades"])
@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
@pytest.mark.parametrize("change", [("Update by", 1), ("Update by", 8), ("Standardise the features", False)])
def test_an_optimisers_rate_follows_the_batches_and_the_scaling(data, optimizer, change):
    walker = Walker(f"/softmax?data={data}&epochs=200").set("Optimiser", optimizer).set(*change)
    run = walker.study.trial(walker.study.training).run
    assert run.objective[-1] < run.objective[0]
    assert walker.set("Learning rate α", 0.7).set("Update by", 0).settings.rate == 0.7


def test_a_run_past_the_cap_offers_the_epochs_that_fit():
    walker = Walker("/?data=rare&optimizer=adam&batch=1")
    assert not view(walker.state).usable
    assert view(walker.press("Train for").state).usable


def test_a_charts_undo_stops_at_the_edits():
    walker = Walker().bring("base.csv").add("1", 2)
    for _ in range(3):
        walker.do(events.Undo(only_edits=True))
    assert (walker.settings.data, len(walker.dataset.y)) == ("own", 6)


def test_undoing_the_choice_of_data_brings_no_pins_or_settings_of_the_other_data():
    walker = Walker("/?data=six").set("Data", "challenger").set("Epochs", 77).press("Pin this run")
    made = walker.settings
    assert walker.press("Undo").settings == Walker("/?data=six").settings
    assert walker.press("Redo").settings == made


def test_each_sheet_keeps_its_own_choices_and_edits():
    walker = Walker("/data").bring("book.xlsx", two_sheets()).set("Positive class", "0")
    walker.edit(changed={2: {"x": "9"}}).set("Sheet", "large")
    assert (walker.dataset.X[0, 0], walker.dataset.class_names) == (1000, ["0", "1"])
    assert (walker.set("Sheet", "small").dataset.X[0, 0], walker.dataset.class_names) == (9, ["1", "0"])


def test_other_data_leaves_a_refused_file_behind():
    assert Walker().bring("picture.png").set("Data", "iris").state.draft is None


@pytest.mark.parametrize(
    ("name", "classes", "said"),
    [("big.csv", ["1", "0"], "has changed"), ("b.csv", ["0", "1"], "another file")],
)
def test_another_file_than_the_one_asked_for_is_told_apart(name, classes, said):
    walker = Walker().bring("big.csv", LARGE).set("Positive class", "0")
    walker.state = read_state(written_state(walker.state))
    assert said in walker.bring(name, LARGE + b"1,0\n").said
    assert walker.dataset.class_names == classes


def test_a_late_choice_of_a_column_that_has_gone_is_refused():
    assert Walker().bring("base.csv").do(events.Choose("target", "passed")).said == NOT_POSSIBLE


def test_a_file_that_also_gave_new_rows_comes_back_with_its_edits():
    walker = Walker().bring("base.csv").add("1", 2).bring("named.csv").bring("base.csv", new_rows=True)
    assert len(walker.set("Positive class", "no").bring("base.csv").dataset.y) == 7
