import pytest
from playwright.sync_api import expect

from tests.study.walker import UNTIDY, Walker

MARKUP = "<img src=x> **as typed**"
CUT_OFF = "tables => tables.filter(table => table.scrollWidth > table.clientWidth + 1).length"


def saved(tab, button, path):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path.as_uri()


@pytest.mark.slow
def test_a_homework_goes_from_a_file_to_a_phone_and_onto_paper(new_tab, tmp_path):
    teacher = new_tab().open("/data")
    teacher.upload("marks.csv", UNTIDY.encode())
    teacher.page.get_by_text("38 rows in use").wait_for()
    teacher.go("Results")
    teacher.says("Coefficients")
    teacher.page.get_by_role("button", name="Add to my course").click()
    teacher.page.get_by_label("Question", exact=True).fill(MARKUP)
    teacher.press("Done")
    teacher.settle().go("Course")
    teacher.settle().page.reload()
    teacher.page.get_by_text("The whole course as one link").click()
    link = teacher.page.locator(".st-key-link code").inner_text()

    student = new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True).open(link)
    student.says(MARKUP)
    student.page.get_by_label("Your answer").fill("It rises.")
    student.page.reload()
    expect(student.page.get_by_label("Your answer")).to_have_value("It rises.")
    student.press("Scenes and report")
    student.field("Your name").fill("A student")
    report = saved(student, "Download report", tmp_path / "report.html")

    paper = new_tab(offline=True, viewport={"width": 680, "height": 900}).open(report)
    for words in ("By A student", MARKUP, "It rises.", "Track=Biology"):
        expect(paper.page.locator("body")).to_contain_text(words, use_inner_text=True)
    assert paper.page.locator(".lp-table").evaluate_all(CUT_OFF) == 0


def test_a_clicker_crosses_scenes_and_r_puts_one_back(new_tab):
    tab = new_tab(reduced_motion="reduce").open("/?course=lecture&scene=8")
    answer = tab.player.locator(".lp-question p")
    tab.keys("f", "PageDown", "PageDown")
    tab.says("σ(0.075 ×")
    expect(answer).to_be_visible()
    tab.keys(*["PageDown"] * 4)  # three of them before the next scene has come
    tab.says("Scene 9 of")
    tab.at(10)
    expect(answer).to_be_hidden()
    rate = tab.player.locator(".lp-controls").get_by_role("spinbutton", name="Learning rate α")
    with tab.new_scene():
        rate.fill("0.01")
        rate.press("Enter")
    tab.drag("loss", (0.5, 0.65), (1.5, 0.5))
    expect(tab.player.get_by_role("button", name="Reset zoom")).to_be_visible()
    tab.keys("r")
    tab.at(0)
    expect(rate).to_have_value("0.5")
    expect(tab.player.get_by_role("button", name="Reset zoom")).to_be_hidden()
    tab.keys("PageUp")
    tab.says("Scene 8 of")
    tab.at(1)
    expect(tab.page.locator(".lp-stage:modal")).to_be_visible()


def test_a_downloaded_course_plays_offline(new_tab, tmp_path):
    walker = Walker("/?epochs=1").add_scene().open("/odds").add_scene(title=MARKUP)
    (tmp_path / "course.html").write_bytes(walker.download("making-page"))
    tab = new_tab(offline=True).open((tmp_path / "course.html").as_uri())
    tab.keys("f", "PageDown", "PageDown")
    tab.says(MARKUP)
    tab.keys("p")
    tab.says("Scene 1 of 2")


def test_a_clicker_takes_over_from_a_field_and_an_answer_leaves_the_charts_in_place(tab):
    tab.open("/?course=lecture&scene=14").keys("f")
    cost = tab.player.get_by_role("spinbutton", name="Cost of a miss")
    cost.fill("-1")
    tab.keys("PageDown")
    expect(cost).to_have_value("10")
    expect(tab.player.locator(".lp-question p")).to_be_visible()
    expect(tab.settle().panel("cost")).to_be_in_viewport(ratio=1)
    cost.fill("20")
    tab.keys("PageUp")
    tab.says("Cost, at 20 a miss")
    expect(tab.player.locator(".lp-question p")).to_be_hidden()


def test_an_added_scenes_texts_open_in_sight_of_a_scrolled_sidebar(tab):
    tab.open("/?data=generated").unfold("Optimiser and batches")
    tab.page.get_by_role("button", name="Add to my course").click()
    expect(tab.page.get_by_text("Added as scene 1")).to_be_in_viewport()
