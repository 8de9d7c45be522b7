"""The Results page, read as a visitor reads it, against statsmodels."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.special import expit
from scipy.stats import chi2

from playground import engine
from playground.export.downloads import download
from playground.scenes.charts.forest import forest_chart
from playground.scenes.results.sentences import ratio, significant
from playground.study import events
from playground.study.link import query_of
from tests.scenes.reading import check_scene, numbers, panel, scene_for, words
from tests.study.walker import Walker

NUMBER = r"−?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?"
SHOWN = 6e-3  # the share of a number that three digits can lose


def problem(seed, rows=300, classes=2):
    random = np.random.RandomState(seed)
    frame = pd.DataFrame(
        {
            "dose": random.uniform(1, 9, rows).round(2),
            "cost": random.normal(3000, 400, rows).round(),
            "site": random.choice(list("abc"), rows),
        }
    )
    signals = np.column_stack([frame.dose / 3 - 1.6, frame.cost / 500 - 6, frame.site == "b"])
    scores = signals @ random.normal(0, 0.6, (3, classes)) + random.gumbel(size=(rows, classes))
    return frame.assign(y=scores.argmax(axis=1))


def on_results(frame, features=("dose", "cost", "site")):
    walker = Walker("/results").bring("trial.csv", frame.to_csv(index=False).encode())
    walker.do(events.Choose("target", "y")).do(events.Choose("features", features))
    assert walker.study.data_name == "trial.csv"
    return walker


def figures(text):
    return [float(each.replace("−", "-").replace(",", "")) for each in re.findall(NUMBER, words(text))]


def table(scene, key):
    """Each row's figures, by its name."""
    rows = panel(scene, key).table[1:]
    return {
        name: [each for cell in cells for each in numbers(cell) or figures(cell)] for name, *cells in rows
    }


def said(scene, key):
    return " ".join(map(words, panel(scene, key).lines))


def logit(formula, frame):
    return smf.logit(formula, frame).fit(disp=False)


