import pytest
from playwright.sync_api import expect

DRAWN = """[...graph.querySelectorAll('.scatterlayer path')]
    .map(path => path.getAttribute('d') + path.getAttribute('transform'))"""


def test_the_buttons_and_keys_move_through_the_epochs(tab):
    tab.open().at(0)
    tab.press("Step forward")
    tab.at(1)
    tab.keys("ArrowRight", "PageDown", "PageDown", "ArrowLeft")
    tab.at(3)
    tab.press("Step back")
    tab.at(2)
    tab.type("epoch", 640)
    tab.at(640)
    tab.page.get_by_label("Scrub: epoch").fill("77")
    tab.at(77)
    tab.press("Restart")
    tab.at(0)
    drawn = tab.record_frames()
    tab.keys("Space")
    tab.passes(6)
    assert drawn()[:6] == [1, 2, 3, 4, 5, 6]
    tab.press("Pause")
    paused = tab.frame
    tab.page.wait_for_timeout(400)
    assert tab.frame == paused > 0


def test_playing_ends_at_the_last_epoch_without_a_word_to_the_server(tab):
    sent = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    tab.open("/?epoch=700")
    tab.page.get_by_label("Speed").select_option("4")
    assert sent
    sent.clear()
    tab.press("Play")
    tab.at(1000)
    expect(tab.page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert sent == []


@pytest.mark.parametrize("path", ["/?", "/softmax?", "/?data=generated&sleep=1&", "/softmax?data=iris&"])
def test_a_stepped_frame_is_drawn_exactly_as_one_that_was_opened(new_tab, path):
    stepped, opened = new_tab().open(path + "epoch=0"), new_tab().open(path + "epoch=25")
    keys = ("model", "surface", "loss", *["bars"] * ("softmax" in path))
    before = [stepped.graph(key, DRAWN) for key in keys]
    stepped.type("epoch", 25)
    stepped.at(25)
    for key, old in zip(keys, before, strict=True):
        assert old != stepped.graph(key, DRAWN) == opened.graph(key, DRAWN)
    assert stepped.player.inner_text() == opened.player.inner_text()
    expect(stepped.panel("surface").locator(".contour")).to_have_count(1)


def test_the_six_students_show_the_worked_figures(tab):
    tab.open("/?data=six&epoch=1").press("This update, in numbers")
    expect(tab.panel("update-weights")).to_contain_text("epoch 1, row 6 of 6")
    expect(tab.panel("update-weights")).to_contain_text("= 0.373121")
    expect(tab.panel("update-weights")).to_contain_text("= 0.00394019")
    tab.keys("End")
    tab.says("σ(3.585 × hours studied − 12.26)")


def test_a_new_setting_repaints_in_place_and_keeps_the_epoch_and_zoom(tab):
    tab.open("/?epoch=40")
    tab.drag("loss", (1, 0.65), (5, 0.45))
    zoomed = tab.graph("loss", "(graph.marked = true) && graph.layout.xaxis.range")
    assert zoomed == pytest.approx([1, 5], abs=0.1)
    with tab.new_scene():
        tab.type("Epochs", 500)
    tab.at(40)
    assert tab.graph("loss", "graph.marked && graph.layout.xaxis.range") == zoomed
    tab.press("Reset zoom")
    assert tab.graph("loss", "graph.layout.xaxis.range[0]") < 0


def test_the_camera_stays_through_steps_and_new_settings(tab):
    camera = "Object.values(graph._fullLayout.scene._scene.getCamera().eye)"
    tab.open().press("3D")
    expect(tab.panel("surface").locator(".lp-graph canvas").first).to_be_visible()
    first = tab.graph("surface", camera)
    box = tab.panel("surface").bounding_box()
    for _ in range(5):  # the canvas is there a moment before it heeds the mouse
        tab.page.mouse.move(box["x"] + 200, box["y"] + 160)
        tab.page.mouse.down()
        tab.page.mouse.move(box["x"] + 300, box["y"] + 170, steps=4)
        tab.page.mouse.up()
        tab.page.wait_for_timeout(800)
        if (turned := tab.graph("surface", camera)) != pytest.approx(first, abs=0.05):
            break
    assert turned != pytest.approx(first, abs=0.05)
    tab.type("epoch", 30)
    tab.page.wait_for_function(
        "document.querySelector('[data-panel=surface] .lp-graph').data[2].x.length === 31"
    )
    with tab.new_scene():
        tab.type("Learning rate α", 0.2)
    assert tab.graph("surface", camera) == pytest.approx(turned, abs=0.01)


def test_any_epoch_of_a_long_run_can_be_typed(tab):
    tab.open("/?epochs=20000")
    tab.type("epoch", 12345)
    tab.at(12345)


def test_keys_leave_a_field_alone(tab):
    tab.open()
    tab.page.get_by_label("Epochs", exact=True).focus()
    tab.keys("ArrowRight", "PageDown", "Space", "f", "?")
    tab.page.wait_for_timeout(400)
    assert tab.frame == 0
    expect(tab.page.locator("dialog[open]")).to_have_count(0)


def test_leaving_a_page_stops_its_player(tab):
    tab.open().press("Play")
    tab.player.evaluate("root => { window.former = root }")
    tab.go("Softmax")
    tab.says("Softmax logistic regression")
    left_at = tab.page.evaluate("former.dataset.frame")
    tab.keys("ArrowRight")
    tab.at(1)
    tab.page.wait_for_timeout(1000)
    assert tab.page.evaluate("former.dataset.frame") == left_at


def test_the_threshold_chosen_on_its_page_is_used_on_the_others(tab):
    tab.open("/threshold").at(0.5)
    tab.press("Miss fewer 0.2")
    for count in ("true positives 9", "false positives 4", "false negatives 1", "true negatives 6"):
        expect(tab.panel("matrix")).to_contain_text(count)
    tab.page.wait_for_url("**threshold=0.2*")
    tab.type("threshold", 0.125)
    tab.at(0.125)
    tab.page.get_by_role("link", name="Sigmoid", exact=True).click()
    tab.says("threshold 0.125")
    tab.page.get_by_role("link", name="Threshold", exact=True).click()
    tab.at(0.125)


def test_the_frame_survives_a_redraw_that_plotly_makes_by_itself(tab):
    """As it does when a font arrives late."""
    tab.open("/?epoch=25").graph("model", "Plotly.relayout(graph, {'margin.r': 60}).then(() => null)")
    redrawn = tab.graph("model", DRAWN)
    for key, same in [("ArrowRight", False), ("ArrowLeft", True)]:
        tab.keys(key)
        assert (tab.graph("model", DRAWN) == redrawn) == same


def test_stepping_by_update_keeps_the_place_and_goes_on_through_the_whole_run(tab):
    tab.open("/?batch=1&rate=0.1&epoch=70&enlarged=numbers")
    tab.page.get_by_text("Step by update").click()
    tab.at(1400)
    tab.says("epoch 70, row 20 of 20")
    tab.type("update", 1559)  # the stretch ends at 1,560
    tab.keys("ArrowRight")
    tab.at(1560)
    tab.keys("ArrowRight")
    tab.at(1561)
    tab.says("epoch 79, row 1 of 20")
    tab.type("update", 99999)
    tab.at(20000)
    tab.settle().keys("ArrowLeft")
    tab.at(19999)
    tab.keys("End")
    tab.at(20000)
    tab.press("Restart")
    tab.at(0)
    tab.type("update", 45)
    tab.page.wait_for_url("**update=45")
    tab.page.get_by_text("Step by update").click()
    tab.at(2)


def test_the_whole_library_waits_for_a_3d_view_and_is_tried_again_if_it_fails(tab):
    tab.open().settle()
    assert [address for address in tab.requests if address.endswith("/plotly.min.js.gz")] == []
    tab.page.route("**/plotly.min.js.gz", lambda route: route.abort(), times=1)
    failure = tab.panel("surface").get_by_text("could not be loaded")
    tab.press("3D")
    expect(failure).to_be_visible()
    tab.press("2D")
    expect(tab.panel("surface").locator(".contourlevel").first).to_be_attached()
    expect(failure).to_be_hidden()
    tab.press("3D")
    expect(tab.panel("surface").locator(".gl-container canvas")).to_be_visible()
