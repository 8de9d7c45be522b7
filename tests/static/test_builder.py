import re
from importlib.resources import files

import pytest

from playground.static import builder, runtime
from playground.static.builder import PAGES, build_site
from playground.static.runtime import BuildError

LECTURE = (files("playground") / "courses/lecture.json").read_bytes()


def build(folder, *courses):
    build_site(folder, courses, lambda _: None)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def without_runtime(monkeypatch):
    """The browser tests build the real thing. Here the courses stand in for the runtime."""

    def fetch_runtime(work, assets, courses, say):
        (assets / "courses").write_text(" ".join(courses))

    monkeypatch.setattr(builder, "fetch_runtime", fetch_runtime)
    monkeypatch.setattr(builder, "licences", lambda work: "")
    monkeypatch.setattr(builder, "_opening", str.encode)


def test_every_page_reaches_its_files_and_the_other_pages_by_relative_addresses(without_runtime, tmp_path):
    build(tmp_path)
    pages = list(tmp_path.rglob("index.html"))
    assert len(pages) == len(PAGES)
    for page in pages:
        addresses = set(re.findall(r'(?:href|src)="(?!data:)(.*?)"', page.read_text(encoding="utf-8")))
        missing = [each for each in addresses if each[0] != "." or not (page.parent / each).exists()]
        assert missing == []


def test_a_second_build_replaces_the_first_and_keeps_what_the_owner_added(without_runtime, tmp_path):
    build(site := tmp_path / "site")
    (first,) = site.glob("assets-*")
    (site / "CNAME").write_text("mine")
    (tmp_path / "week1.json").write_bytes(LECTURE)
    build(site, tmp_path / "week1.json")
    (second,) = site.glob("assets-*")
    assert second != first
    assert (second / "courses").read_text() == "week1"
    assert (site / "CNAME").read_text() == "mine"


def test_a_foreign_folder_is_left_alone(without_runtime, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    before = contents(tmp_path)
    for target in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(BuildError, match="did not make it"):
            build(target)
    assert contents(tmp_path) == before


def test_a_file_of_the_owners_is_not_replaced_by_a_page_that_is_new(without_runtime, tmp_path, monkeypatch):
    build(tmp_path)
    (tmp_path / "notes").write_text("mine")
    before = contents(tmp_path)
    monkeypatch.setattr(builder, "PAGES", (*PAGES, "notes"))
    with pytest.raises(BuildError, match="not from an earlier build"):
        build(tmp_path)
    assert contents(tmp_path) == before


def test_without_npm_it_says_what_to_install_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime.shutil, "which", lambda _: None)
    with pytest.raises(BuildError, match=r"Install Node\.js"):
        build(tmp_path / "site")
    assert not list(tmp_path.iterdir())


def test_courses_that_could_not_be_opened_are_refused_by_name(without_runtime, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "marks.csv").write_text("hours,result")
    (tmp_path / "week1.json").write_bytes(LECTURE)
    (tmp_path / "old/week1.json").write_bytes(LECTURE + b"\n")
    for names, reason in [
        (["marks.csv"], "marks.csv: This is no course file"),
        (["absent.json"], "absent.json"),
        (["week1.json", "old/week1.json"], "Two courses would open as .course=week1"),
    ]:
        with pytest.raises(BuildError, match=reason):
            build(tmp_path / "site", *(tmp_path / name for name in names))
