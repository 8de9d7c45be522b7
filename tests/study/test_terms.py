"""Terms, from the controls to the numbers, the links and the script."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from playground.data.examples import EXAMPLES
from playground.export.downloads import download
from playground.study import events
from playground.study.history import MOST_STEPS
from playground.study.link import query_of
from playground.study.transfer import read_state, written_state
from tests.study.walker import Walker

RING = "/?data=generated&shape=ring&students=120"
PETALS = "/softmax?data=iris&features=2,3&epochs=5"


def chips():
    """A noisy disc about zero, like the microchips in Ng's exercise."""
    random = np.random.RandomState(0)
    X = random.uniform(-0.9, 1.1, (118, 2)).round(3)
    y = ((X**2).sum(axis=1) + random.normal(0, 0.25, 118) < 0.6).astype(int)
    text = "".join(f"{a},{b},{c}\n" for (a, b), c in zip(X, y, strict=True))
    return Walker().bring("chips.csv", f"a,b,y\n{text}".encode()), X, y


def verdict(walker):
    return walker.study.trial(walker.study.training).verdict.state


@pytest.mark.parametrize(("label", "l1_ratio"), [("L2 penalty λ", 0), ("L1 penalty λ₁", 1)])
def test_ngs_lambda_of_one_is_scikit_learns_fit_on_its_polynomial_features(label, l1_ratio):
    walker, X, y = chips()
    walker.do(events.Remedy({"degree": 2, "centred": True}))  # as the verdict offers
    walker.set("Polynomial degree", 6).set("Standardise the features", False).set(label, 1 / 118)
    columns = PolynomialFeatures(6, include_bias=False).fit_transform(X)
    theirs = LogisticRegression(
        C=1, l1_ratio=l1_ratio, solver="saga", tol=1e-9, max_iter=50_000, random_state=0
    )
    theirs.fit(columns, y)
    ours = walker.study.best(walker.study.training).model
    assert ours.weights == pytest.approx(theirs.coef_[0], abs=1e-4)
    assert ((ours.weights == 0) == (theirs.coef_[0] == 0)).all()
    assert ("That is Ng's λ = 1, or scikit-learn's C = 1.", "C = 1 with l1_ratio = 1")[
        l1_ratio
    ] in walker.remarks


def test_single_terms_with_a_category_are_named_and_fitted_as_in_statsmodels():
    random = np.random.RandomState(1)
    hours, group, y = random.uniform(1, 9, 90).round(1), np.arange(90) % 3, random.randint(2, size=90)
    text = "".join(f"{h},{'abc'[g]},{c}\n" for h, g, c in zip(hours, group, y, strict=True))
    walker = Walker().bring("f.csv", f"hours,group,y\n{text}".encode())
    study = walker.set("Single terms", ("0x0", "0x1", "onlyln0")).study
    _, b, c = study.dataset.feature_names
    wanted = {b: group == 1, c: group == 2, "hours²": hours**2}
    wanted |= {
        f"hours × {b}": hours * wanted[b],
        f"hours × {c}": hours * wanted[c],
        "ln(hours)": np.log(hours),
    }
    assert study.task.column_names == list(wanted)
    theirs = sm.Logit(y, np.column_stack([*wanted.values(), np.ones(90)])).fit(disp=False)
    assert study.best(study.training).model.parameters[0] == pytest.approx(theirs.params, abs=1e-6)


def test_centring_shows_in_the_names_and_leaves_the_probabilities():
    centred, plain = (Walker(f"{RING}&degree=2&centred={on}").study for on in (1, 0))
    assert centred.task.column_names[2:4] == [
        "(hours studied − 4)²",
        "(hours studied − 4) × (hours slept − 6)",
    ]
    ours, theirs = (each.best(each.training).model.probabilities(each.task.X) for each in (centred, plain))
    assert ours == pytest.approx(theirs, abs=1e-7)


def test_the_script_reproduces_a_curved_run_with_l1(capsys):
    study = Walker(f"{RING}&degree=3&l1=0.02&epochs=80").study
    exec(download(study, "script")[1], {"__name__": "__main__"})
    descent, _ = capsys.readouterr().out.split("Exact fit")
    printed = dict(line.strip().rsplit(": ", 1) for line in descent.splitlines() if ": " in line)
    weights = study.trial(study.training).run.model(-1).weights
    assert 0 < np.count_nonzero(weights) < len(weights)
    assert [float(printed[repr(name)]) for name in study.task.column_names] == pytest.approx(weights)


def test_a_link_keeps_the_terms_of_the_run_and_of_each_pin():
    walker = Walker(PETALS).set("Single terms", ("0x1", "ln1")).do(events.Pin())
    walker.set("Single terms", ("onlyln0",)).set("L1 penalty λ₁", 0.01)
    study = Walker(f"/softmax?{query_of(walker.state)}").study
    assert study.settings == walker.settings
    assert study.task.column_names == ["petal width", "ln(petal length)"]
    assert study.task_of(study.pins[0], 1).column_names[2:] == [
        "petal length × petal width",
        "ln(petal width)",
    ]