@pytest.mark.parametrize("seed", range(3))
def test_the_tables_and_the_band_match_statsmodels(seed):
    frame = problem(seed)
    walker = on_results(frame).set("Per how much cost", 250.0).set("Plot against", "dose")
    scene = scene_for(walker.set("dose", 4.0).set("cost", 2800.0).set("site", "c"))
    fit, shown = logit("y ~ dose + cost + site", frame), table(scene, "coefficients")
    check_scene(scene)
    for name, theirs, per in [("dose", "dose", 1), ("cost", "cost", 250), ("site=c", "site[T.c]", 1)]:
        estimate, error, z, *rest = shown[name]
        ratios = np.exp(per * np.array([fit.params[theirs], *fit.conf_int().loc[theirs]]))
        assert [estimate, error, z] == pytest.approx(
            [fit.params[theirs], fit.bse[theirs], fit.tvalues[theirs]], 6e-4
        )
        assert rest == pytest.approx([fit.pvalues[theirs], per, *ratios], SHOWN)

    whole = [fit.llf, -2 * fit.llf, -2 * fit.llnull, fit.aic, fit.prsquared]
    assert np.ravel([*table(scene, "fit").values()]) == pytest.approx(whole, 1e-5)
    fall = 2 * (fit.llf - logit("y ~ dose + cost", frame).llf)
    assert table(scene, "tests")["site"] == pytest.approx([fall, 2, chi2.sf(fall, 2)], SHOWN)

    def predicted(dose, site):
        rows = pd.DataFrame({"dose": dose, "cost": 2800, "site": site})
        return fit.get_prediction(rows).summary_frame()[["predicted", "ci_lower", "ci_upper"]].to_numpy().T

    assert table(scene, "prediction")["1"] == pytest.approx(predicted([4], "c").ravel())
    bands = [trace for trace in panel(scene, "effect").figures[0].data if "fill" in trace][2:]
    for band, site in zip(bands, "abc", strict=True):
        _, low, high = predicted(band["x"][: len(band["x"]) // 2], site)
        assert band["y"] == pytest.approx(np.append(low, high[::-1]))


@pytest.mark.parametrize(
    ("terms", "centred", "formula", "opening", "ending"),
    [
        ((), False, "dose", "Each extra 2 of “dose”", "held equal."),
        (("0x0",), False, "dose + I(dose**2)", "Raising “dose” from 4 to 6", "differs."),
        (("onlyln0",), False, "np.log(dose)", "Raising “dose” from 4 to 6", "differs."),
        (("0x2",), False, "dose * site", "Each extra 2", "where site = c. Elsewhere the factor differs."),
        (
            ("0x0", "0x1"),
            True,
            "dose * cost + I(dose**2)",
            "Raising",
            "cost = 2800. Elsewhere the factor differs.",
        ),
    ],
)
def test_the_sentence_stays_true_with_products_and_squares(terms, centred, formula, opening, ending):
    frame = problem(4)
    walker = on_results(frame).do(events.Set("terms", terms)).do(events.Set("centred", centred))
    walker.set("dose", 4.0).set("cost", 2800.0).set("site", "c")
    story = scene_for(walker.set("Put into words", "dose").set("Per how much dose", 2.0)).story
    ends = pd.DataFrame({"dose": [4, 6], "cost": 2800, "site": "c", "y": 0})
    design = smf.logit(f"y ~ {formula} + cost + site", pd.concat([frame, ends])).exog
    test = sm.Logit(frame.y, design[:-2]).fit(disp=False).t_test(design[-1] - design[-2])
    factor, _, low, high = figures(story.split(" by ")[1])[:4]
    assert [factor, low, high] == pytest.approx(np.exp([*test.effect, *test.conf_int()[0]]), SHOWN)
    assert story.startswith(opening)
    assert story.endswith(ending)


@pytest.mark.parametrize("case", ["counts", "three classes", "held out and curved"])
def test_the_statsmodels_call_reproduces_the_table_from_the_download(case, tmp_path, monkeypatch):
    if case == "counts":
        walker = Walker("/results?data=berkeley")
    elif case == "three classes":
        walker = on_results(problem(5, classes=3)).set("Reference class", "1")
    else:
        walker = (
            on_results(problem(6)).set("Share of rows held out", 0.3).do(events.Set("terms", ("0x0", "1x2")))
        )
    scene, (name, content), run = scene_for(walker), download(walker.study, "model-rows"), {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    exec(panel(scene, "statsmodels").code, run)
    theirs = np.column_stack([np.ravel(each.T) for each in (run["fit"].params, run["fit"].bse)])
    assert np.array([row[:2] for row in table(scene, "coefficients").values()]) == pytest.approx(theirs, 6e-4)


def test_models_are_compared_on_the_rows_that_both_can_use():
    frame = problem(7)
    frame.loc[:29, "cost"] = np.nan
    walker = on_results(frame, ("dose",)).press("Keep this model")
    assert "the same model" in said(scene_for(walker), "comparison")

    scene = scene_for(walker.do(events.Choose("features", ("dose", "cost", "site"))))
    fits = [logit(formula, frame.dropna()) for formula in ("y ~ dose", "y ~ dose + cost + site")]
    fall = 2 * (fits[1].llf - fits[0].llf)
    changes, test, gaps = panel(scene, "comparison").lines
    assert changes == "Added: cost, site."
    assert figures(test) == pytest.approx([fall, 3, chi2.sf(fall, 3)], SHOWN)
    assert figures(gaps) == [270, 300, 270]
    assert table(scene, "comparison")["AIC"] == pytest.approx([fit.aic for fit in fits])
    doses = [each["dose"] for fit in fits for each in (fit.params, fit.bse)]
    assert table(scene, "both")["dose"] == pytest.approx(doses, SHOWN)

    walker.press("Keep this model instead").do(events.Choose("features", ("dose",)))
    assert panel(scene_for(walker), "comparison").lines[:2] == ["Dropped: cost, site.", test]


def test_models_that_are_not_nested_get_no_test():
    walker = on_results(problem(8), ("dose",)).press("Keep").do(events.Choose("features", ("cost", "site")))
    assert said(scene_for(walker), "comparison").endswith("there is no test. Prefer the lower AIC.")
    assert said(scene_for(walker.do(events.Set("l2", 0.1))), "comparison").endswith("there is no test.")


def test_a_kept_model_is_compared_on_the_training_rows():
    frame = problem(9)
    frame.loc[:29, "cost"] = np.nan
    walker = on_results(frame).set("Share of rows held out", 0.3).press("Keep")
    kept_aic = table(scene_for(walker), "fit")["AIC"]
    scene = scene_for(walker.do(events.Choose("features", ("dose",))))
    assert table(scene, "comparison")["AIC"][:1] == pytest.approx(kept_aic)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Walker("/results?data=six"), "separable"),
        (lambda: Walker("/results?l2=0.1"), "A penalty"),
        (lambda: Walker("/results?balanced=1"), "class weights"),
        (lambda: on_results(problem(0).assign(cost=lambda rows: 2 * rows.dose)), "repeat others"),
    ],
)
def test_invalid_inference_is_withheld_with_its_reason(make, reason):
    scene = scene_for(make())
    assert reason in said(scene, "coefficients")
    assert not {"forest", "tests", "statsmodels"} & {each.key for each in [*scene.panels, *scene.details]}
    assert "95%" not in repr([scene.story, *((each.table, each.lines) for each in scene.panels)])


