import json
from importlib.resources import files

import pytest

from playground.dialogue import dialogue
from playground.static import host
from tests.packets import unpacked


class Page:
    """What web/site.js is to the host. Like it, this sends each event until it has been heard."""

    def __init__(self, query="epochs=20"):
        self.posted, self.outbox, self.sent, self.superseded = [], [], 0, False
        self.site = host.Site(lambda *message: self.posted.append(message), lambda: self.superseded)
        self.letter = {"page": "sigmoid", "opened": ["sigmoid", query], "sharing": False, "root": ""}

    def send(self, *events, digest=None, course=b""):
        self.outbox += [event | {"number": self.sent + at} for at, event in enumerate(events, 1)]
        self.sent += len(events)
        self.posted, mail = [], {"id": str(self.outbox), "events": self.outbox}
        self.site.answer(json.dumps(self.letter | {"mail": mail, "digest": digest}), course)
        return {kind: unpacked(content)[0] for kind, content in self.posted}

    @property
    def scene(self):
        return unpacked(dict(self.posted)["view"])[1]


def setting(name, value):
    return {"kind": "Set", "name": name, "value": value}


@pytest.fixture
def page():
    return Page()


@pytest.fixture
def all_work_is_long(monkeypatch):
    monkeypatch.setattr(host, "QUIET_SECONDS", 0)
    monkeypatch.setattr("playground.engine.progress.INTERVAL", 0)


def test_a_scene_that_the_tab_has_is_not_sent_again(page):
    digest = page.send()["view"]["envelope"]["digest"]
    page.send(digest=digest)
    assert not page.scene
    page.send(setting("rate", 0.2), digest=digest)
    assert page.scene


def test_long_work_shows_progress_and_gives_way_without_losing_its_action(page, all_work_is_long):
    assert "progress" in page.send()
    page.superseded = True
    assert "view" not in page.send(setting("rate", 0.2))
    page.superseded = False
    assert "rate=0.2&epochs=7" in page.send(setting("epochs", 7))["news"]["query"]


def test_cancel_leads_back_to_the_last_finished_page(page, all_work_is_long):
    before = page.send()["news"]["query"]
    page.superseded = True
    page.send(setting("epochs", 5000))
    page.superseded = False
    assert page.send({"kind": "Cancel"})["news"]["query"] == before


def test_a_course_file_opens_even_with_the_first_letter(page):
    told = page.send(course=(files("playground") / "courses/lecture.json").read_bytes())
    assert (told["news"]["page"], told["view"]["envelope"]["course"]["position"]) == ("course", 0)


def test_it_offers_no_box_for_a_table_and_says_why(page):
    controls = json.dumps(page.send()["view"]["controls"])
    assert "cannot read a CSV file" in controls
    assert "filebox" not in controls


def test_a_download_that_fails_is_reported_and_not_tried_again(page, monkeypatch):
    tries = []
    monkeypatch.setattr(dialogue, "download", lambda *_: tries.append(1) or 1 / 0)
    assert page.send({"kind": "Download", "what": "page"})["messages"] == [vars(dialogue.FAILED)]
    page.send(setting("rate", 0.2))
    assert tries == [1]
