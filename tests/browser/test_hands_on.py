import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROWS


def test_a_click_on_the_surface_starts_descent_there(tab):
    tab.open("/?epoch=50")
    with tab.new_scene():
        tab.click_at("surface", 2, -1)
    tab.at(0)
    w, b = re.search(r"σ\((\S+) × hours studied − (\S+)\)", tab.player.inner_text()).groups()
    assert (float(w), float(b)) == pytest.approx((2, 1), abs=0.08)


def test_students_can_be_added_moved_and_removed_with_undo(tab):
    tab.open("/?data=six").press("Edit points")
    steps = [
        (lambda: tab.click_at("model", 1.5, 0.9), [1, 2, 3], [4, 5, 6, 1.5]),
        (lambda: tab.drag("model", (3, 0), (4.5, 0)), [1, 2, 4.5], [4, 5, 6, 1.5]),
        (lambda: tab.click_at("model", 5, 1), [1, 2, 4.5], [4, 6, 1.5]),
        (lambda: tab.press("Undo"), [1, 2, 4.5], [4, 5, 6, 1.5]),
    ]
    for act, failed, passed in steps:
        with tab.new_scene():
            act()
        assert tab.graph("model", ROWS) == [pytest.approx(failed, abs=0.03), pytest.approx(passed, abs=0.03)]
    tab.page.reload()
    tab.page.wait_for_selector("[data-scene]")
    assert tab.graph("model", ROWS)[1] == pytest.approx([4, 5, 6, 1.5], abs=0.03)


def test_the_table_edits_the_same_rows_by_keyboard(tab):
    with tab.open("/data?data=six").new_scene():
        tab.type_in_cell(0, 1, "2.5")
    assert tab.graph("rows", ROWS)[0] == [2.5, 2, 3]


def test_the_bars_follow_the_dragged_student(tab):
    tab.open("/?epoch=1000")
    tab.drag("model", (3, 0.607), (1, 0.3))
    expect(tab.panel("bars")).to_contain_text(re.compile(r"studied = (1|0\.99|1\.01)[^.\d]"))
    expect(tab.panel("bars")).to_contain_text("→ Fail")
    tab.at(1000)


def test_beating_the_optimiser_shows_the_hand_set_loss_at_once(tab):
    tab.open("/?epoch=300").unfold("Beat the optimiser")
    with tab.new_scene():
        tab.type("w", 1.5)
    with tab.new_scene():
        tab.type("b", -4)
    tab.at(0)
    tab.says("σ(1.5 × hours studied − 4)")
    tab.says("loss 0.4018")


def test_the_remedy_button_mends_a_diverged_run(tab):
    tab.open("/?data=challenger&standardize=0&rate=0.1&epoch=1000").says("Diverged")
    tab.player.locator(".lp-notice button").click()
    tab.settle().player.focus()
    tab.keys("End")
    tab.says("Converged")


def test_an_uploaded_file_trains_and_its_names_stay_text(tab):
    name = "<b>$a$</b> %{x} ![x](y)"
    rows = "".join(
        f"{x * 1000};{y}\n" for x, y in zip(range(1, 7), ["no", "no", "yes", "no", "yes", "yes"], strict=True)
    )
    tab.open().unfold("Upload your own")
    with tab.new_scene():
        file = {"name": "marks.csv", "mimeType": "text/csv", "buffer": f"{name};passed\n{rows}".encode()}
        tab.page.locator("input[type=file]").set_input_files(file)
    tab.keys("End")
    tab.says(f"σ(0.001214 × {name} − 4.249)")
    expect(tab.panel("model").locator(".xtitle")).to_have_text(name)
    tab.page.get_by_role("link", name="Results").click()
    tab.says(f"Each extra 1,000 of “{name}”")
    tab.unfold("Predict for typed values")
    expect(tab.page.get_by_test_id("stNumberInput").first).to_contain_text("%{x}")
    expect(tab.page.locator("img[alt=x], .katex")).to_have_count(0)
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="numpy script").click()
    assert "LogisticRegression" in download.value.path().read_text(encoding="utf-8")


def test_settings_survive_moving_between_pages_and_acting_there(tab):
    tab.open("/?data=challenger&rate=0.3&use_last_epoch=1")
    for page in ("Threshold", "Results", "Data", "Sigmoid", "Results", "Softmax"):
        tab.page.get_by_role("link", name=page, exact=True).click()
        tab.page.wait_for_url(
            re.compile(f"/{page.lower().removeprefix('sigmoid')}\\?v=1&data=challenger&rate=0.3&")
        )
        expect(tab.page.get_by_role("combobox", name="Data")).to_have_value("Challenger O-rings")
        if page != "Data":
            expect(tab.field("Learning rate α")).to_have_value("0.3")
            epochs = int(tab.field("Epochs").input_value()) - 1
            tab.type("Epochs", epochs)
            tab.page.wait_for_url(f"**rate=0.3&epochs={epochs}&*")
    assert epochs == 995


def test_a_clicked_control_does_not_keep_the_keys(tab):
    tab.open().unfold("Compare runs")
    with tab.new_scene():
        tab.press("Raw or standardised")
    tab.keys("Space")
    tab.passes(2)
    tab.keys("Home")
    with tab.new_scene():
        tab.type("Learning rate α", 0.3)
    tab.keys("PageDown")
    tab.at(1)


def test_a_question_is_answered_in_a_click_and_columns_are_changed_in_place(tab):
    tab.open("/data").upload("doses.csv", b"dose,total,killed\n1,20,2\n2,20,10\n3,25,18\n4,20,19\n")
    tab.page.get_by_role("button", name="“killed” counts successes out of “total”").click()
    expect(tab.page.get_by_role("heading", name="4 rows standing for 85 cases")).to_be_visible()
    tab.settle().type("Name of dose", "mg")
    tab.go("Sigmoid")
    tab.says("× mg")
    small, *_, large = tab.graph("model", "graph.data.findLast(trace => trace.meta === 'rows').marker.size")
    assert (large / small) ** 2 == pytest.approx(19 / 2, rel=0.05)
    tab.press("Swap the classes")
    tab.says("P(not killed)")
