"""The static site: built once, and served from a subfolder by a host that knows nothing of it."""

import gzip
import json
import re
import shutil
from base64 import b64decode
from importlib.resources import files
from urllib.parse import parse_qsl

import numpy as np
import pytest
from playwright.sync_api import expect

from playground import data, engine
from playground.scenes.view import view
from playground.static.builder import build_site
from playground.static.runtime import WHEELS
from playground.study.cache import Cache
from playground.study.events import Bring, Follow
from playground.study.sharing import link_with_data
from playground.study.state import File, State
from playground.study.study import Study
from playground.study.update import update
from tests import serving
from tests.packets import stores, unpacked

pytestmark = pytest.mark.slow

CLASS_LIST = "hours,result\n" + "".join(
    f"{hours / 2},{'Pass' if hours > 8 or hours % 3 == 2 else 'Fail'}\n" for hours in range(1, 15)
)
DRAWN = "data=generated&students=200&data_seed=999999&holdout=0.25&split_seed=3"
# Between them: every random stream, counted rows, the optimisers, the exact fits and the statistics.
QUERIES = [
    ("softmax", f"{DRAWN}&grades=1&sleep=1&optimizer=adam&start=random&epochs=60"),
    ("sigmoid", f"{DRAWN}&shape=moons&degree=3&l1=0.01&epochs=60"),
    ("sigmoid", "data=berkeley&holdout=0.3&batch=500&shuffle=1&epochs=5"),
    ("threshold", f"{DRAWN}&balanced=1"),
    ("results", "data=iris"),
    ("why-log-loss", "part=2"),
    ("perceptron", "part=1"),
    ("sampling", "class_size=20"),
]
SCENE_OF = """([address, event]) => new Promise((done) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (letter) {
        Worker.prototype.postMessage = postMessage;
        this.addEventListener('message', ({data}) => data.kind === 'view'
            && done(btoa(Array.from(data.packet, byte => String.fromCharCode(byte)).join(''))));
        this.postMessage(letter) };
    history.pushState(null, '', address);
    playgroundTab.send(event) })"""


@pytest.fixture(scope="module")
def folder(lacking, browser, tmp_path_factory):
    if not shutil.which("npm"):
        lacking("npm was not found on the PATH.")
    home = tmp_path_factory.mktemp("host")
    course = json.loads((files("playground") / "courses/lecture.json").read_bytes())
    (home / "week1.json").write_text(json.dumps(course | {"scenes": course["scenes"][7:9]}))
    build_site(home / "playground", [home / "week1.json"])
    return home / "playground"


@pytest.fixture(scope="module")
def server(folder):
    with serving.serve_folder(folder) as running:
        yield running


def answered(tab):
    tab.page.wait_for_function(
        "document.body.dataset.python === 'idle' && !playgroundTab.outbox.length", timeout=60_000
    )
    return tab


def words_and_numbers(scene):
    """All of a scene's texts, and the numbers that it shows in any frame."""
    header, body = unpacked(scene)
    body, words, numbers = stores(body)[0], [], []

    def collect(value):
        if isinstance(value, str):
            words.append(value)
        elif isinstance(value, dict) and value.get("$") == "number":
            numbers.extend(np.frombuffer(body, "<f8", value["shape"][0], value["at"]))
        elif isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                collect(each)

    collect(header)
    return words, numbers


@pytest.mark.parametrize("kind", ["browser", "firefox"])
def test_a_query_opens_the_engines_numbers(kind, request, new_tab, tmp_path):
    (tmp_path / "class.csv").write_text(CLASS_LIST)
    rows = data.load(tmp_path / "class.csv")
    run = engine.train(rows.X, rows.y, 0.3, 40, batch_size=4, shuffle=True, seed=7, standardize=True)
    state = update(State(), Bring(File.of("class.csv", CLASS_LIST.encode())))[0]
    table = link_with_data(Study(state, Cache())).partition("&table=")[2]
    settings = "rate=0.3&epochs=40&batch=4&shuffle=1&seed=7&standardize=1&epoch=40"
    tab = new_tab(browser=request.getfixturevalue(kind)).open(f"/?data=given&{settings}&table={table}")
    tab.says(f"log loss {run.loss[40]:.4f}")

    for page, text in QUERIES:
        query = dict(parse_qsl(text))
        following = {"kind": "Follow", "page": page, "query": query}
        told = answered(tab).page.evaluate(SCENE_OF, [f"{tab.address}/{page}/", following])
        words, numbers = words_and_numbers(unpacked(b64decode(told))[1])
        native = words_and_numbers(view(update(State(page=page), Follow(query))[0]).scene().content)
        assert words == native[0], page
        np.testing.assert_allclose(numbers, native[1], rtol=1e-6, atol=1e-9, err_msg=page)


