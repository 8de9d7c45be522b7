"""How the screen is shared out, at each size. One tab is resized, which is much quicker than loading."""

import pytest
from playwright.sync_api import expect

from playground.scenes.lessons import LESSONS
from playground.scenes.view import view
from playground.study.state import State
from tests.browser.driver import PROJECTOR
from tests.study.walker import FILES

SIZES = [(1366, 768), (1280, 720), (1024, 768), (960, 540), (844, 390), (390, 844)]
TIGHTEST = [(1024, 768), (844, 390), (390, 844)], [(960, 540)]  # on the page, and presented
FITTED = """async () => {
    const fits = chart => { const {layout} = chart.querySelector('.lp-graph');
        const {clientWidth, clientHeight} = chart;
        return !clientWidth || (layout?.width === clientWidth && layout.height === clientHeight) };
    for (let calm = 0, frames = 0; calm < 3; frames++) {
        if (frames > 600) throw new Error('The layout does not come to rest.');
        await new Promise(requestAnimationFrame);
        const moving = document.getAnimations().some(each => each.transitionProperty);
        calm = !moving && [...document.querySelectorAll('.lp-chart')].every(fits) ? calm + 1 : 0;
    } }"""
FAULTS = """[...document.querySelectorAll('.lp-chart')].flatMap(chart => {
    if (!chart.checkVisibility()) return [];
    const key = chart.closest('[data-panel]').dataset.panel, box = chart.getBoundingClientRect();
    const plot = chart.querySelector('.nsewdrag').getBoundingClientRect();
    const outside = node => { const {left, right, top, bottom, width} = node.getBoundingClientRect();
        const beyond = Math.max(box.left - left, right - box.right, box.top - top, bottom - box.bottom);
        return width && beyond > 3 };
    const words = [...chart.querySelectorAll('.lp-labels span, .textpoint text, .xtitle, .ytitle')]
        .filter(node => node.checkVisibility({visibilityProperty: true}));
    const shared = chart.closest('.lp-grid') && !chart.closest('.st-key-overview') && innerWidth > 660;
    return [
        ...(Math.min(plot.width, plot.height) < 100 ? [`${key} is ${plot.width} by ${plot.height}`] : []),
        ...(box.left < 0 || box.right > innerWidth ? [`${key} runs off the side`] : []),
        ...(shared && box.bottom > innerHeight ? [`${key} runs off the bottom`] : []),
        ...words.filter(outside).map(node => `${key} cuts off “${node.textContent}”`),
    ] })"""


def faults_at(tab, sizes):
    found = []
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate(FITTED)
        found += [f"{width} x {height}: {fault}" for fault in tab.page.evaluate(FAULTS)]
    tab.page.set_viewport_size(PROJECTOR)
    return found


def share_of(tab, key):
    tab.page.evaluate(FITTED)
    box = tab.panel(key).locator(".nsewdrag").bounding_box()
    return box["width"] * box["height"] / (1366 * 768)


def test_the_data_leads_on_a_projector_with_the_rest_in_sight(tab):
    tab.open("/softmax")
    for act, least in [(lambda: None, 0.15), (lambda: tab.go("Sigmoid"), 0.2), (lambda: tab.keys("f"), 0.28)]:
        act()
        tab.says("= softmax(" if least == 0.15 else "= σ(")
        assert share_of(tab.settle(), "model") >= least
        for part in [*map(tab.panel, ("surface", "loss", "bars")), tab.player.locator(".lp-told")]:
            expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_no_plot_is_squeezed_or_clipped(tab):
    tab.page.add_init_script("Element.prototype.requestFullscreen = undefined")  # or it could not be resized
    found = {}

    def look(name, sizes=(SIZES, SIZES)):
        for way, tried in zip(("", ", presented"), sizes, strict=True):
            found[name + way] = faults_at(tab, tried)
            tab.player.focus()
            tab.keys("f")

    tab.open()
    look("Sigmoid")
    for page in ("Softmax", "Threshold", "Data", "Results"):
        tab.go(page)
        tab.page.wait_for_url(f"**/{page.lower()}*")
        tab.settle().page.wait_for_selector("[data-scene]")
        look(page)
    for address, plan in LESSONS.items():
        tab.go(plan.title)
        for part in range(len(plan.parts)):
            tab.player.focus()
            tab.keys("n" if part else "Home")
            shown = view(State(page=address).with_place(part=part)).scene()
            expect(tab.player).to_have_attribute("data-scene", str(shown.digest))
            look(f"{address} {part + 1}", TIGHTEST)
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("path", ["/?epochs=150&rate=9&pin1=rate:0.1~epochs:150", "/softmax?epochs=150"])
def test_the_charts_hold_still_while_playing(tab, path):
    tab.open(path).page.evaluate(FITTED)
    tab.page.evaluate("""() => { window.sizes = new Set();
        const note = ({target}) => sizes.add(target.parentNode.dataset.panel + target.clientHeight);
        const watcher = new ResizeObserver(entries => entries.forEach(note));
        document.querySelectorAll('.lp-chart').forEach(chart => watcher.observe(chart)) }""")
    tab.page.get_by_label("Speed").select_option("4")
    tab.press("Play")
    tab.at(150)
    tab.page.evaluate(FITTED)
    assert len(tab.page.evaluate("[...sizes]")) == tab.page.locator(".lp-chart").count()


