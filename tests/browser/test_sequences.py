"""Faults that show only in a sequence of actions, in a real browser."""

from playwright.sync_api import expect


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
    tab.says("Is it finished")
    expect(tab.page.get_by_test_id("stException")).to_have_count(0)


def test_an_absurd_epoch_in_a_link_is_named(tab):
    tab.open("/?epoch=" + "9" * 400).at(0)
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("epoch=999")
