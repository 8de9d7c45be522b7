import pytest
from playwright.sync_api import expect

from tests import serving
from tests.study.walker import FILES

SCENES = ["/", "/softmax?data=iris", "/threshold", "/results", "/overfitting?part=2"]
SCENES += ["/?course=lecture&scene=7"]  # it shows source code, and a box for an answer
AXE = serving.ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"


def test_a_shared_link_restores_the_scene_and_the_frame(new_tab):
    first = new_tab().open("/softmax?data=generated&grades=1&data_seed=7&rate=0.3&pin1=rate:0.05")
    first.type("epoch", 12)
    shown = first.player.inner_text()
    link = first.shared_link()
    expect(first.page.get_by_text("works only on this computer")).to_be_visible()
    second = new_tab().open(link)
    second.at(12)
    assert second.player.inner_text() == shown


def test_the_downloaded_page_plays_offline_and_in_a_frame(new_tab, tmp_path):
    tab = new_tab().open("/?epochs=20000&epoch=12")
    tab.press("Share")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download as HTML").click()
    download.value.save_as(tmp_path / "scene.html")
    offline = new_tab(offline=True).open((tmp_path / "scene.html").as_uri())
    offline.at(12)
    assert offline.panel("bars").inner_text() == tab.panel("bars").inner_text()
    offline.type("epoch", 12345)
    offline.says("the nearest frame to 12345")
    with offline.page.expect_download() as image:
        offline.panel("surface").get_by_role("button", name="Save as image").click()
    assert image.value.path().read_bytes().startswith(b"\x89PNG")

    slide = tmp_path / "slide.html"
    slide.write_text('<iframe src="scene.html" sandbox="allow-scripts" width="1200" height="700"></iframe>')
    offline.page.goto(slide.as_uri())
    framed = offline.page.frame_locator("iframe")
    framed.get_by_role("button", name="Step forward").click()
    expect(framed.get_by_test_id("player")).to_have_attribute("data-frame", "13")


@pytest.mark.slow
def test_presenting_fills_the_screen_and_outlives_the_server(new_tab):
    with serving.serve() as server:
        tab = new_tab(server.address).open()
        tab.keys("f")
        tab.page.wait_for_function(
            "document.querySelector('.lp-graph').layout.template.layout.font.size > 14"
        )
        assert tab.player.bounding_box()["width"] == 1366
        tab.keys("3")
        expect(tab.panel("model")).not_to_be_in_viewport()
        assert tab.panel("surface").bounding_box()["width"] > 1300
        tab.keys("0", "?")
        expect(tab.page.get_by_role("dialog", name="Keys")).to_contain_text("Page Down")
        tab.keys("?")
    tab.page.wait_for_selector("[data-testid=stDialog]", state="attached", timeout=90_000)
    assert "No connection" in tab.page.evaluate(
        "getComputedStyle(document.querySelector('.lp-controls'), '::after').content"
    )
    tab.keys("PageDown", "PageDown", "PageUp")
    tab.at(1)
    tab.keys("Space")
    tab.passes(6)
    assert tab.page.evaluate("Boolean(document.elementFromPoint(683, 200).closest('.lp'))")
    # By position: Playwright takes the page's inertness to reach into a modal dialog, which it does not.
    pause = tab.player.locator(".lp-play").bounding_box()
    tab.page.mouse.click(pause["x"] + 10, pause["y"] + 10)
    expect(tab.player.locator(".lp-play")).to_have_attribute("aria-label", "Play")
    assert tab.frame < 1000


def test_a_lesson_turns_its_parts_and_reveals_its_answers_while_presented(tab):
    tab.open("/likelihood").keys("f", "a")
    answer = tab.player.locator(".lp-question p")
    expect(answer).to_be_visible()
    with tab.new_scene():
        tab.keys("n")
    tab.says("The sum of the logarithms")
    expect(answer).to_be_hidden()
    with tab.new_scene():
        tab.press("Part 3: The price")
    with tab.new_scene():
        tab.keys("n", "p")
    tab.says("The sum of the logarithms")
    expect(tab.page.locator(".lp-stage:modal")).to_be_visible()
    tab.page.wait_for_url("**part=1*")


def test_a_clicker_reveals_the_answer_after_the_last_frame(tab):
    tab.open("/softmax-by-hand?frame=3").keys("PageDown")
    expect(tab.player.locator(".lp-question p")).to_be_hidden()
    tab.keys("PageDown")
    expect(tab.player.locator(".lp-question p")).to_be_visible()


def test_playing_the_threshold_to_its_end_does_not_choose_that_threshold(tab):
    drawn = tab.open("/threshold?threshold=0.9").record_frames()
    tab.press("Play")
    expect(tab.player.locator(".lp-play")).to_have_attribute("aria-label", "Play")
    assert max(drawn()) > tab.frame == 0.9
    assert "threshold=0.9&" in tab.shared_link()


def test_on_a_phone_the_transport_stays_in_reach_of_the_last_chart(new_tab):
    phone = new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).open()
    phone.panel("loss").scroll_into_view_if_needed()
    forward = phone.page.get_by_role("button", name="Step forward").bounding_box()
    phone.page.touchscreen.tap(forward["x"] + 10, forward["y"] + 10)
    phone.at(1)
    expect(phone.panel("loss")).to_be_in_viewport()


def test_the_rates_buttons_work_at_any_size(tab):
    tab.open("/?rate=0.1")
    with tab.new_scene():
        tab.page.get_by_test_id("stNumberInputStepDown").first.click()
    expect(tab.field("Learning rate α")).to_have_value("0.09")


@pytest.mark.slow
def test_axe_finds_nothing_serious_in_the_player_or_in_a_files_names(tab, lacking):
    if not AXE.exists():
        lacking("axe-core is missing. Install it with: npm install --prefix .ci")
    tab.page.add_init_script(path=AXE)

    def serious(within, options="{}"):
        found = []
        for theme in ("dark", "light"):
            tab.page.emulate_media(color_scheme=theme)
            expect(tab.page.get_by_test_id("stApp")).to_have_css("color-scheme", theme)
            found += tab.settle().page.evaluate(f"axe.run({within!r}, {options}).then(run => run.violations)")
        return [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]

    for path in SCENES:
        tab.open(path)
        assert serious(".lp-stage") == [], path
    tab.open("/?enlarged=numbers&epoch=1000").keys("f")
    assert serious(".lp-stage") == []
    tab.open("/data").upload("a*b.csv", FILES["graded.csv"])
    tab.page.locator("[data-tag]").first.wait_for()
    assert serious("[data-testid=stMain]", "{runOnly: ['color-contrast']}") == []


@pytest.mark.slow
def test_reduced_motion_plays_as_a_few_stills(new_tab):
    tab = new_tab(reduced_motion="reduce").open("/?epoch=200")
    drawn = tab.record_frames()
    tab.press("Play")
    tab.at(1000)
    assert len(drawn()) < 40
