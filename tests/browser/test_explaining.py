"""The first minute, and presenting: what the screen says, and the controls that stay."""

import re

from playwright.sync_api import expect

from playground.scenes.glossary import TERMS


def test_the_first_page_asks_a_question_and_keeps_its_verdict_for_the_end(tab):
    told = tab.open().player.locator(".lp-told")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Do hours studied predict a Pass?")
    tab.says("Logistic regression, trained by gradient descent.")
    expect(told).to_contain_text("Press Play")
    tab.keys("End")
    expect(told).to_contain_text("Converged")
    tab.keys("ArrowLeft")
    expect(told).to_have_text(re.compile(r"^The curve .* 4 of 20 students are misclassified\. ?$"))
    tab.page.get_by_role("link", name="Start the lessons").first.click()
    tab.says("Why a sigmoid?")


def test_a_term_is_explained_by_mouse_and_by_keyboard(tab):
    tip, terms = tab.open().page.get_by_role("tooltip"), tab.page.locator(".lp-prose .lp-term")
    terms.nth(1).hover()
    expect(tip).to_have_text(TERMS["Gradient descent"])
    tab.page.mouse.move(0, 0)
    expect(tip).to_be_hidden()
    tab.keys("f", "Tab")
    expect(tip).to_have_text(TERMS["Logistic regression"])
    expect(tip).to_be_in_viewport(ratio=1)
    tab.keys("Escape")
    expect(tip).to_be_hidden()
    expect(tab.page.locator(".lp-stage:modal")).to_be_visible()


def test_launch_day_is_not_shown_as_certain(tab):
    tab.open("/?data=challenger&student=31&epoch=1000")
    expect(tab.panel("bars")).to_contain_text("99.96%")


def test_presenting_keeps_the_main_settings_and_the_update_in_numbers(tab):
    tab.open("/?epoch=1").keys("f")
    controls = tab.player.get_by_role("group", name="Settings")
    rate = controls.get_by_role("spinbutton", name="Learning rate α")
    with tab.new_scene():
        rate.fill("2")
        rate.press("Enter")
    tab.keys("u")
    expect(tab.panel("update-weights")).to_contain_text("− 2 × ")
    expect(tab.panel("update-rows").get_by_role("row", name="sum ÷ 20")).to_be_in_viewport()
    with tab.new_scene():
        controls.get_by_role("slider", name="α on a log scale").press("ArrowRight")
    expect(rate).to_have_value("3")
    with tab.new_scene():
        controls.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    assert controls.bounding_box()["height"] < 2 * rate.bounding_box()["height"]
    tab.press("Exit")
    tab.shows("Learning rate α", "3")
    assert {"enlarged=numbers", "degree=2"} <= set(tab.page.url.split("&"))


def test_a_lessons_sliders_stay_while_presenting(tab):
    tab.open("/why-sigmoid?part=1").keys("f")
    tab.player.get_by_role("slider", name="Weight w").press("ArrowRight")
    tab.says("z = 0.9 × 3")


def test_a_downloaded_page_stays_enlarged_and_has_the_numbers_but_no_dead_controls(new_tab, tmp_path):
    tab = new_tab().open("/?epoch=1&enlarged=surface")
    tab.press("Share")
    (tmp_path / "scene.html").write_text(tab.download("Download as HTML"), encoding="utf-8")
    offline = new_tab(offline=True).open((tmp_path / "scene.html").as_uri())
    expect(offline.page.locator(".lp-grid .lp-panel")).to_have_attribute("data-panel", "surface")
    offline.keys("f", "u")
    expect(offline.panel("update-weights")).to_contain_text("epoch 1, all 20 rows")
    expect(offline.page.locator(".lp-controls > *")).to_have_count(0)
    assert offline.handle("model", "tilt") == []


def test_a_saved_image_has_the_labels_and_no_knobs(tab):
    tab.open("/?epoch=1000").page.evaluate(
        "void (Plotly.downloadImage = figure => { window.saved = figure })"
    )
    tab.panel("model").get_by_role("button", name="Save as image").click()
    assert "decision boundary 2.71" in tab.page.evaluate("saved.layout.annotations.map(({text}) => text)")
    assert "tilt" not in tab.page.evaluate("saved.data.map(({meta}) => meta)")