def added(walker):
    """The names of the single terms in the run and in its pins."""
    study = walker.study
    return [
        study.task_of(run).column_names[len(study.task.features) :] for run in (study.training, *study.pins)
    ]


def test_single_terms_follow_their_inputs_and_go_with_them():
    walker = Walker("/softmax?data=iris&terms=0x3,ln2&pin1=terms:2x3")
    before = added(walker)
    walker.set("Features", ("petal width", "petal length"))
    assert added(walker) == [["ln(petal length)"], ["petal width × petal length"]]
    assert added(walker.do(events.Undo())) == before


def test_terms_chosen_after_a_change_of_features_keep_their_inputs_through_undo_and_redo():
    walker = Walker("/softmax?data=iris").set("Features", ("petal length", "petal width"))
    walker.set("Single terms", ("ln0",)).do(events.Pin())
    for event in (events.Undo(), events.Redo()):
        assert added(walker.do(event)) == [["ln(petal length)"]] * 2


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("/?data=iris&degree=6", "The most is 100"),
        ("/?terms=ln0&edits=:1:-2", "“hours studied” is -2 in row 21"),
        ("/threshold?terms=onlyln0&edits=:1:0", "“hours studied” is 0 in row 21"),
        ("/results?terms=0x1", "an input that this data lacks"),
    ],
)
def test_terms_that_cannot_be_made_are_refused_by_cause_with_a_way_back(link, cause):
    walker = Walker(link)
    assert cause in walker.remarks
    assert walker.press("Go back to the inputs alone").scene["panels"]


def test_a_pin_whose_logarithm_has_become_impossible_is_left_out_by_name():
    walker = Walker("/?pin1=terms:ln0&epochs=5").add("Pass", -1.0)
    assert "“with ln(hours studied)" in walker.remarks
    assert "is left out. Only positive values" in walker.remarks
    assert walker.scene["panels"]


def test_newton_and_l1_refuse_each_other():
    for link, event in [("/?l1=0.1", ("optimizer", "newton")), ("/?optimizer=newton", ("l1", 0.1))]:
        assert "L1 has a corner" in Walker(link).do(events.Set(*event)).said


@pytest.mark.parametrize("link", ["/", "/softmax", f"{RING}&degree=6"])
def test_a_raised_penalty_takes_the_default_rate_with_it(link):
    walker = Walker(link)
    rate = walker.settings.rate
    for strength in (5.0, 300.0):
        assert verdict(walker.set("L2 penalty λ", strength)) in ("converged", "on its way")
    assert walker.set("L2 penalty λ", 0.0).settings.rate == rate


def test_a_typed_rate_stays():
    walker = Walker(RING).set("Learning rate α", 0.123)
    walker.set("Polynomial degree", 4).set("L2 penalty λ", 50.0).set("Number of students", 30)
    assert walker.settings.rate == 0.123


def test_the_rate_goes_on_suiting_a_curved_model_when_its_inputs_change():
    walker = Walker(f"{PETALS}&degree=2").set("Features", ("petal width",))
    assert walker.settings.rate == Walker("/softmax?data=iris&features=3&degree=2").settings.rate
    assert walker.settings.rate != Walker(f"{PETALS}&degree=2").settings.rate


def test_a_first_curve_on_the_twenty_students_does_better_than_their_line():
    study = Walker().set("Polynomial degree", 3).study
    assert study.trial(study.training).run.loss[-1] < 0.4015


def test_a_file_that_is_returned_to_has_its_model_again():
    walker = Walker("/results").bring("graded.csv").set("Single terms", ("0x0", "0x2"))
    left = walker.press("Keep this model").settings
    assert walker.bring("base.csv").settings.terms == ()
    assert walker.bring("graded.csv").settings == left
    assert walker.set("Data", "iris").set("Data", "own").settings == left


def test_a_held_out_loss_that_has_risen_is_mentioned_without_proof():
    link = "/?data=generated&shape=ring&degree=4&holdout=0.3&epochs="
    said = [Walker(link + epochs).scene["notice"]["text"] for epochs in ("300", "1000")]
    assert ["may be overfitting" in text for text in said] == [False, True]


def test_a_files_model_outlasts_the_history():
    walker = Walker().bring("graded.csv").set("Single terms", ("0x0",)).set("Epochs", 77)
    left = walker.settings, walker.state.suggested
    for data in ("iris", "six") * MOST_STEPS:
        walker.set("Data", data)
    walker.state = read_state(written_state(walker.state)).with_contents(walker.state.contents)
    assert (walker.set("Data", "own").settings, walker.state.suggested) == left


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_first_curved_term_brings_the_examples_settings_for_curves(name):
    walker = Walker(f"/?data={name}&standardize=0").set(
        "Single terms", ("0x1" if name == "berkeley" else "0x0",)
    )
    assert walker.settings.standardize == (name in ("twenty", "six"))
    assert all(getattr(walker.settings, key) == value for key, value in EXAMPLES[name].for_curves.items())


def test_a_remedy_that_only_adds_a_penalty_leaves_the_scaling():
    assert not Walker().do(events.Remedy({"l2": 0.01})).settings.standardize
