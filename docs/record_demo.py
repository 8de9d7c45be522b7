"""Records the README's animation from the real app: `python -m docs.record_demo`."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests import serving
from tests.browser.driver import PROJECTOR, Tab

EPOCHS = np.unique([0, *np.geomspace(1, 1000, 30).round().astype(int)])


def stills(tab, path):
    tab.open(path).page.wait_for_timeout(500)
    for epoch in EPOCHS:
        tab.type("epoch", epoch)
        tab.at(epoch)
        yield Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")


def main():
    with sync_playwright() as playwright, serving.serve() as server:
        tab = Tab(serving.launch(playwright).new_page(viewport=PROJECTOR), server.address)
        pictures = [*stills(tab, "/"), *stills(tab, "/softmax")]
    # One palette for all, so that each picture is stored as its changes from the last.
    both = np.vstack([pictures[len(EPOCHS) // 2], pictures[-1]])
    palette = Image.fromarray(both).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    pauses = 2 * ([160] * (len(EPOCHS) - 1) + [1500])
    first.save(
        Path(__file__).with_name("demo.gif"), save_all=True, append_images=rest, duration=pauses, loop=0
    )


if __name__ == "__main__":
    main()