def test_challenger_is_uncertain_far_beyond_its_data():
    scene = scene_for(Walker("/results?data=challenger&student=31"))
    assert table(scene, "prediction")["Damage"] == pytest.approx([0.99961, 0.48161, 0.9999999], abs=1e-5)
    assert "outside the training range" in said(scene, "prediction")
    assert "Temperature" not in scene.terms  # the softmax's
    assert table(scene, "accuracy")["training"][2:] == pytest.approx([20 / 23, 16 / 23])


@pytest.mark.parametrize("hours", [90, -900])
def test_no_prediction_is_certain(hours):
    assert all(0 < p < 1 for p in table(scene_for(Walker(f"/results?student={hours}")), "prediction")["Pass"])


def test_the_picture_and_the_sentence_open_on_the_strongest_number():
    frame = problem(0)
    frame["y"] = (np.random.RandomState(0).rand(300) < expit(frame.cost / 200 - 15)).astype(int)
    scene = scene_for(on_results(frame))
    assert words(panel(scene, "effect").title) == "The effect of cost"
    assert scene.story.startswith("Each extra 100 of “cost”")


def test_the_picks_and_units_stay_with_their_inputs_when_the_features_change():
    walker = (
        on_results(problem(0), ("cost", "site")).set("Plot against", "site").set("Put into words", "cost")
    )
    walker.set("Per how much cost", 250.0).do(events.Choose("features", ("dose", "cost", "site")))
    scene = scene_for(walker)
    assert words(panel(scene, "effect").title) == "The effect of site"
    assert scene.story.startswith("Each extra 250 of “cost”")
    assert scene_for(walker.do(events.Choose("features", ("dose",)))).story.startswith(
        "Each extra unit of “dose”"
    )

    berkeley = Walker("/results?data=berkeley&features=0").set("Features", ("gender", "department"))
    assert scene_for(berkeley).story.startswith("“gender” being Male")


def test_a_long_run_is_not_trained_to_be_folded_away(monkeypatch):
    walker = on_results(problem(0, rows=30_000))
    monkeypatch.setattr(engine, "train", None)
    assert panel(scene_for(walker), "run").table[0] == ["", "exact fit", "even odds at"]


def test_a_link_holds_the_picture_the_sentence_and_the_kept_model():
    walker = Walker("/results?data=iris&features=0,1&l2=0").press("Keep").do(events.Set("terms", ("0x1",)))
    walker.set("Plot against", "sepal width").set("Put into words", "sepal width")
    walker.set("Per how much sepal width", 0.5)
    linked = Walker(f"/results?{query_of(walker.state)}")
    assert (linked.said, linked.scene) == ("", walker.scene)

    scene = scene_for(Walker("/results?v=1&data=berkeley&kept=gender~1~~0&along=0&by=-2&explained=0"))
    assert words(panel(scene, "effect").title) == "The effect of gender"
    assert table(scene, "both")["gender=Male"] == [0.6104, 0.0639, -0.09987, 0.0808]
    assert figures(scene.story)[0] == 0.905


@pytest.mark.parametrize(
    "query",
    [
        "kept=x",
        "kept=gender~99~~0",
        "kept=gender~1~zz~0",
        "along=7",
        "by=7",
        "explained=9",
        "units=0",
        "units=1,2",
    ],
)
def test_a_bad_value_in_a_link_is_named(query):
    assert f"{query} is not valid" in Walker(f"/results?data=berkeley&{query}").said


