"""A first visit, timed in a browser with no debugger listening.

Playwright's debugger has Chromium parse plotly.js three more times, which costs a page half a second
that no visitor pays. So this speaks the few browser commands that it needs directly.
"""

import contextlib
import itertools
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from websockets.sync.client import connect

from tests import serving
from tests.browser.driver import PROJECTOR

STOPWATCH = (Path(__file__).parent / "stopwatch.js").read_text(encoding="utf-8")
FLAGS = ["--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update"]
VISITS = 7


@contextlib.contextmanager
def bare_browser():
    """Yields a function that sends one command and returns its result."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [serving.browser_path(), *FLAGS, "--remote-debugging-port=0", f"--user-data-dir={profile}"]
        process = subprocess.Popen([*command, "about:blank"], stderr=subprocess.PIPE, text=True)
        numbers = itertools.count(1)

        def send(method, session=None, **params):
            message = {"id": next(numbers), "method": method, "params": params}
            socket.send(json.dumps(message | ({"sessionId": session} if session else {})))
            while (reply := json.loads(socket.recv(60))).get("id") != message["id"]:
                pass
            return reply["result"]

        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            with connect(address, proxy=None) as socket:
                yield send
        finally:
            process.terminate()
            process.wait()


def visit(send, address, promise):
    """Open the address with an empty cache, and return what the script's promise gives."""
    context = send("Target.createBrowserContext")
    target = send("Target.createTarget", url="about:blank", **context)
    tab = send("Target.attachToTarget", flatten=True, **target)["sessionId"]
    send("Emulation.setDeviceMetricsOverride", tab, deviceScaleFactor=1, mobile=False, **PROJECTOR)
    send("Page.enable", tab)
    send("Page.addScriptToEvaluateOnNewDocument", tab, source=f"{STOPWATCH}\nwindow.outcome = {promise}")
    send("Page.navigate", tab, url=address)
    reply = send("Runtime.evaluate", tab, expression="outcome", awaitPromise=True, returnByValue=True)
    send("Target.disposeBrowserContext", **context)
    return reply["result"]["value"]


def first_visits(*pages):
    """The median seconds for each (address, selector), taken in turns."""
    with bare_browser() as send:
        rounds = [
            [
                visit(send, address, f"stopwatch.until(() => document.querySelector('{selector}'))") / 1000
                for address, selector in pages
            ]
            for _ in range(VISITS + 1)
        ]
    return [median(times) for times in zip(*rounds[1:], strict=True)]  # the first pays for the imports
