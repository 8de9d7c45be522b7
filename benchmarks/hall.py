"""A lecture hall on one server: 100 visitors who speak Streamlit's protocol, on loopback only."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.pages import students_csv
from benchmarks.report import duration, print_table
from playground import engine
from tests import serving
from tests.browser.driver import PROJECTOR, Tab
from tests.protocol import ScriptedVisitor

VISITORS = 100
ARRIVAL_SECONDS = 10
CONNECTIONS = 6
ROUNDS = 4
ROUND_SECONDS = 15
DEADLINE_SECONDS = 600


def files_of_a_first_visit(address):
    """The paths that a real browser asks for: before it opens its socket, and after."""
    stages = [[]]
    with sync_playwright() as playwright:
        page = serving.launch(playwright).new_page(viewport=PROJECTOR)
        page.on("request", lambda request: stages[-1].append(request.url))
        page.on("websocket", lambda _: stages.append([]))
        Tab(page, address).open()
    return [[url.removeprefix(address) for url in urls if url.startswith(address)] for urls in stages]


def heaviest_file(rows=50_000, features=100, classes=12):
    """As many numbers and classes as a shared server takes."""
    random = np.random.default_rng(0)
    X = random.integers(0, 10, (rows, features))
    scores = (X - 4.5) @ random.normal(size=(features, classes)) / 30 + random.gumbel(size=(rows, classes))
    table = pd.DataFrame(X, columns=[f"mark {j + 1}" for j in range(features)])
    return table.assign(grade=[chr(ord("A") + k) for k in scores.argmax(axis=1)]).to_csv(index=False).encode()


def separable_file(rows=200_000, features=8, classes=12):
    """No exact fit exists, which takes longest to find out."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, features)).round(3)
    table = pd.DataFrame(X, columns=[f"mark {j + 1}" for j in range(features)])
    labels = (X @ random.normal(size=(features, classes))).argmax(axis=1)
    return table.assign(grade=[chr(ord("A") + k) for k in labels]).to_csv(index=False).encode()


def heaviest_link():
    """Four runs at the work cap, row by row: nearly all of it is Python, which threads cannot share."""
    run = {"batch": 1, "epochs": engine.affordable_epochs(10_000, 2, 3, 1)}
    pins = {f"pin{n}": f"rate:0.0{n}~batch:1~epochs:{run['epochs']}" for n in (1, 2, 3)}
    return urlencode({"data": "generated", "students": 10_000, "sleep": 1, "grades": 1, **run, **pins})


def download(connection, paths):
    for path in paths:
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        response.read()
        if response.status != 200:
            raise RuntimeError(f"{path} gave {response.status}.")


class Visitor(ScriptedVisitor):
    async def open_page(self, files):
        """All that a browser with an empty cache would fetch, over as many connections."""
        lanes = [HTTPConnection(urlsplit(self.address).netloc, timeout=60) for _ in range(CONNECTIONS)]

        def download_all(paths):
            shares = (
                asyncio.to_thread(download, lane, paths[n::CONNECTIONS]) for n, lane in enumerate(lanes)
            )
            return asyncio.gather(*shares)

        await download_all(files[0])
        await self.arrive()
        await download_all(files[1])
        for lane in lanes:
            lane.close()
        self.expect(True)

    async def change_rate(self):
        rate = round(random.uniform(0.05, 0.45), 6)
        await self.look_ahead("rate", rate)
        await self.set_number("Learning rate α", rate)
        self.expect(f"rate={rate}&" in self.query and b"mark 1" not in self.scene)

    async def show_file(self, content):
        await self.upload(content)
        await self.go("")
        self.expect(b"mark 1" in self.scene)

    async def tour(self, content):
        await self.show_file(content)
        for page in ("softmax", "threshold", "data", "results"):
            await self.go(page)
            self.expect(True)

    def expect(self, own_scene):
        if self.alerts or not own_scene:
            raise RuntimeError(f"A visitor got the wrong scene, or a message: {self.alerts}")


async def after(delay, action):
    await asyncio.sleep(delay)
    start = time.perf_counter()
    await action
    return time.perf_counter() - start


async def phase(name, process, seconds, actions):
    waits = asyncio.gather(*(after(random.uniform(0, seconds), action) for action in actions))
    peak = 0
    while not waits.done():
        peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(0.02)
    typical, slow, slowest = np.percentile(waits.result(), [50, 95, 100])
    return [
        name,
        *map(duration, (typical, slow, slowest)),
        f"{peak / 1e6:.0f} MB",
        f"{process.memory_info().rss / 1e6:.0f} MB",
    ]


async def lecture(server, files, large_file):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(VISITORS * CONNECTIONS))
    process = psutil.Process(server.process.pid)
    lecturer, *hall = (Visitor(server.address) for _ in range(VISITORS + 1))
    rows = [await phase("The lecturer opens a cold server", process, 0, [lecturer.open_page(files)])]
    rows.append(
        await phase(
            f"{VISITORS} arrive in {ARRIVAL_SECONDS} s",
            process,
            ARRIVAL_SECONDS,
            [v.open_page(files) for v in hall],
        )
    )
    for number in range(1, ROUNDS + 1):
        actions, name = (
            [visitor.change_rate() for visitor in hall],
            f"All change the rate in {ROUND_SECONDS} s",
        )
        if number % 2 == 0:
            actions.append(lecturer.show_file(large_file))
            name += f"; one uploads {len(large_file) / 1e6:.0f} MB"
        rows.append(await phase(name, process, ROUND_SECONDS, actions))
    guest = Visitor(server.address)
    heavy = {
        "the heaviest link": lambda: guest.arrive("softmax", heaviest_link()),
        "a separable file of 12 classes": lambda: lecturer.tour(separable_file()),
    }
    for what, work in heavy.items():
        working = asyncio.create_task(work())
        await asyncio.sleep(2)
        name = f"All change the rate in {ROUND_SECONDS} s, while one runs {what}"
        rows.append(await phase(name, process, ROUND_SECONDS, [visitor.change_rate() for visitor in hall]))
        await working
    await guest.socket.close()
    name = "Then the heaviest file, on every page"
    rows.append(await phase(name, process, 0, [lecturer.tour(heaviest_file())]))
    await asyncio.gather(*(visitor.socket.close() for visitor in (lecturer, *hall)))
    return rows


def main():
    large_file = students_csv(200_000, 17, seed=0)
    with serving.serve() as server:
        files = files_of_a_first_visit(server.address)
    with serving.serve() as server:
        rows = asyncio.run(asyncio.wait_for(lecture(server, files, large_file), DEADLINE_SECONDS))
    print_table(["Phase", "Median wait", "95% within", "Longest", "Peak memory", "Memory after"], rows)


if __name__ == "__main__":
    main()
