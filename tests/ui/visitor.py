"""The app under AppTest, with its scene read back from the bytes that the browser would get."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest

from playground.dialogue.dialogue import FAILED
from tests.packets import headline_of, unpacked

APP = Path(__file__).parents[2] / "app.py"


class Visitor:
    def __init__(self, **query):
        self.app = AppTest.from_file(APP, default_timeout=60)
        self.app.query_params.update(query)
        self.run()

    def run(self):
        self.app.run()
        return self.checked()

    def checked(self):
        assert not self.app.exception, [(error.message, error.stack_trace) for error in self.app.exception]
        assert FAILED not in self.session.messages
        return self

    def go(self, address):
        pages = self.app._registered_pages.items()  # `switch_page` knows only pages that are files
        wanted = address.removeprefix("sigmoid")
        self.app._page_hash = next(key for key, page in pages if page["url_pathname"] == wanted)
        return self.run()

    def unfold(self):
        """Every section, since folded ones are not built. AppTest forgets this after one run."""
        for key in self.session.unfolded:
            self.app.session_state[key] = True
        return self.run()

    def widget(self, label):
        if not any(getattr(node, "label", None) == label for node in self.app._tree):
            self.unfold()
        return next(node for node in self.app._tree if getattr(node, "label", None) == label)

    def set(self, label, value):
        self.widget(label).set_value(value)
        return self.run()

    def press(self, label):
        key = self.widget(label).key
        if key.startswith("send-"):
            return self.send(json.loads(bytes.fromhex(key.removeprefix("send-"))))
        self.widget(label).click()
        return self.run()

    def send(self, event):
        """As the tab's script does."""
        number = self.session.heard + 1
        mail = {"id": number, "events": [{"number": number, **event}]}
        states = self.app._tree.get_widget_states()
        states.widgets.add(id=self.component("line").id, json_value=json.dumps({"mail": mail}))
        self.app._run(states)
        return self.checked()

    def component(self, key):
        return next(
            (each.proto for each in self.app.get("bidi_component") if f"-{key}" in each.proto.id), None
        )

    def download(self, label):
        self.press(label)
        content = unpacked(self.component("saver").bytes)[1]
        self.session.downloads.clear()
        return content.decode("utf-8-sig")

    def upload(self, text, label="CSV, text or Excel file", name="marks.csv"):
        self.widget(label).upload(name, text if isinstance(text, bytes) else text.encode())
        return self.run()

    @property
    def session(self):
        return self.app.session_state["session"]

    @property
    def settings(self):
        return self.session.state.settings

    @property
    def dataset(self):
        return self.session.study.dataset

    @property
    def alerts(self):
        return " ".join(alert.value for alert in [*self.app.error, *self.app.warning, *self.app.info])

    @property
    def has_scene(self):
        return self.component("player") is not None

    @property
    def envelope(self):
        return unpacked(self.component("player").bytes)[0]

    @property
    def scene(self):
        return unpacked(unpacked(self.component("player").bytes)[1])[0]

    def headline(self, frame=-1):
        return headline_of(unpacked(self.component("player").bytes)[1], frame)
