"""The static site in a real browser, beside the Streamlit app in the same run."""

import gzip
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.first_visit import VISITS, bare_browser, visit
from benchmarks.pages import PLAYED, changed_setting, new_tab
from benchmarks.report import duration, print_comparisons, print_table
from playground.static.builder import build_site
from tests import serving

FIRST_SCENE = "stopwatch.until(() => document.querySelector('[data-scene]'))"
# Idle only once it has answered its first letter, and so has trained the opening run itself.
READY = "stopwatch.until(() => document.body?.dataset.python === 'idle')"
RETRAINED = ("Sigmoid, default", "Softmax, default", "Sigmoid, 2,000 points, two features")


def megabytes(files):
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in set(files)) / 1e6


def site_visit(send, site):
    """Seconds to the first scene and on to retraining, and the files fetched by then."""
    site.asked.clear()
    times = f"{FIRST_SCENE}.then(async (first) => [performance.timeOrigin, first, await {READY}])"
    origin, first, ready = (each / 1000 for each in visit(send, f"{site.address}/", times))
    early = [file for when, file in site.asked if when < origin + first]
    return first, ready - first, early, [file for _, file in site.asked]


def first_visits(site, app):
    with bare_browser() as send:
        rounds = [
            (*site_visit(send, site), visit(send, app.address, FIRST_SCENE) / 1000) for _ in range(VISITS + 1)
        ]
    first, ready, early, whole, theirs = zip(*rounds[1:], strict=True)  # the first pays for the app's imports
    print_table(
        ["The site", "Measured", "Target"],
        [
            ["Fetched before the first scene, gzipped", f"{median(map(megabytes, early)):.2f} MB", "2 MB"],
            ["From then until ready to retrain", duration(median(ready)), "3 s"],
            ["Fetched in all, gzipped", f"{megabytes(whole[-1]):.2f} MB", "12 MB"],
        ],
    )
    return "First scene", median(first), "the app", median(theirs), "3x"


def changed_rates(site, app):
    """The site's first change waits for Python, which the median leaves out."""
    with sync_playwright() as playwright:
        browser = serving.launch(playwright)
        for name in RETRAINED:
            times = []
            for server in (site, app):
                tab = new_tab(browser, server.address)
                times.append(changed_setting(tab.open(PLAYED[name])))
                tab.page.context.close()
            yield f"A new rate: {name}", times[0], "the app", times[1], "1x"


def main():
    with tempfile.TemporaryDirectory() as temporary:
        build_site(folder := Path(temporary, "site"), say=lambda _: None)
        with serving.serve_folder(folder) as site, serving.serve() as app:
            print_comparisons([first_visits(site, app), *changed_rates(site, app)])


if __name__ == "__main__":
    main()
