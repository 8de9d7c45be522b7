"""Records the README's animation from the real app: `python -m docs.record_demo [FILE]`."""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests import serving
from tests.browser.driver import PROJECTOR, Tab

FILE = Path(__file__).with_name("demo.gif")
EPOCHS = np.unique(np.geomspace(1, 1000, 26).round().astype(int))
POINTER = np.array([(0, 0), (0, 24), (6, 19), (10, 28), (14, 26), (10, 17), (18, 17)])


def still(tab, milliseconds, hand=None):
    """A screenshot has no pointer, so one is drawn."""
    picture = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    if hand is not None:
        ImageDraw.Draw(picture).polygon((POINTER + hand).ravel().tolist(), "black", "white", 2)
    return picture, milliseconds


def played(tab):
    for epoch in EPOCHS:
        tab.type("epoch", epoch)
        tab.at(epoch)
        yield still(tab, 1500 if epoch == EPOCHS[-1] else 140)


def dragged(tab, knob, across, up):
    start = np.array(tab.pixel("model", *tab.handle("model", knob)))
    tab.page.mouse.move(*start)
    yield still(tab, 400, start)
    tab.page.mouse.down()
    for hand in start + np.linspace(0, 1, 11)[1:, None] * [across, -up]:
        tab.page.mouse.move(*hand)
        tab.page.wait_for_timeout(200)  # a resting hand gets its numbers
        yield still(tab.settle(), 90, hand)
    tab.page.mouse.up()


def stills(tab):
    yield still(tab.open().settle(), 1200)
    yield from played(tab)
    yield from dragged(tab, "shift", 110, 0)
    yield from dragged(tab, "tilt", 0, -85)
    tab.page.mouse.move(900, 20)
    yield still(tab.settle(), 700)
    yield from played(tab)


def main(file=FILE):
    with sync_playwright() as playwright, serving.serve() as server:
        tab = Tab(serving.launch(playwright).new_page(viewport=PROJECTOR), server.address)
        pictures, pauses = zip(*stills(tab), strict=True)
    # One palette for all, so that each picture is stored as its changes from the last.
    palette = Image.fromarray(np.vstack([pictures[0], pictures[-1]])).quantize(
        255, Image.Quantize.MAXCOVERAGE, kmeans=1
    )
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(file, save_all=True, append_images=rest, duration=list(pauses), loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
