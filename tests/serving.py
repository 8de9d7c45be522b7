"""A real server and a real browser, for the browser tests and the benchmarks."""

import contextlib
import functools
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[1]
BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
NO_BROWSER = "No browser found. Install Chromium or Chrome, or set PLAYGROUND_BROWSER to its path."


def browser_path():
    return os.environ.get("PLAYGROUND_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


def launch(playwright, *flags):
    # This flag lets 3-D charts draw on a machine with no graphics card.
    return playwright.chromium.launch(
        executable_path=browser_path(), args=["--enable-unsafe-swiftshader", *flags]
    )


def firefox_path():
    return next(filter(None, map(shutil.which, ["firefox", "firefox-esr"])), None)


def launch_firefox(playwright):
    return playwright.firefox.launch(channel="moz-firefox", executable_path=firefox_path())


def streamlit_command(script=ROOT / "app.py"):
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.address=127.0.0.1"]


class Server:
    def __init__(self, command, prefix, cwd):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        flags = [f"--server.port={port}", "--server.headless=true", f"--server.baseUrlPath={prefix}"]
        self.command, self.cwd = [*command, *flags], cwd
        self.address = f"http://127.0.0.1:{port}/{prefix}".rstrip("/")

    def start(self):
        self.process = subprocess.Popen(self.command, cwd=self.cwd, stdout=subprocess.DEVNULL)
        _wait_for(self.address, self.process)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()


@contextlib.contextmanager
def serve(command=None, prefix="", cwd=ROOT):
    server = Server(command or streamlit_command(), prefix, cwd)
    try:
        server.start()
        yield server
    finally:
        server.stop()


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        self.server.asked.append((time.time(), path / "index.html" if path.is_dir() else path))
        with contextlib.suppress(ConnectionError):  # a tab may close in the middle of a file
            super().do_GET()


@contextlib.contextmanager
def serve_folder(folder):
    """A plain static host, with the folder one level down. Its `asked` lists each request's time and file."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Files, directory=folder.parent)) as server:
        server.address, server.asked = f"http://127.0.0.1:{server.server_port}/{folder.name}", []
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _wait_for(address, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), DIRECT.open(f"{address}/_stcore/health", timeout=2):
            return
        time.sleep(0.1)
    raise RuntimeError("The server did not start.")
