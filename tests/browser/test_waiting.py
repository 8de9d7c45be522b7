"""Long work: what the visitor sees meanwhile, and the way out."""

from playwright.sync_api import expect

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
    tab.page.wait_for_function("window.playgroundTab?.news")
    tab.press("Cancel")
    tab.says("Which grade do the hours studied earn?")
    tab.shows("Data", "Three grades (generated)")