def test_a_label_does_not_hop_along_its_line_from_frame_to_frame(tab):
    heights = (
        tab.open("/threshold?threshold=0.1")
        .settle()
        .page.evaluate("""() => {
        const label = [...document.querySelectorAll('.lp-labels span')].find(it => /^dec/.test(it.innerText));
        const forward = document.querySelector('[aria-label="Step forward"]'), moment = performance.now();
        performance.now = () => moment;  // however slow the machine
        return Array.from({length: 80}, () => (forward.click(), label.style.translate.split(' ')[1])) }""")
    )
    assert len(set(heights)) <= 2


def test_a_files_picture_is_in_sight_and_the_page_scrolls_by_keyboard(tab):
    tab.open("/data").upload("graded.csv", FILES["graded.csv"])
    expect(tab.page.get_by_role("heading", name="40 rows in use")).to_be_visible()
    expect(tab.settle().panel("rows")).to_be_in_viewport(ratio=1)
    tab.page.evaluate("document.activeElement.blur()")
    tab.keys("PageDown")
    tab.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 100")


def test_on_a_phone_the_menu_shuts_after_a_link_and_the_keys_fit(new_tab):
    phone = new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).open()
    sidebar = phone.page.get_by_test_id("stSidebar")
    expect(sidebar).to_have_attribute("data-collapsed", "true")
    phone.page.get_by_test_id("stExpandSidebarButton").tap()
    sidebar.get_by_role("link", name="Softmax", exact=True).tap()
    phone.says("= softmax(")
    expect(sidebar).to_have_attribute("data-collapsed", "true")
    phone.page.get_by_role("button", name="List the keys").tap()
    keys = phone.page.get_by_role("dialog", name="Keys")
    expect(keys).to_be_in_viewport(ratio=1)
    assert keys.evaluate("list => list.scrollWidth <= list.clientWidth")


def test_on_a_phone_a_lesson_has_its_sliders_both_its_pictures_and_a_way_on(new_tab):
    phone = new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    phone.open("/why-sigmoid").page.get_by_role("button", name="Next part: By hand").tap()
    phone.player.get_by_role("button", name="Part 2", pressed=True).focus()
    slider = phone.player.get_by_role("slider", name="Weight w")
    slider.evaluate("slider => slider.scrollIntoView()")
    before = slider.bounding_box()
    slider.evaluate("slider => (slider.stepUp(), slider.dispatchEvent(new Event('change')))")
    phone.says("z = 0.9 × 3")
    phone.settle()
    assert slider.bounding_box() == before
    assert before["width"] > 200
    phone.page.get_by_test_id("stMain").get_by_role("link", name="Next lesson").tap()
    phone.says("Why not stop at the perceptron?")
    expect(phone.page.locator(".lp-lead .lp-chart")).to_have_count(2)


def test_a_table_that_is_too_wide_for_the_side_goes_below(tab):
    tab.open("/results?data=generated&sleep=1&terms=0x1&kept=hours+studied~1~~0").keys("f")
    tab.page.evaluate(FITTED)
    expect(tab.panel("both")).to_be_attached()
    assert (
        tab.page.locator(".lp-table").evaluate_all(
            "tables => tables.filter(table => table.scrollWidth > table.clientWidth + 1).length"
        )
        == 0
    )
