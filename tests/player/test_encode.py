import numpy as np
import pytest

from playground.player import Figure, Moving, Panel, Scene, Timeline, encode, live
from tests.packets import stores, unpacked


def sent(value, frames=3):
    """The value's description in the header, and its stored bytes."""
    figure = Figure([{"x": value}], {}, "")
    content = encode(Scene("", Timeline("t", np.arange(frames, dtype=float)), [Panel("", "", [figure])]))
    header, body = unpacked(content)
    return header["panels"][0]["figures"][0]["data"][0]["x"], stores(body)


def test_coordinates_come_back_to_a_fraction_of_a_pixel_with_their_gaps():
    values = np.random.RandomState(0).normal(1e6, 3, (3, 50))
    values[1, 4] = np.nan
    stored, (_, body) = sent(Moving(values))
    levels = np.frombuffer(body, "<u2", 150, stored["at"]).reshape(3, 50).cumsum(axis=0, dtype="u2")
    back = np.where(levels == 65535, np.nan, stored["low"] + levels * stored["step"])
    assert back == pytest.approx(values, abs=2e-4, nan_ok=True)


def test_numbers_in_text_are_sent_whole():
    values = np.array([np.pi, 5e-324, np.inf])
    stored, (body, _) = sent(live("{:.3f}", values))
    assert list(np.frombuffer(body, "<f8", 3, stored["parts"][0]["at"])) == list(values)


def test_text_given_as_a_value_is_no_template():
    assert live("{}!", "{0} %{x}").parts == ("{0} %{x}", "!")


@pytest.mark.parametrize("value", [float("nan"), b"bytes", Moving(np.zeros((2, 4)))])
def test_what_would_garble_a_scene_is_refused(value):
    with pytest.raises((TypeError, ValueError)):
        sent(value)
