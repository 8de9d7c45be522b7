"""The pages in a real browser, beside plain Streamlit pages in the same run."""

import io
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.first_visit import first_visits
from benchmarks.report import print_comparisons, print_table
from playground import engine
from playground.scenes.lessons import LESSONS
from tests import serving
from tests.browser.driver import PROJECTOR, Tab

HERE = Path(__file__).parent
CROWD = "data=generated&students=2000"
PINS = "pin1=rate:0.02&pin2=rate:0.1&pin3=rate:3"
PLAYED = {
    "Sigmoid, default": "/?",
    "Softmax, default": "/softmax?",
    "Sigmoid, 2,000 points": f"/?{CROWD}",
    "Softmax, 2,000 points": f"/softmax?{CROWD}&grades=1",
    "Sigmoid, 2,000 points, two features": f"/?{CROWD}&sleep=1",
    "Softmax, 2,000 points, two features": f"/softmax?{CROWD}&grades=1&sleep=1",
    "Sigmoid, 2,000 points, three pins": f"/?{CROWD}&{PINS}",
    "Softmax, 2,000 points, three pins": f"/softmax?{CROWD}&grades=1&{PINS}",
    "Sigmoid, 2,000 points, degree 6": f"/?{CROWD}&shape=ring&degree=6",
    "Softmax, 2,000 points, degree 6": f"/softmax?{CROWD}&shape=ring&degree=6&grades=1",
    "Sigmoid, by update, with Adam": "/?optimizer=adam&batch=4&by_update=1",
    "Softmax, iris (four features)": "/softmax?data=iris",
}
GENERATED = {"Sigmoid": "/?data=generated", "Softmax": "/softmax?data=generated&grades=1"}
SLIDERS = [("α on a log scale", "rate=0.02", "3x"), ("Polynomial degree", "shape=ring", "1x")]
SWEPT = {"Threshold, 2,000 points": f"/threshold?{CROWD}"} | {
    plan.title: f"/{at}" for at, plan in LESSONS.items()
}
SCENE = "document.querySelector('[data-scene]')?.dataset.scene"
# A slider waits 200 ms for further keys, which a user who clicks does not pay.
ANNOUNCE_SENDING = """() => { const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        dispatchEvent(new Event("sent")); send.call(this, data) } }"""


def new_tab(browser, address):
    page = browser.new_context(viewport=PROJECTOR).new_page()
    page.add_init_script(path=HERE / "stopwatch.js")
    page.set_default_timeout(120_000)
    return Tab(page, address)


def timed(tab, event, condition, act):
    tab.page.wait_for_timeout(300)
    tab.page.evaluate(f"stopwatch.time('{event}', () => {condition})")
    act()
    return tab.page.evaluate("stopwatch.result")


def rerun_step(tab):
    tab.page.goto(tab.address)
    tab.page.wait_for_function("document.querySelectorAll('.gtitle').length === 4")
    tab.page.get_by_role("slider").focus()
    titled = (
        "[...document.querySelectorAll('.gtitle')].filter(t => t.textContent === 'epoch {}').length === 4"
    )
    tab.page.evaluate(ANNOUNCE_SENDING)
    return median(timed(tab, "sent", titled.format(e), lambda: tab.keys("ArrowRight")) for e in range(1, 10))


def step(tab):
    """From a key press until the frame is painted."""
    tab.keys("Home")
    return median(timed(tab, "keydown", "true", lambda: tab.keys("PageDown")) for _ in range(7))


def changed_setting(tab, label="Learning rate α"):
    field = tab.field(label)
    times = []
    for value in np.random.default_rng().uniform(0.1, 0.45, 15):  # new ones, so that nothing is cached
        field.fill(f"{value:.5f}")
        before = tab.page.evaluate(SCENE)
        times.append(timed(tab, "keydown", f"{SCENE} !== '{before}'", lambda: tab.keys("Enter")))
    return median(times)


