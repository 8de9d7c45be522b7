"""Faults that show only in a sequence of actions, in a real browser."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROWS
from tests.study.walker import FILES


def test_a_select_box_survives_new_options(tab):
    tab.open()
    for data in ("Three grades (generated)", "Iris flowers"):
        with tab.new_scene():
            tab.choose("Data", data)
    with tab.new_scene():
        tab.type("Epochs", 500)
    expect(tab.page.get_by_role("combobox", name="This class against the rest")).to_have_value("virginica")


def test_a_threshold_typed_without_enter_survives_a_tap_on_another_page(tab):
    tab.open("/threshold").page.get_by_label("threshold", exact=True).fill("0.125")
    tab.page.get_by_role("link", name="Sigmoid", exact=True).click()
    tab.says("threshold 0.125")


def test_an_absurd_epoch_in_a_link_is_named(tab):
    tab.open("/?epoch=" + "9" * 400).at(0)
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("epoch=999")


def test_a_setting_typed_without_enter_survives_a_tap_on_another_page(tab):
    tab.open().page.get_by_label("Epochs", exact=True).fill("321")
    tab.go("Data")
    tab.page.wait_for_url("**/data?*epochs=321*")


def test_a_setting_changed_straight_after_the_data_undoes_nothing_that_the_data_brought(tab):
    tab.open().choose("Data", "Challenger O-rings")
    tab.type("Epochs", 77)
    tab.page.wait_for_url("**data=challenger&rate=0.2&epochs=77&*")


def test_quick_removals_and_undos_all_count_while_the_server_is_busy(tab):
    tab.open("/?data=six&epochs=50000&batch=0").press("Edit points")
    for hours, height in [(1, 0), (2, 0), (5, 1)]:
        tab.click_at("model", hours, height)
    for hours in np.arange(8) / 10 + 3.2:
        tab.click_at("model", hours, 0.25)
    for _ in range(2):
        tab.press("Undo")
    tab.settle().page.get_by_role("button", name="Undo adding a point").dblclick()
    failed, passed = tab.settle().graph("model", ROWS)
    assert (failed, passed) == (pytest.approx([3, 3.2, 3.3, 3.4, 3.5], abs=0.03), [4, 6])


def test_play_counts_though_its_click_also_sends_a_typed_start(tab):
    tab.open().unfold("Beat the optimiser")
    tab.page.get_by_label("b", exact=True).fill("-4")
    with tab.new_scene():
        tab.press("Play")
    tab.passes(12)


def test_two_quick_presses_of_n_turn_two_parts(tab):
    tab.open("/likelihood").keys("n", "n")
    expect(tab.page.get_by_role("button", name="Part 3: The price")).to_have_attribute("aria-pressed", "true")


def test_a_file_still_being_read_follows_to_the_next_page(tab):
    rows = "".join(f"{i % 97}.5,{i % 89},{i % 3 % 2}\n" for i in range(200_000))
    tab.open("/data").upload("long.csv", f"a,b,y\n{rows}".encode())
    tab.page.wait_for_selector("[data-test-script-state=running]")
    tab.go("Results")
    expect(tab.page.get_by_text("Logistic regression, by maximum likelihood")).to_contain_text(
        "on 200,000 rows, in long.csv", timeout=60_000
    )


def test_cells_typed_one_after_another_count_at_once_and_share_undo_with_the_chart(tab):
    tab.open("/data").upload("base.csv", FILES["base.csv"])
    tab.settle().go("Sigmoid")
    tab.says("× x")
    tab.press("Edit points")
    tab.click_at("model", 3.5, 0.8)
    tab.go("Data")
    expect(tab.page.get_by_text("7 rows in use")).to_be_visible()
    tab.settle().type_in_cell(0, 1, "1.5")
    tab.page.wait_for_timeout(600)  # the answer arrives, and must leave the cursor in the next cell
    tab.keys("Enter")
    tab.page.locator(".gdg-input").fill("2.5")
    tab.go("Sigmoid")
    tab.says("× x")
    assert tab.settle().graph("model", ROWS) == [[1.5, 2.5, 4], pytest.approx([3, 5, 6, 3.5], abs=0.03)]
    tab.go("Data")
    for _ in range(2):
        tab.settle().page.get_by_role("button", name="Undo the change to the table").click()
    assert tab.settle().graph("rows", ROWS) == [[1, 2, 4], pytest.approx([3, 5, 6, 3.5], abs=0.03)]
    expect(tab.page.locator("[class*=st-key-table_] [data-testid=glide-cell-2-0]")).to_have_text("1")


def test_a_shared_link_holds_the_views_and_can_be_copied(new_tab):
    tab = new_tab(permissions=["clipboard-read"]).open("/threshold")
    tab.press("PR")
    tab.keys("3")
    link = tab.shared_link()
    tab.page.get_by_role("button", name=re.compile("Copy$")).click()
    assert tab.page.evaluate("navigator.clipboard.readText()").strip() == link
    other = new_tab().open(link)
    expect(other.page.get_by_role("button", name="PR", exact=True)).to_have_attribute("aria-pressed", "true")
    expect(other.page.locator(".lp-grid .lp-panel")).to_have_attribute("data-panel", "roc")


def test_results_can_be_shared_with_their_reference_class(new_tab):
    tab = new_tab()
    tab.open("/results?data=iris").unfold("Odds ratios")
    tab.choose("Reference class", "virginica")
    tab.says("each class against virginica")
    new_tab().open(tab.shared_link()).says("each class against virginica")


def test_the_sigmoid_page_answers_to_its_name(tab):
    tab.open("/sigmoid?data=six&epoch=3").at(3)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_share_stays_open_through_a_download_and_then_closes_with_escape(tab):
    tab.open("/softmax?epoch=4").go("Sigmoid")
    tab.says("= σ(")
    link = tab.shared_link()
    assert tab.download("Download as HTML").startswith("<!doctype html>")
    expect(tab.settle().page.get_by_role("dialog")).to_contain_text(link)
    tab.keys("Escape")
    expect(tab.settle().page.get_by_role("dialog")).to_have_count(0)


def test_an_open_section_stays_open_on_the_next_page(tab):
    tab.open("/?rate=0.4").unfold("Compare runs")
    tab.go("Softmax")
    tab.says("= softmax(")
    tab.settle().page.wait_for_timeout(600)  # it would have slid shut by now
    expect(tab.page.get_by_role("button", name="Pin this run")).to_be_visible()
