"""The app in a browser tab, in the words that the tests use."""

import contextlib

from playwright.sync_api import expect

PROJECTOR = {"width": 1366, "height": 768}


ROWS = "graph.data.filter(trace => trace.meta === 'rows').map(trace => trace.x)"
SETTLED = """() => {
    const app = document.querySelector('[data-testid=stApp]')?.dataset, tab = window.playgroundTab;
    const quiet = app?.testScriptState === 'notRunning' && app.testConnectionState === 'CONNECTED'
        && tab?.news && !tab.restoring && !tab.outbox.length && !tab.lookingAhead;
    window.quietSince = quiet ? window.quietSince ?? performance.now() : undefined;
    const done = performance.now() - window.quietSince > 150;
    if (done) window.quietSince = undefined;
    return done }"""


class Tab:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.player = page.get_by_test_id("player")
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path="/"):
        self.page.goto(path if "://" in path else self.address + path)
        self.page.locator("[data-testid=player][data-scene]").wait_for()
        return self

    def at(self, frame):
        expect(self.player).to_have_attribute("data-frame", str(frame))

    def passes(self, frame):
        self.page.wait_for_function(f"document.querySelector('[data-frame]').dataset.frame >= {frame}")

    def record_frames(self):
        """Returns a function that lists the frames drawn since."""
        self.player.evaluate("""root => { window.seen = new Set();
            new MutationObserver(() => seen.add(+root.dataset.frame)).observe(root, {attributes: true}) }""")
        return lambda: self.page.evaluate("[...seen]")

    @property
    def frame(self):
        return float(self.player.get_attribute("data-frame"))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()
        self.page.wait_for_timeout(500)  # Streamlit slides it open

    def field(self, label):
        """Streamlit keeps a replaced widget, hidden, until the run ends."""
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input:visible"))

    def type(self, label, value):
        field = self.field(label)
        field.fill(str(value))
        field.press("Enter")

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    @contextlib.contextmanager
    def new_scene(self):
        before = self.player.get_attribute("data-scene")
        yield
        self.page.locator(f"[data-testid=player][data-scene]:not([data-scene='{before}'])").wait_for()

    def panel(self, key):
        return self.page.locator(f"[data-panel='{key}']")

    def graph(self, key, expression):
        return self.panel(key).locator(".lp-graph").evaluate(f"graph => {expression}")

    def pixel(self, key, x, y):
        return self.graph(
            key,
            f"""{{ const {{xaxis, yaxis}} = graph._fullLayout, box = graph.getBoundingClientRect();
            return [box.left + xaxis._offset + xaxis.l2p({x}),
                    box.top + yaxis._offset + yaxis.l2p({y})] }}""",
        )

    def click_at(self, key, x, y):
        self.page.mouse.click(*self.pixel(key, x, y))

    def take(self, key, start, end):
        """A drag that has not let go yet."""
        self.page.mouse.move(*self.pixel(key, *start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(key, *end), steps=5)

    def drag(self, key, start, end):
        self.take(key, start, end)
        self.page.mouse.up()

    def handle(self, key, what):
        """Where a single thing that can be dragged is drawn, in its chart's units."""
        return self.graph(key, f"graph.data.filter(t => t.meta === '{what}').flatMap(t => [t.x[0], t.y[0]])")

    def says(self, text):
        expect(self.player).to_contain_text(text)

    def go(self, title):
        lesson = title.endswith("?")
        if lesson:
            self.page.get_by_role("button", name="Lessons").click()
        self.page.get_by_role("menuitem" if lesson else "link", name=title, exact=not lesson).click()

    def upload(self, name, content, label="CSV, text or Excel file"):
        box = self.page.get_by_test_id("stFileUploader").filter(has_text=label)
        box.locator("input").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})

    def type_in_cell(self, row, column, text):
        """Rows and columns count from 0; the first column holds the rows' numbers."""
        grid = self.page.locator("[class*=st-key-table_] [data-testid=stDataFrame]")
        grid.scroll_into_view_if_needed()
        box = grid.bounding_box()
        self.page.mouse.click(box["x"] + 60, box["y"] + 52 + 35 * row)
        self.page.wait_for_timeout(300)
        self.keys(*["ArrowRight"] * column)
        self.page.wait_for_timeout(200)
        self.keys("Enter")
        self.page.locator(".gdg-input").fill(text)
        self.keys("Enter")

    def shows(self, label, value):
        expect(self.field(label)).to_have_value(value)

    def settle(self):
        """Wait until the server has answered all that was sent."""
        self.page.wait_for_function(SETTLED)
        return self

    def outlive(self, server):
        """Restart the server, and return as soon as the page can be used again."""
        server.stop()
        self.page.wait_for_selector(
            "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])"
        )
        server.start()
        self.page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=90_000)

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).click()
        return download.value.path().read_text(encoding="utf-8-sig")

    def shared_link(self):
        self.press("Share")
        return self.page.get_by_role("dialog").locator("code").inner_text()
