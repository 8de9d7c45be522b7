"""Reload, Back, Forward, a restart and a long sleep lose nothing, and the next action counts."""

import re

import pytest
from playwright.sync_api import expect

from tests import serving
from tests.browser.driver import Tab
from tests.study.test_update import LARGE
from tests.study.walker import FILES

STORED = "Object.values(sessionStorage).join()"


def with_much_to_lose(tab):
    tab.open("/?data=six&rate=0.4").unfold("Upload your own")
    with tab.new_scene():
        tab.upload("named.csv", FILES["named.csv"])
    with tab.new_scene():
        tab.choose("Positive class", "no")
    tab.press("Edit points")
    with tab.new_scene():
        tab.click_at("model", 2, 0.7)
    tab.press("Edit points")
    tab.unfold("Compare runs")
    tab.settle().press("Pin this run")
    with tab.new_scene():
        tab.type("Learning rate α", 0.05)
    tab.drag("loss", (1, 0.66), (5, 0.68))
    tab.type("epoch", 250)
    tab.settle().says("For the run “α = 0.05”")
    return looks(tab)


def looks(tab):
    return tab.player.inner_text(), tab.graph("loss", "graph.layout.xaxis.range")


def test_a_reload_loses_nothing_and_another_tab_has_none_of_it(tab):
    before = with_much_to_lose(tab)
    tab.page.reload()
    tab.at(250)
    assert looks(tab.settle()) == before
    other = Tab(tab.page.context.new_page(), tab.address).open(tab.page.url)
    other.says("hours studied")
    expect(other.page.get_by_test_id("stAlert")).to_contain_text("Upload that file")


@pytest.mark.slow
def test_a_restart_loses_nothing_and_the_first_action_of_each_kind_counts(new_tab):
    with serving.serve() as server:
        tab = new_tab(server.address)
        before = with_much_to_lose(tab)
        tab.outlive(server)
        assert looks(tab.settle()) == before

        tab.outlive(server)
        tab.type("Epochs", 600)
        tab.says("For the run “α = 0.05, 600 epochs”")
        tab.says("Größe")
        tab.at(250)

        tab.outlive(server)
        tab.upload("base.csv", FILES["base.csv"])
        tab.says("× x")

        tab.settle().outlive(server)
        tab.page.get_by_role("button", name="Undo bringing").click()
        tab.says("Größe")
        tab.settle().shows("Epochs", "600")
        tab.page.get_by_role("button", name="Redo").click()
        tab.says("× x")

        tab.go("Results")
        tab.settle().outlive(server)
        assert tab.download("Coefficients").splitlines()[1].startswith('"x",')


@pytest.mark.slow
def test_a_session_that_expired_while_the_tab_was_offline_loses_nothing(new_tab):
    with serving.serve([*serving.streamlit_command(), "--server.disconnectedSessionTTL=1"]) as server:
        tab = new_tab(server.address)
        tab.page.add_init_script("""const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (data) { send.call(window.socket = this, data) }""")
        with_much_to_lose(tab)
        tab.page.context.set_offline(True)
        tab.page.evaluate("socket.close()")
        tab.page.wait_for_timeout(3000)
        tab.page.context.set_offline(False)
        tab.page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=90_000)
        tab.type("Epochs", 600)
        tab.says("For the run “α = 0.05, 600 epochs”")
        tab.says("Größe")


def test_back_and_forward_return_to_each_pages_frame_and_part_with_the_latest_settings(tab):
    tab.open().type("epoch", 250)
    tab.go("Threshold")
    tab.at(0.5)
    tab.page.get_by_text("Use the run's last epoch").click()
    tab.type("Learning rate α", 0.3)
    tab.settle().go("Why a sigmoid?")
    tab.says("A line fails")
    tab.keys("n")
    tab.at(3)
    tab.page.get_by_role("link", name="Next lesson").first.click()
    tab.says("Perceptron")
    tab.page.go_back()
    tab.at(3)
    tab.page.wait_for_url("**/why-sigmoid?*part=1*")
    tab.page.reload()
    tab.at(3)
    tab.page.go_back()
    tab.at(0.5)
    tab.page.go_back()
    tab.at(250)
    tab.shows("Learning rate α", "0.3")
    tab.page.go_forward()
    tab.at(0.5)


