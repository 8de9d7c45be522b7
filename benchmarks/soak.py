"""Ten minutes of playing, retraining and changing pages, watching the browser for leaks."""

import itertools
import sys
import time

from playwright.sync_api import sync_playwright

from benchmarks.pages import SCENE, new_tab
from benchmarks.report import print_table
from tests import serving

COUNT_TIMERS = """{
  window.pending = new Set();
  const pairs = [["setTimeout", "clearTimeout"], ["requestAnimationFrame", "cancelAnimationFrame"]];
  for (const [start, stop] of pairs) {
    const [begin, end] = [window[start], window[stop]];
    window[start] = (action, ...rest) => {
      const id = begin((...given) => (pending.delete(start + id), action(...given)), ...rest);
      pending.add(start + id);
      return id;
    };
    window[stop] = (id) => (pending.delete(start + id), end(id));
  }
}"""


def one_round(tab, rates):
    for page in ("Softmax", "Sigmoid"):
        tab.page.get_by_role("link", name=page, exact=True).click()
        tab.says("= softmax(" if page == "Softmax" else "= σ(")
        tab.press("Play")
        for view in ("2D", "2D", "3D", "2D"):
            tab.press(view)
            before = tab.page.evaluate(SCENE)
            tab.type("Learning rate α", next(rates))
            # Waiting for a locator would keep each page's player alive, and look like a leak.
            tab.page.wait_for_function(f"{SCENE} !== '{before}'")
            tab.page.wait_for_timeout(1000)
        tab.press("Restart")


def readings(tab, minutes):
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Performance.enable")
    rates, start = (round(0.1 + step / 1000, 3) for step in itertools.count()), time.monotonic()
    for mark in range(1, 6):
        while time.monotonic() - start < 60 * minutes * mark / 5:
            one_round(tab, rates)
        tab.page.wait_for_timeout(1500)
        devtools.send("HeapProfiler.collectGarbage")
        metrics = {
            metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]
        }
        counts = [metrics["Nodes"], metrics["JSEventListeners"], tab.page.evaluate("pending.size")]
        minute = (time.monotonic() - start) / 60
        yield [
            f"{minute:.1f}",
            f"{metrics['JSHeapUsedSize'] / 1e6:.1f} MB",
            *(f"{count:.0f}" for count in counts),
        ]


def main(minutes=10.0):
    with sync_playwright() as playwright, serving.serve() as server:
        tab = new_tab(serving.launch(playwright), server.address)
        tab.page.add_init_script(COUNT_TIMERS)
        print_table(["Minute", "Heap", "DOM nodes", "Listeners", "Timers"], readings(tab.open(), minutes))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
