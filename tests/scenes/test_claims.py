"""Pictures that could mislead. Each test holds one to the numbers behind it."""

import numpy as np
import pytest

from playground import engine
from playground.data.examples import twenty_students
from playground.export.downloads import download
from playground.scenes.controls import Control
from playground.scenes.lessons import LESSONS
from playground.study import events
from playground.study.link import query_of
from tests.scenes.reading import numbers, panel, scene_for, traces, words
from tests.study.walker import Walker

LONG = "Questionnaire on study habits and attitudes part"


def scene_at(link):
    return scene_for(Walker(link))


def rare_file():
    """30 positives in 3,000 rows, mixed with the others, and a 0-or-1 column first."""
    rows = (f"{'MF'[i % 2]},{i * 37 % 1000 / 10},{int(i % 100 == 51)}\n" for i in range(3000))
    return ("sex,age,ill\n" + "".join(rows)).encode()


def test_the_3d_views_show_true_heights():
    data = twenty_students()
    surface, *_ = panel(scene_at("/why-log-loss"), "log").figures[1].data
    for across, up in [(0, 0), (5, 40), (47, 47)]:
        theta = np.array([[surface["x"][across], surface["y"][up]]])
        assert surface["z"][up, across] == pytest.approx(engine.mean_losses(theta, data.X, data.y))


def test_on_iris_logistic_regression_ends_ahead_of_the_perceptron_and_no_line_is_promised():
    scene = scene_at("/perceptron?mine=1&data=iris")
    stepped, smooth = (traces(scene, "loss", name)[0]["y"].values[-1] for name in ("perceptron", "logistic"))
    assert smooth < min(stepped, 0.45)
    assert LESSONS["perceptron"].parts[0].name not in scene.lesson.parts


@pytest.mark.parametrize("address", ["why-sigmoid", "perceptron", "likelihood"])
def test_borrowed_data_gets_no_sentence_about_the_lessons_own_students(address):
    scene = scene_at(f"/{address}?mine=1&data=iris")
    assert (scene.lesson.question, scene.lesson.answer) == ("", "")
    assert "student" not in scene.heading.prose
    assert "sampled from 150 flowers" in scene.heading.basis


def test_a_borrowed_sample_has_a_real_axis_enough_of_a_rare_class_and_the_files_own_line_numbers():
    walker = Walker().bring("rare.csv", rare_file()).go("why-sigmoid").set("Use my data", True)
    scene = scene_for(walker)
    assert scene.panels[0].figures[0].layout["xaxis"]["title"]["text"] == "age"
    assert scene.notice is None
    scene, lines = scene_for(walker.go("likelihood")), rare_file().decode().splitlines()
    for frame in (0, 50, -1):
        line, age = numbers(scene.headline[0], frame)
        assert float(lines[int(line) - 1].split(",")[1]) == age


@pytest.mark.parametrize(("threshold", "wanted"), [(0.5, "Pass"), (0.51, "Fail")])
def test_the_pipeline_passes_a_probability_of_one_half_unless_the_threshold_is_higher(threshold, wanted):
    walker = Walker(f"/why-sigmoid?part=1&w=0.7&b=-2.1&threshold={threshold}")
    scene = scene_for(Walker(f"/why-sigmoid?{query_of(walker.state)}"))
    assert [words(text, 30) for text in scene.headline[1:]] == [
        "p = 1 ÷ (1 + exp(−z)) = 0.5000",
        f"class: {wanted}",
    ]
    assert f"{wanted}: 50.0% ◀ wins" in words(panel(scene, "bars").figures[0].description, 30)


def test_each_boundarys_label_gives_the_place_of_its_own_line():
    marks = scene_at("/why-sigmoid").panels[0].figures[0].data
    labelled = [trace for trace in marks if numbers(trace.get("label"), -1)]
    assert len(labelled) == 2
    for trace in labelled:
        assert numbers(trace["label"], -1) == pytest.approx(trace["x"].values[-1, :1])


def test_a_likelihood_stick_rises_from_zero_to_its_own_students_marker():
    marks = panel(scene_at("/likelihood"), "curve-B").figures[0].data
    feet, tips, _ = marks[2]["y"].values[-1].reshape(-1, 3).T
    assert not feet.any()
    assert tips.prod() == pytest.approx(3.25588e-4, rel=1e-5)
    for markers in (trace for trace in marks if "customdata" in trace):
        assert markers["y"] == pytest.approx(tips[markers["customdata"][:, 0]])