def test_the_data_outlasts_a_reload_in_a_lesson(tab):
    with tab.open().new_scene():
        tab.choose("Data", "Challenger O-rings")
    tab.go("Why a sigmoid?")
    tab.says("A line fails")
    tab.page.reload()
    tab.says("A line fails")
    tab.go("Sigmoid")
    tab.says("temperature")


def test_a_new_link_in_the_same_tab_is_followed_and_back_returns_to_the_old_one(tab):
    with tab.open("/?data=six").new_scene():
        tab.type("Epochs", 77)
    tab.type("epoch", 9)
    tab.page.wait_for_url("**epoch=9")
    tab.open("/?data=challenger&epoch=5").at(5)
    tab.shows("Epochs", "1000")
    tab.page.go_back()
    tab.at(9)
    tab.shows("Epochs", "77")
    tab.open("/likelihood?part=9").settle()
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("part=9")


def test_a_large_file_is_asked_for_again_and_gets_its_choices_back(tab):
    tab.open("/data").upload("big.csv", LARGE)
    with tab.settle().new_scene():
        tab.choose("Positive class", "0")
    tab.go("Sigmoid")
    tab.says("P(0)")
    tab.page.reload()
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("big.csv")
    expect(tab.player).to_have_count(0)
    tab.upload("big.csv", LARGE, "The same file")
    tab.says("P(0)")


def test_a_file_of_a_whole_megabyte_is_kept_until_it_is_forgotten(tab):
    tab.open("/data").upload("full.csv", LARGE[: LARGE.rindex(b"\n", 0, 2**20) + 1])
    expect(tab.page.get_by_role("heading", name="2,072 rows in use")).to_be_visible()
    tab.settle().page.reload()
    expect(tab.page.get_by_role("heading", name="2,072 rows in use")).to_be_visible()
    assert len(tab.page.evaluate(STORED)) > 1_000_000
    tab.press("Forget my file")
    assert len(tab.settle().page.evaluate(STORED)) < 10_000


@pytest.mark.parametrize("made_by_script", [False, True])
@pytest.mark.slow
def test_frames_of_a_host_page_each_keep_their_own_state_and_stay_embedded(tab, made_by_script):
    frames = f'<iframe src="{tab.address}/?embed=true&data=six" width=1300 height=700></iframe>' * 2
    html = f"<body><script>document.body.innerHTML = `{frames}`</script>" if made_by_script else frames
    tab.page.route("**/host.html", lambda route: route.fulfill(content_type="text/html", body=html))
    tab.page.goto(f"{tab.address}/host.html")
    rates = [
        tab.page.locator("iframe").nth(at).content_frame.get_by_role("spinbutton", name="Learning rate α")
        for at in (0, 1)
    ]
    rates[0].fill("0.25")
    rates[0].press("Enter")
    inner = tab.page.locator("iframe").first.element_handle().content_frame()
    inner.wait_for_url(re.compile(r"rate=0\.25.*embed=true"))
    tab.page.reload()
    expect(rates[0]).to_have_value("0.25")
    expect(rates[1]).to_have_value("0.1")


def test_a_damaged_store_gives_way_to_the_address(tab):
    tab.open("/?data=six").settle()
    tab.page.add_init_script("""const key = 'playground//state', kept = JSON.parse(sessionStorage[key]);
        sessionStorage[key] = JSON.stringify({...kept, state: '{"settings": {"rate": -1}}'})""")
    tab.page.reload()
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("could not be read")
    tab.shows("Data", "Six students")