def test_a_kept_model_that_the_data_lacks_is_explained():
    assert "“height”" in said(
        scene_for(Walker("/results?data=berkeley&kept=gender,height~1~~0")), "comparison"
    )
    assert panel(scene_for(Walker("/results?data=berkeley&kept=gender~1~0x5~0")), "comparison").table == ()


def test_numbers_keep_the_digits_that_matter():
    assert [ratio(each) for each in (0.005737, -0.09987, 1.5046, 15.04, -13.56, 900)] == [
        *("1.0058", "0.905", "4.50", "3,402,429", "1.29e−6", "1e391")
    ]
    assert [significant(each) for each in (0.17, -1.78, 0, 999.96, 3e10)] == [
        "0.1700",
        "−1.780",
        "0",
        "1,000",
        "3.000e10",
    ]


@pytest.mark.parametrize("page", ["", "softmax", "threshold", "data", "results"])
@pytest.mark.parametrize(
    "query", ["", "&features=0", "&holdout=0.2&terms=0x1&pin1=rate:0.1&batch=500&by_update=1"]
)
def test_counted_groups_make_a_sound_scene_on_every_page(page, query):
    check_scene(scene_for(Walker(f"/{page}?data=berkeley&epochs=5{query}")))


@pytest.mark.parametrize("page", ["sigmoid", "softmax"])
def test_a_yes_no_input_has_a_curve_for_each_group_while_it_trains(page):
    walker = on_results(problem(1).assign(site=lambda rows: (rows.site == "b") * 1), ("dose", "site")).go(
        page
    )
    walker.press("Pin this run").set("Epochs", 5).set("Update by", 1).set("Step by update", True)
    scene = scene_for(walker)
    check_scene(scene)
    names = " ".join(words(trace.get("name", "")) for trace in panel(scene, "model").figures[0].data)
    assert set(re.findall(r"site = \S+", names)) == {"site = 0", "site = 1"}


def forest_labels(walker):
    forest = panel(scene_for(walker), "forest")
    return forest.figures[0].layout["yaxis"]["ticktext"], forest.lines


def test_the_forest_keeps_names_that_can_be_told_apart():
    labels, key = forest_labels(Walker("/results?data=generated&sleep=1&degree=2"))
    assert (labels[3], list(key)) == ("hours studied × hours slept", [])


def test_a_shortened_name_in_the_forest_keeps_its_step():
    names = {"dose": "dose given each morning", "cost": "cost of the treatment"}
    walker = on_results(problem(0).rename(columns=names), tuple(names.values())).set("Single terms", ("0x1",))
    labels, key = forest_labels(walker)
    assert (labels[2], list(key)) == ("dose given e… × cost of the … per 100", [])


def test_a_shortened_term_keeps_its_powers():
    labels, key = forest_labels(Walker("/results?data=generated&shape=ring&students=300&overlap=3&degree=3"))
    assert (labels[6], key) == ("hours studied² × hours slept", ["Inputs are centred in products."])


def test_the_forest_turns_to_symbols_when_shortened_names_are_alike():
    names = {name: f"the dose on day one of {name} as it was noted" for name in ("dose", "cost")}
    frame = problem(0).assign(age=np.arange(300) % 37).rename(columns=names)
    labels, key = forest_labels(on_results(frame, (*names.values(), "age")).set("Polynomial degree", 3))
    assert "x₁x₂x₃" in {label.partition(" per ")[0] for label in labels}
    assert key[0].startswith("x₁ = the dose")


def test_an_odds_ratio_beyond_the_axis_is_marked_at_that_edge():
    estimates = np.array([0.5, 40, -40])
    chart = forest_chart("abc", estimates, estimates - 1, estimates + 1, "")
    arrows = {trace["marker"]["symbol"]: trace["x"].values[0] for trace in chart.data[3:]}
    left, right = chart.layout["xaxis"]["range"]
    assert np.isnan(arrows["triangle-right"]).tolist() == [True, False, True]
    assert left < arrows["triangle-left"][2] < 0.9 * left
    assert right > arrows["triangle-right"][1] > 0.9 * right
