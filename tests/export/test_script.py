import os
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import scipy.optimize
from numpy.testing import assert_allclose

from playground import engine
from playground.data.dataset import Dataset, Feature
from playground.data.examples import EXAMPLES
from playground.export.script import numpy_script
from tests.engine.samples import random_data, random_theta


def make_dataset(classes, names=("hours", "sleep"), unscaled=False):
    X, y = random_data(classes, 90, len(names), classes, unscaled)
    class_names = [f"{names[0]} {k}" for k in range(classes)]
    return Dataset(X, y, list(names), class_names, "result", tuple(Feature(name) for name in names))


def output_of(script, capsys):
    exec(script, {"__name__": "__main__"})
    return capsys.readouterr().out


def numbers(text):
    return [float(number) for number in re.findall(r": (\S+)$", text, re.MULTILINE)]


def expected_numbers(model, dataset, parts, threshold=0.5, reference=0):
    scores = [
        score
        for X, y in ((dataset.X[rows], dataset.y[rows]) for rows in parts if len(rows))
        for score in (
            engine.mean_losses(model.parameters, X, y),
            engine.accuracies(model.parameters, X, y, threshold),
        )
    ]
    return [*scores, *engine.against_reference(model.parameters, reference).ravel()]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"batch_size": 1, "l2": 0.02},
        {"batch_size": 16, "shuffle": True, "seed": 5, "start": "random", "standardize": True, "l2": 0.1},
        {"start": "chosen", "standardize": True, "shuffle": True, "learning_rate": np.float64(0.7)},
    ],
)
def test_the_script_reproduces_the_run_and_the_exact_fit(classes, settings, capsys):
    dataset = make_dataset(classes, unscaled="standardize" in settings)
    settings = {"epochs": 25, **settings}
    if settings.get("start") == "chosen":
        settings["start"] = engine.Model.from_parameters(random_theta(0, 2, classes) / 100)
    parts = engine.hold_out(dataset.y, 0.3 if "l2" in settings else 0, 1)
    X, y = dataset.X[parts[0]], dataset.y[parts[0]]
    descent, exact = output_of(numpy_script(dataset, parts[0], **settings), capsys).split("Exact fit")
    run = engine.train(X, y, **settings)
    assert_allclose(numbers(descent), expected_numbers(run.model(-1), dataset, parts), rtol=1e-8)
    best = engine.fit(X, y, run.l2, run.standardize)
    assert_allclose(numbers(exact), expected_numbers(best.model, dataset, parts), rtol=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_threshold_the_reference_and_a_constant_column_carry_over(classes, capsys):
    dataset, rows = make_dataset(classes), np.arange(90)
    dataset.X[:, 1] = 14.62
    settings = {"epochs": 9, "standardize": True, "l2": 0.1, "start": "random"}
    script = numpy_script(dataset, rows, threshold=0.2, reference=1, **settings)
    model = engine.train(dataset.X, dataset.y, **settings).model(-1)
    expected = expected_numbers(model, dataset, [rows], threshold=0.2, reference=1)
    assert_allclose(numbers(output_of(script, capsys).split("Exact fit")[0]), expected, rtol=1e-8)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize(
    "settings",
    [
        *({"optimizer": name} for name in engine.OPTIMIZERS),
        {"optimizer": "newton", "l2": 0, "start": "random"},
        {"optimizer": "momentum", "momentum": 0.6, "batch_size": 7},
        {"optimizer": "adam", "batch_size": 16, "shuffle": True},
    ],
)
def test_optimisers_and_weights_carry_over(classes, counted, class_weight, settings, capsys):
    dataset, rows = make_dataset(classes, unscaled=True), np.arange(90)
    settings = {"epochs": 4, "l2": 0.02, "standardize": True, "class_weight": class_weight, **settings}
    counts, parts = rows % 4 if counted else None, engine.hold_out(dataset.y, 0.3)
    script = numpy_script(dataset, parts[0], counts=counts, **settings)
    for name, word in [("momentum", "velocity"), ("adam", "BETA_1"), ("newton", "hessian")]:
        assert (word in script) == (name == settings["optimizer"])
    descent, exact = output_of(script, capsys).split("Exact fit")
    parts = [part.repeat(counts[part]) for part in parts] if counted else parts
    X, y = dataset.X[parts[0]], dataset.y[parts[0]]
    model = engine.train(X, y, **settings).model(-1)
    assert_allclose(numbers(descent), expected_numbers(model, dataset, parts), rtol=1e-8)
    best = engine.fit(X, y, settings["l2"], True, class_weight=class_weight)
    assert_allclose(numbers(exact), expected_numbers(best.model, dataset, parts), rtol=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"optimizer": "momentum", "l2": 0.05},
        {"optimizer": "adam", "batch_size": 16, "class_weight": "balanced"},
    ],
)
def test_l1_carries_over(classes, settings, capsys):
    dataset, rows = make_dataset(classes, ("a", "b", "c", "d"), unscaled=True), np.arange(90)
    settings = {"epochs": 20, "l1": 0.05, "standardize": True, **settings}
    descent, exact = output_of(numpy_script(dataset, rows, **settings), capsys).split("Exact fit")
    run = engine.train(dataset.X, dataset.y, **settings)
    assert_allclose(numbers(descent), expected_numbers(run.model(-1), dataset, [rows]), rtol=1e-8)
    best = engine.fit(dataset.X, dataset.y, run.l2, True, l1=run.l1, class_weight=run.class_weight)
    assert not best.model.weights.all()
    assert_allclose(numbers(exact), expected_numbers(best.model, dataset, [rows]), rtol=1e-6)