def test_launch_day_is_on_the_chart():
    assert (
        panel(scene_at("/?data=challenger&student=31"), "model").figures[0].layout["xaxis"]["range"][0] < 31
    )


def test_softmax_rows_lie_inside_the_chart_and_their_hover_gives_no_probability():
    figure = panel(scene_at("/softmax"), "model").figures[0]
    rows = [trace for trace in figure.data if trace.get("meta") == "rows"]
    assert {trace["hoverinfo"] for trace in rows} == {"x+name"}
    assert min(trace["y"].min() for trace in rows) - figure.layout["yaxis"]["range"][0] > 0.05


def test_with_pins_the_numbers_name_their_run_and_softmax_draws_one_runs_curves():
    scene = scene_at("/softmax?pin1=rate:0.01&pin2=rate:0.1&pin3=rate:3")
    for text in (scene.headline[0], panel(scene, "bars").title, panel(scene, "model").title, scene.story):
        assert "α = 0.5" in words(text)
    lines = [trace for trace in panel(scene, "model").figures[0].data if trace.get("line", {}).get("width")]
    assert [trace["name"] for trace in lines] == ["Fail", "Average", "Excellent", "true curves"]


@pytest.mark.parametrize(("link", "rows"), [("/?", 20), ("/?data=generated&students=90", 9)])
def test_the_updates_table_adds_up_to_its_gradient(link, rows):
    scene = scene_at(link)
    *pulls, mean = (numbers(row[-1], 7)[0] for row in panel(scene, "update-rows").table[1:])
    _, gradient = numbers(panel(scene, "update-weights").table[1][2], 7)
    assert len(pulls) == rows
    assert sum(pulls) / len(Walker(link).dataset.y) == pytest.approx(mean) == gradient


def test_the_cheapest_preset_is_the_cheapest_and_is_named_in_full():
    scene = scene_at("/threshold?use_last_epoch=1&rate=50&alarm_cost=10")
    label, value = list(scene.presets.items())[-1]
    described, frames = panel(scene, "matrix").figures[0].description, scene.timeline.values
    costs = [fn + 10 * fp for _, fn, fp, _ in (numbers(described, frame) for frame in range(len(frames)))]
    assert float(label.split()[1]) == value
    assert costs[list(frames).index(value)] == min(costs)


def test_the_matrix_has_a_marker_for_each_student_in_each_cell():
    figure = panel(scene_at("/threshold"), "matrix").figures[0]
    cells = [trace["y"].values for trace in figure.data if trace["mode"] == "markers"]
    for frame in (0, 20, 70):
        assert [np.isfinite(cell[frame]).sum() for cell in cells] == numbers(figure.description, frame)


def test_a_rate_is_offered_only_where_a_run_gives_the_model():
    def offers_a_rate(link):
        return any(item.event.name == "rate" for item in Walker(link).items if isinstance(item, Control))

    assert not any(map(offers_a_rate, ["/threshold", "/results", "/?optimizer=newton"]))
    assert all(map(offers_a_rate, ["/", "/threshold?use_last_epoch=1", "/results?data=six"]))


def test_long_names_that_start_alike_are_told_apart_in_the_heading():
    rows = "".join(f"{i % 7},{i % 5},{i % 2}\n" for i in range(30))
    walker = Walker().bring("f.csv", f"{LONG} one,{LONG} two,grade\n{rows}".encode())
    heading = scene_for(walker).heading
    for text in (heading.title, heading.basis):
        assert "part one" in text
        assert "part two" in text


def test_the_script_predicts_no_positive_at_a_threshold_of_one(capsys):
    walker = Walker("/results?start=100,-280&epochs=1&threshold=1&use_last_epoch=1")
    assert walker.study.predictor(walker.study.training)[0].probabilities([5.0])[0, 1] == 1
    exec(download(walker.study, "script")[1], {"__name__": "__main__"})
    assert "training accuracy: 0.5\n" in capsys.readouterr().out.split("Exact fit")[0]


def test_a_row_dropped_in_another_lane_changes_its_class_in_built_in_data_and_in_a_file():
    for walker, label in [(Walker("/?data=six"), "Pass"), (Walker().bring("base.csv"), "1")]:
        walker.do(walker.gesture(events.MoveRow, 1.5, 1, row=int(walker.dataset.row_ids[0]), label=label))
        assert (walker.dataset.X[0, 0], walker.dataset.y[0]) == (1.5, 1)
