"""Questions, columns and tables of counts, from the controls to the numbers."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from playground.data.build.plan import Plan
from playground.export import results
from playground.export.downloads import download
from playground.scenes.controls import Control
from playground.scenes.results import tables
from playground.scenes.view import view
from playground.study.link import query_of
from playground.study.pages import COURSE_PAGE, PAGES
from playground.study.transfer import read_event
from tests.packets import headline_of
from tests.scenes.reading import words
from tests.study.walker import BASE, Walker

CASES = [
    (1, "a", "Pass", 2),
    (1, "a", "Fail", 18),
    (2, "b", "Pass", 10),
    (2, "b", "Fail", 9),
    (3, "a", "Pass", 18),
]
CASES += [
    (3, "a", "Fail", 2),
    (4, "b", "Pass", 7),
    (4, "b", "Fail", 0),
    (2, "a", "Pass", 5),
    (2, "a", "Fail", 6),
]


def counted_and_repeated(link):
    counted = "hours,group,result,n\n" + "".join(f"{x},{g},{y},{n}\n" for x, g, y, n in CASES)
    repeated = "hours,group,result\n" + "".join(f"{x},{g},{y}\n" * n for x, g, y, n in CASES)
    walkers = [Walker(f"/data?data=own&{link}").bring("f.csv", text.encode()) for text in (counted, repeated)]
    return walkers[0].set("Role of n", "count"), walkers[1]


@pytest.mark.parametrize(
    "link", ["epochs=40", "epochs=9&holdout=0.3&batch=8&shuffle=1&balanced=1&optimizer=adam"]
)
def test_every_number_of_a_counted_table_is_that_of_its_repeated_rows(link):
    walkers = counted_and_repeated(link + "&rate=0.1")
    assert "10 rows standing for 77 cases" in walkers[0].remarks
    for page in ("sigmoid", "softmax", "threshold"):
        counted, repeated = (headline_of(view(each.go(page).state).scene().content, 7) for each in walkers)
        assert counted == pytest.approx(repeated, nan_ok=True), page
    studies = [each.go("results").study for each in walkers]
    trials = [study.trial(study.training) for study in studies]
    pd.testing.assert_frame_equal(
        *(results.coefficient_table(t, s.inference()) for t, s in zip(trials, studies, strict=True))
    )
    counted, repeated = (tables.accuracy_panel(t.task, t.best.model, "", 0.5).table for t in trials)
    assert [[words(cell) for cell in row] for row in counted] == [
        [words(cell) for cell in row] for row in repeated
    ]


def test_a_counted_table_has_every_page_and_download(tmp_path):
    walker = counted_and_repeated("epochs=30&holdout=0.3&mine=1")[0]
    for page in PAGES:
        assert page == COURSE_PAGE or view(walker.go(page).state).scene().content
    study = walker.go("results").study
    lines = download(study, "predictions")[1].decode().splitlines()
    held = lines[0].split(",").index('"cases held out"')
    assert (len(lines), sum(int(line.split(",")[held]) for line in lines[1:])) == (11, 77 - study.task.cases)
    (tmp_path / "script.py").write_bytes(download(study, "script")[1])
    printed = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, check=True
    )
    assert f"{study.trial(study.training).run.loss[-1]:.4f}"[:-1] in printed.stdout


def test_successes_out_of_a_total_can_be_set_column_by_column():
    walker = Walker("/data").bring("f.csv", b"dose,n,dead\n1,20,2\n2,20,10\n3,20,18\n")
    walker.set("Role of dead", "outcome").set("Role of n", "trials")
    assert walker.study.trial(walker.study.training).best.model.weights == pytest.approx([2.1972], abs=1e-4)
    assert "3 rows standing for 60 cases" in walker.remarks
    assert "stands for several" in walker.go("sigmoid").add(walker.dataset.class_names[0], 2).said


def test_a_question_is_answered_in_a_click_on_any_page_and_can_be_asked_again():
    walker = Walker().bring("coded.csv")
    assert "999" in walker.remarks
    likely = next(item for item in walker.items if getattr(item, "look", "") == "likely")
    assert len(walker.do(likely.event).do(likely.event).dataset.y) == 6
    assert "on 6 of 7 rows, in coded.csv" in walker.scene["heading"]["basis"]
    assert walker.go("data").press("Drop my choices").state.draft


def test_names_and_the_reference_level_reach_the_pages_and_points_still_reach_the_cells():
    walker = Walker("/data").bring("graded.csv").set("Features", ("hours", "group"))
    walker.set("Name of hours", "study time").set("Reference level of group", "c").set(
        "Name of the class x", "low"
    )
    assert walker.dataset.feature_names == ["study time", "group=a", "group=b"]
    assert "(low, y or z) from study time and group" in walker.remarks
    walker.set("Role of group", "left out").set("Name of grade", "mark").go("softmax").add("low", 2.5)
    assert (walker.dataset.X[-1].tolist(), walker.dataset.y[-1]) == ([2.5], 0)


def test_one_click_swaps_the_classes_whatever_they_are_called():
    walker = Walker("/data").bring("base.csv").set("Name of the class 1", "Pass").go("threshold")
    assert "that “y” is Pass, rather than 0," in walker.scene["heading"]["basis"]
    walker.do(read_event(walker.scene["heading"]["action"]["event"]))
    assert "that “y” is 0, rather than Pass," in walker.go("results").scene["heading"]["basis"]
    assert "that “y” is 0, rather than Pass," in walker.go("data").remarks
    assert "that “y” is Pass, rather than 0," in walker.press("Swap").remarks


def test_a_number_can_be_read_as_a_category_and_a_code_as_missing():
    ranks = "".join(f"{i % 4 + 1},{i * 7 % 5 % 2}\n" for i in range(40))
    walker = Walker("/data").bring("f.csv", f"rank,y\n{ranks}".encode()).set("Kind of rank", "category")
    assert walker.dataset.feature_names == ["rank=2", "rank=3", "rank=4"]
    assert len(walker.set("Also means missing", "4").dataset.y) == 30


def test_built_in_data_has_a_feature_picker_that_links_hold():
    walker = Walker("/softmax?data=iris").set("Features", ("petal length", "petal width")).add("setosa", 3, 1)
    linked = Walker(f"/softmax?{query_of(walker.state)}")
    assert np.array_equal(linked.dataset.X, walker.dataset.X)
    assert linked.dataset.X.shape == (151, 2)
    assert "at least one" in walker.set("Features", ()).said
    assert "features=9" in Walker("/?data=iris&features=9").said


def test_a_host_may_cap_the_numbers_that_a_file_expands_to():
    walker = Walker()
    walker.cache.most_values = lambda: 100
    assert "group" in walker.bring("graded.csv").remarks
    assert walker.state.draft


def test_successes_and_failures_can_change_places():
    walker = Walker("/data").bring("f.csv", b"dose,yes,no\n1,2,18\n2,10,10\n3,18,2\n")
    walker.set("Role of yes", "outcome").set("Role of no", "failures")
    assert "“yes” and “no”, 3 rows stand for 60 cases" in " ".join(walker.dataset.notes)
    assert walker.set("Role of yes", "failures").dataset.class_names == ["yes", "no"]


def test_notes_and_downloads_use_the_names_that_the_visitor_gave():
    walker = Walker("/data").bring("f.csv", b"ID,g,y\n1,a,0\n2,b,1\n3,a,1\n4,b,0\n5,,0\n6,a,1\n")
    for old, new in (("ID", "pupil"), ("g", "team"), ("y", "won"), ("the class 1", "Yes")):
        walker.set(f"Name of {old}", new)
    notes = " ".join(walker.dataset.notes)
    assert all(f"“{name}”" in notes for name in ("pupil", "team", "won", "Yes"))
    assert not any(f"“{name}”" in notes for name in ("ID", "g", "y", "1"))
    saved = download(walker.study, "predictions")[1].decode("utf-8-sig")
    assert saved.startswith('"line","pupil","team","won"')


@pytest.mark.parametrize(
    ("text", "target"),
    [(b"dose,dead,n\n1,2,20\n2,10,25\n3,18,30\n", "dead"), (b"age,yes,no\n1,2,18\n2,10,11\n3,18,4\n", "yes")],
)
def test_the_controls_agree_with_a_waiting_question_about_counts(text, target):
    walker = Walker("/data").bring("f.csv", text)
    values = {item.label: item.event.value for item in walker.items if isinstance(item, Control)}
    assert f"“{target}” counts successes" in walker.remarks
    assert (values["Target"], len(values["Features"])) == (target, 1)
    assert "Pass mark, or grade bands" not in values


def test_an_upload_is_planned_once_and_its_unedited_rows_are_kept_between_edits(monkeypatch):
    plans, start = [], Plan.__init__
    monkeypatch.setattr(Plan, "__init__", lambda *given, **named: plans.append(1) or start(*given, **named))
    walker = Walker("/data").bring("base.csv")
    assert (bool(walker.items), len(plans)) == (True, 1)
    walker.go("sigmoid").set("Share of rows held out", 0.3)
    for x in (1.5, 2.5, 3.5):
        plans.clear()
        assert len(walker.add("1", x).study.task.held_rows)
    assert len(plans) == 1


def test_a_file_that_was_saved_again_keeps_its_settings_even_through_a_question():
    walker = Walker().bring("f.csv", BASE.encode()).set("Epochs", 77)
    walker.state = walker.state.with_contents({})
    walker.bring("f.csv", f"{BASE}999,0\n".encode())
    assert walker.state.draft
    assert not walker.state.awaits_file
    assert (len(walker.press("“999” means missing").dataset.y), walker.state.settings.epochs) == (6, 77)


def test_a_row_with_no_outcome_is_in_no_other_columns_picture():
    walker = Walker("/data").bring("f.csv", f"{BASE}500,\n".encode())
    bars = next(item for item in walker.items if getattr(item, "description", "") == "The values of x")
    assert (sum(bars.heights), max(bars.heights)) == (6, 1)