@pytest.mark.parametrize(
    ("example", "degree", "settings"),
    [
        ("berkeley", 1, {"l1": 0.01, "standardize": True}),
        ("challenger", 1, {"l1": 0.01}),
        ("twenty", 6, {"l1": 0.001, "standardize": True}),
        ("iris", 2, {"l1": 0.001, "l2": 0.001}),
        ("challenger", 4, {}),
    ],
)
def test_the_exact_fit_copes_with_counts_raw_units_and_powers(example, degree, settings, capsys):
    dataset = EXAMPLES[example].make()
    X, rows = engine.polynomial(dataset.X, degree), np.arange(len(dataset.y))
    dataset = replace(dataset, X=X, feature_names=[f"x{j}" for j in range(X.shape[1])])
    output = output_of(numpy_script(dataset, rows, epochs=0, counts=dataset.counts, **settings), capsys)
    best = engine.fit(X, dataset.y, counts=dataset.counts, **settings)
    cases = rows if dataset.counts is None else rows.repeat(dataset.counts)
    expected = expected_numbers(best.model, dataset, [cases])
    assert_allclose(numbers(output.split("Exact fit")[1]), expected, atol=1e-4)
    assert "stopped short" not in output


def test_a_search_that_stops_short_says_so(capsys, monkeypatch):
    minimize = scipy.optimize.minimize

    def hurried(*arguments, options, **others):
        return minimize(*arguments, options={"maxiter": 1}, **others)

    monkeypatch.setattr(scipy.optimize, "minimize", hurried)
    script = numpy_script(make_dataset(3), np.arange(90), epochs=0, l1=0.001)
    assert "stopped short" in output_of(script, capsys)


def test_names_stay_text():
    names = (
        '"""\nraise SystemExit(1)  # \'\\',
        "![x](y) <b>$a$</b> %{x} $data {1/0}",
        "=1+1 Größe σ\x00\u2028",
    )
    script = numpy_script(make_dataset(2, names), np.arange(90), epochs=1)
    variables = {"__name__": "imported"}
    exec(script, variables)
    assert variables["FEATURES"] == list(names)
    assert variables["CLASSES"][1] == f"{names[0]} 1"
    assert script.isascii()


def test_the_script_runs_alone_without_scikit_learn(tmp_path):
    (tmp_path / "sklearn.py").write_text("raise ImportError")
    (tmp_path / "run.py").write_text(numpy_script(make_dataset(2, ["σ"]), np.arange(90), epochs=5))
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(
        [sys.executable, "run.py"], cwd=tmp_path, env=environment, capture_output=True, check=True
    )
    assert b"training loss" in result.stdout
    assert b"Install scikit-learn" in result.stdout


def test_separable_data_is_given_no_exact_fit(capsys):
    output = output_of(numpy_script(make_dataset(2), np.arange(90), epochs=1, separated=True), capsys)
    assert "no exact fit exists" in output
    assert "Exact fit" not in output
