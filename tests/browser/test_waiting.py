"""Long work: what the visitor sees meanwhile, and the way out."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import serving
from tests.study.walker import FILES

# Seconds of work, in plain Python.
ROW_BY_ROW = "data=generated&students=10000&grades=1&batch=1"


def test_a_long_run_shows_progress_and_its_controls_and_can_be_cancelled(tab):
    tab.open("/softmax?data=generated&students=10000&grades=1&epochs=30").settle()
    before = tab.player.get_attribute("data-scene")
    tab.unfold("Optimiser and batches")
    tab.choose("Update by", "Row by row")
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    expect(tab.page.get_by_role("switch", name="Step by update")).to_be_attached()
    assert tab.player.get_attribute("data-scene") == before
    tab.press("Cancel")
    tab.shows("Update by", "All rows")
    expect(tab.settle().player).to_have_attribute("data-scene", before)
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)


def test_cancelling_a_heavy_link_opens_the_plain_page(tab):
    tab.page.goto(f"{tab.address}/softmax?{ROW_BY_ROW}&epochs=30&pin1=rate:0.01~batch:1~epochs:30")
    tab.press("Cancel")
    tab.says("Which grade do the hours studied earn?")
    tab.shows("Data", "Three grades (generated)")


def test_cancelling_a_heavy_link_goes_back_to_the_tabs_own_work(tab):
    tab.open("/?data=challenger&rate=0.3").settle()
    tab.page.goto(f"{tab.address}/softmax?{ROW_BY_ROW}&epochs=31&pin1=rate:0.01~batch:1~epochs:31")
    tab.press("Cancel")
    tab.says("Does a cold launch damage the O-rings?")
    tab.shows("Learning rate α", "0.3")


@pytest.mark.slow
def test_reading_a_file_can_be_cancelled_and_it_does_not_turn_up_later(new_tab):
    with serving.serve(serving.streamlit_command(Path(__file__).with_name("slow_reading_app.py"))) as server:
        tab = new_tab(server.address).open("/data?data=challenger").settle()
        tab.upload("slow.csv", FILES["graded.csv"])
        reading = tab.page.get_by_text("Reading your file")
        expect(reading).to_be_visible()
        tab.press("Cancel")
        expect(reading).to_be_hidden(timeout=2000)
        tab.page.wait_for_timeout(4000)
        tab.go("Sigmoid")
        tab.says("Does a cold launch damage the O-rings?")
        tab.go("Data")
        tab.page.wait_for_url("**/data*")
        tab.settle().upload("graded.csv", FILES["graded.csv"])
        expect(tab.page.get_by_role("heading", name="40 rows in use")).to_be_visible()
