from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from playground import data
from playground.data.examples import challenger, six_students, three_grades, twenty_students
from playground.export import results
from playground.export.predictions import Predictor
from playground.study.inference import inference_of
from playground.study.settings import Training
from tests.scenes.reading import split_task, trained


def reported(dataset, reference=0, holdout=0.0, **settings):
    trial = trained(split_task(dataset, holdout), Training(rate=2.0, **settings))
    return trial, results.coefficient_table(trial, inference_of(trial.task, trial.best, reference))


def test_the_twenty_students_table():
    table = reported(twenty_students())[1]
    assert list(table["std. error"]) == pytest.approx([0.6287208, 1.7609943])
    assert list(table["descent"]) == pytest.approx(list(table["exact fit"]))
    assert list(table.loc[0, ["z", "p"]]) == pytest.approx([2.3932, 0.016703], rel=1e-4)
    assert list(table.loc[0, ["class", "against"]]) == ["Pass", "Fail"]


def test_softmax_is_reported_against_the_chosen_class_from_the_training_rows():
    trial, table = reported(three_grades(), reference=1, holdout=0.2)
    relabelled = np.array([1, 0, 2])[trial.task.y]
    oracle = sm.MNLogit(relabelled, sm.add_constant(trial.task.X, prepend=False)).fit(disp=False)
    assert list(table["class"]) == ["Fail", "Fail", "Excellent", "Excellent"]
    assert list(table["exact fit"]) == pytest.approx(oracle.params.T.ravel())
    assert list(table["95% to"]) == pytest.approx(oracle.conf_int()[..., 1].ravel())


def test_no_intervals_where_they_would_be_invalid():
    assert list(reported(six_students())[1]) == ["term", "descent", "class", "against", "data"]
    assert "std. error" not in reported(twenty_students(), l2=0.1)[1]


def test_the_history_is_in_the_datas_units():
    last = results.history_table(reported(challenger())[0]).iloc[-1]
    assert [last["epoch"], last["w: temperature (°F)"], last["b"]] == pytest.approx(
        [1000, -0.2321627, 15.0429016]
    )


def test_predictions_keep_other_columns_and_flag_extrapolation():
    trial = reported(replace(challenger(), target_name="predicted"))[0]
    predictor = Predictor(trial.task, trial.best.model, 0.5)
    rows = pd.DataFrame({"predicted": ["mine", "all", "three"]}, index=[7, 8, 9])
    table = predictor.beside(rows, np.array([[31.0], [70], [np.nan]]), ("", "", "it is missing"))
    assert list(table["predicted"]) == ["mine", "all", "three"]
    assert list(table["predicted (model)"]) == ["Damage", "No damage", ""]
    assert table["P(Damage)"][0] == pytest.approx(0.99961, abs=1e-5)
    assert list(table["outside the training range"]) == ["temperature (°F)", "", ""]
    assert len(predictor.for_own_rows(predictor.task.dataset)) == 23


def test_predictions_for_a_file_keep_its_lines_and_cells():
    table = data.read_table("name,x,y\nA,1,no\nB,?,no\nC,2,yes\nD,3,no\nE,4,yes\n")
    trial = reported(data.build(table))[0]
    rows = Predictor(trial.task, trial.best.model, 0.5).for_own_rows(trial.task.dataset, table.cells)
    assert list(zip(rows["line"], rows["name"], strict=True)) == [(2, "A"), (4, "C"), (5, "D"), (6, "E")]
    assert list(rows["predicted"]) == ["no", "no", "yes", "yes"]
