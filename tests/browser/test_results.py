"""A statistics lecture on the Results page."""

from playwright.sync_api import expect


def test_a_kept_model_stands_beside_the_picture_through_a_reload_and_in_a_download(new_tab, tmp_path):
    tab = new_tab().open("/results?data=berkeley&features=0")
    assert tab.graph("forest", "graph.clientHeight") < 150
    tab.press("Keep this model to compare")
    tab.says("These are the same model")
    tab.settle().choose("Features", "department")
    tab.says("χ² = 763.40 on 5 df")

    tab.settle().page.reload()
    tab.says("Added: department.")
    for shown in (tab.panel("comparison"), tab.player.locator(".lp-story")):
        expect(shown).to_be_in_viewport(ratio=1)
    assert tab.settle().graph("effect", "graph._fullLayout.yaxis._length") >= 230

    tab.press("Share")
    (tmp_path / "results.html").write_text(tab.download("Download as HTML"), encoding="utf-8")
    saved = new_tab().open((tmp_path / "results.html").as_uri())
    saved.says("χ² = 763.40 on 5 df")
    saved.press("Log-odds")
    expect(saved.panel("effect").locator(".ytitle")).to_have_text("log-odds of Admitted")


def test_a_prediction_is_never_shown_as_certain(tab):
    tab.open("/results?data=challenger&student=31")
    expect(tab.panel("prediction")).to_contain_text("99.96%48.16% to >99.9999%")
