"""The app under AppTest, with its scene read back from the bytes that the browser would get."""

import gzip
from pathlib import Path

import numpy as np
from streamlit.testing.v1 import AppTest

from playground.ui.navigation import page_file
from tests.packets import unpacked

APP = Path(__file__).parents[2] / "app.py"


class Visitor:
    def __init__(self, **query):
        self.app = AppTest.from_file(APP, default_timeout=60)
        self.app.query_params.update(query)
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, [(error.message, error.stack_trace) for error in self.app.exception]
        return self

    def go(self, address):
        self.app.switch_page(str(page_file(address)))
        return self.run()

    def widget(self, label):
        return next(node for node in self.app._tree if getattr(node, "label", None) == label)

    def set(self, label, value):
        self.widget(label).set_value(value)
        return self.run()

    def press(self, label):
        self.widget(label).click()
        return self.run()

    def upload(self, text, label="CSV, text or Excel file", name="marks.csv"):
        self.widget(label).upload(name, text if isinstance(text, bytes) else text.encode())
        return self.run()

    @property
    def settings(self):
        return self.app.session_state["visit"].settings

    @property
    def alerts(self):
        return " ".join(alert.value for alert in [*self.app.error, *self.app.warning])

    @property
    def has_scene(self):
        return bool(self.app.get("bidi_component"))

    @property
    def envelope(self):
        return unpacked(self.app.get("bidi_component")[0].proto.bytes)[0]

    @property
    def scene(self):
        return unpacked(unpacked(self.app.get("bidi_component")[0].proto.bytes)[1])[0]

    def headline(self, frame=-1):
        """The headline's numbers."""
        scene, body = unpacked(unpacked(self.app.get("bidi_component")[0].proto.bytes)[1])
        parts = [part for text in scene["headline"] if isinstance(text, dict) for part in text["parts"]]
        stored = [part for part in parts if isinstance(part, dict) and part["$"] == "number"]
        columns = [
            np.frombuffer(gzip.decompress(body), "<f8", part["shape"][0], part["at"]) for part in stored
        ]
        return [float(column[frame if len(column) > 1 else 0]) for column in columns]