def slid(tab, path, label):
    """Five steps up on new students, so that nothing is cached."""
    tab.open(f"{path}&students=200&data_seed={np.random.default_rng().integers(10**6)}")
    tab.page.get_by_role("slider", name=label).focus()
    return median(
        timed(
            tab,
            "keydown",
            f"{SCENE} !== '{tab.settle().page.evaluate(SCENE)}'",
            lambda: tab.keys("ArrowRight"),
        )
        for _ in range(5)
    )


def students_csv(rows, features, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, features)) @ random.normal(size=(features, features)) * 10 + 50
    z = (X - 50) @ random.normal(size=features) / (10 * features)
    table = pd.DataFrame(X.round(3), columns=[f"mark {j + 1}" for j in range(features)])
    passed = random.uniform(size=rows) < engine.sigmoid(z)
    return table.assign(result=np.where(passed, "Pass", "Fail")).to_csv(index=False).encode()


def upload(tab, features):
    ours, theirs = [], []
    for seed in range(3):
        content = students_csv(100_000, features, seed)
        start = time.perf_counter()
        table = pd.read_csv(io.BytesIO(content))
        engine.train(table.iloc[:, :-1].to_numpy(), (table["result"] == "Pass").to_numpy(), standardize=True)
        theirs.append(time.perf_counter() - start)
        tab.open().unfold("Upload your own")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "students.csv")
            file.write_bytes(content)
            choose = lambda file=file: tab.page.locator("[type=file]").set_input_files(file)  # noqa: E731
            ours.append(timed(tab, "change", f"{SCENE} !== '{tab.page.evaluate(SCENE)}'", choose))
    return median(ours), "`read_csv` + `train`", median(theirs)


def playback(tab, server, baseline):
    process = psutil.Process(server.process.pid)
    for name, path in (PLAYED | SWEPT).items():
        one_step = step(tab.open(path))
        if name in PLAYED:
            tab.type("update" if "by_update" in path else "epoch", 150)
            tab.press("Play")
        busy = sum(process.cpu_times()[:2])
        rate = tab.page.evaluate(f"stopwatch.rate(4{'' if name in PLAYED else ', stopwatch.advance'})")
        busy = sum(process.cpu_times()[:2]) - busy
        yield [
            name,
            f"{1000 * one_step:.1f} ms",
            f"{baseline / one_step:.0f}x",
            f"{rate:.0f}",
            f"{busy:.2f} s",
        ]


def scene_size(tab):
    sizes = []
    tab.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame)))
    )
    tab.open()
    return max(sizes)


def main():
    peers = [serving.streamlit_command(HERE / "peers" / name) for name in ("rerun.py", "one_chart.py")]
    with (
        sync_playwright() as playwright,
        serving.serve() as server,
        serving.serve(peers[0]) as rerun,
        serving.serve(peers[1]) as one_chart,
    ):
        browser = serving.launch(playwright)
        tab = new_tab(browser, rerun.address)
        baseline = rerun_step(tab)
        tab.address = server.address
        print(f"\nThe default scene: {scene_size(tab) / 1000:.0f} kB")
        headings = ["Scene", "Step", "Baseline ÷ step", "Frames/s", "Server CPU in 4 s of play"]
        print_table(headings, playback(tab, server, baseline))
        rows = [
            (
                f"A changed setting: {name}",
                changed_setting(tab.open(PLAYED[name])),
                "rerun step",
                baseline,
                "3x",
            )
            for name in ("Sigmoid, default", "Softmax, default", "Sigmoid, 2,000 points, two features")
        ]
        rows += [
            (f"{label}: {name}", slid(tab, f"{path}&{more}", label), "rerun step", baseline, target)
            for label, more, target in SLIDERS
            for name, path in GENERATED.items()
        ]
        tab.open().unfold("Model: terms")
        penalty = changed_setting(tab, "L2 penalty λ")
        rows.append(("A changed λ, which takes a rerun", penalty, "rerun step", baseline, "3x"))
        rows += [(f"Upload of 100,000 × {width}", *upload(tab, width), "0.5x") for width in (1, 10)]
        browser.close()
        ours, theirs = first_visits((server.address, "[data-scene]"), (one_chart.address, ".js-line"))
        print_comparisons([*rows, ("First visit", ours, "one Plotly chart", theirs, "0.8x")])


if __name__ == "__main__":
    main()