def test_a_lecturer_works_on_while_python_loads_and_while_it_trains(tab):
    held, status = [], tab.page.locator(".site-status")
    tab.page.context.route("**/libraries.*", lambda route: held.append(route))
    tab.open().press("Step forward")
    tab.at(1)
    tab.type("Learning rate α", 0.2)
    tab.type("Epochs", 300)
    expect(status).to_contain_text("2 of your changes will follow")
    while not held:
        tab.page.wait_for_timeout(50)
    held[0].continue_()
    tab.page.context.unroute("**/libraries.*")
    answered(tab).says("/ 300")
    assert "rate=0.2" in tab.page.url

    with tab.new_scene():
        tab.drag("model", tab.handle("model", "shift"), (2.2, 0.5))
    tab.press("Edit points")
    tab.click_at("model", 1, 1)
    tab.says("21 students")
    tab.go("Threshold")
    tab.says("sensitivity")
    assert tab.page.get_by_role("link", name="Softmax").evaluate("a => a.href") == f"{tab.address}/softmax/"
    tab.page.go_back()
    tab.press("3D")
    expect(tab.panel("surface").locator(".gl-container canvas").first).to_be_attached()
    tab.press("2D")

    tab.page.get_by_label("Data", exact=True).select_option(label="Generate students")
    tab.type("Number of students", 10_000)
    tab.says("10,000 students")
    for way_out in (lambda: tab.type("Epochs", 7), lambda: tab.press("Cancel")):
        tab.type("Epochs", 30_000)
        expect(status).to_contain_text(re.compile(r"Training… \d+%"))
        way_out()
        answered(tab).says("/ 7")
        tab.shows("Epochs", "7")


def test_a_student_answers_a_given_course_and_hands_in_a_report(tab, tmp_path):
    tab.open("/?course=week1").says("Scene 1 of 2")
    tab.player.get_by_role("textbox").fill("Größer als null")
    tab.press("Scenes and report")
    expect(tab.page.get_by_text("(answered)")).to_be_visible()
    expect(tab.page.get_by_text("Settings", exact=True)).to_be_hidden()
    tab.page.reload()
    (tmp_path / "report.html").write_text(answered(tab).download("Download report"), encoding="utf-8")
    tab.press("Edit a copy as my course")
    saved = tab.download("Save the course file").replace("One update", "A first step").encode()
    tab.page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "", "buffer": saved})
    tab.says("A first step")
    tab.page.goto((tmp_path / "report.html").as_uri())
    expect(tab.page.locator("[data-scene]")).to_have_count(2)
    expect(tab.page.get_by_text("Größer als null")).to_be_visible()


def test_without_python_the_opening_scenes_play_and_the_page_says_so(tab):
    no_wasm = gzip.compress(b"This is no WebAssembly.")
    tab.page.context.route("**/*.wasm.bin", lambda route: route.fulfill(body=no_wasm))
    tab.open("/softmax?rate=0.3")
    expect(tab.page.get_by_text("Python could not be loaded")).to_be_visible()
    tab.go("Sigmoid")
    tab.says("Do hours studied predict a Pass?")
    tab.press("Play")
    tab.passes(2)


def test_it_carries_the_licences_of_what_it_bundles(folder):
    headings = " ".join(re.findall("===== (.*) =====", (folder / "licences.txt").read_text(encoding="utf-8")))
    names = "MPL-2.0", "Python-2.0", "plotly", *(wheel.replace("==", "-") for wheel in WHEELS)
    assert [name for name in names if name not in headings] == []
