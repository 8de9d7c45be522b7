"""`logistic-playground site`: write a folder that any static host can serve."""

import hashlib
import html
import json
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from playground.data import DataError
from playground.player import assets
from playground.scenes.lessons import LESSONS, path_title
from playground.static.host import Site
from playground.static.runtime import BuildError, fetch_runtime, licences
from playground.study.course_file import course_from_file
from playground.study.pages import COURSE_PAGE, MAIN_PAGES

MANIFEST = ".logistic-playground-site"  # lists what a build wrote, which is all that the next may replace
TITLES = {page: page.title() for page in (*MAIN_PAGES, COURSE_PAGE) if page != "data"}
PAGES = *TITLES, *LESSONS, "data"  # a link may lead to the last, which has only its picture here
PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Logistic Playground</title>
<link rel="icon" href="data:,">
<link rel="preload" href="{assets}/plotly-flat.bin" as="fetch" crossorigin>
<style>{style}</style>
<script type="module" src="{assets}/site.js"></script>
</head>
<body>
<header><b>Logistic Playground</b><nav aria-label="Pages">{links}
<details><summary>Lessons</summary><div>{lessons}</div></details></nav></header>
<noscript>Logistic Playground needs JavaScript.</noscript>
<footer><a href="{up}licences.txt">Licences</a></footer>
</body>
</html>
"""


def build_site(folder: Path, course_files: Sequence[Path] = (), say: Callable[[str], None] = print) -> None:
    """Raises a BuildError, and then leaves the folder as it was."""
    ours, courses = _written_before(folder), _courses(course_files)
    with TemporaryDirectory() as temporary:
        work, site = Path(temporary), Path(temporary, "site")
        (site / "assets").mkdir(parents=True)
        fetch_runtime(work, site / "assets", courses, say)
        (site / "licences.txt").write_text(licences(work), encoding="utf-8-sig")
        say("Working out each page's opening scene")
        _write_pages(site, _write_assets(site / "assets"))
        names = sorted(path.name for path in site.iterdir())
        if taken := [name for name in names if name not in ours and (folder / name).exists()]:
            raise BuildError(
                f"{folder / taken[0]} is not from an earlier build, so it is left alone. Move it away."
            )
        for path in (folder / name for name in ours if (folder / name).exists()):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MANIFEST).write_text("\n".join(names), encoding="utf-8")
        shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    say(f'The site is ready. Try it with: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _written_before(folder: Path) -> list[str]:
    if (folder / MANIFEST).is_file():
        listed = (folder / MANIFEST).read_text(encoding="utf-8").splitlines()
        return [path.name for path in folder.iterdir() if path.name in listed]
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BuildError(f"{folder} exists, and this command did not make it. Name a new or an empty folder.")
    return []


def _courses(paths: Sequence[Path]) -> dict[str, bytes]:
    """By the names under which links open them."""
    courses: dict[str, bytes] = {}
    for path in paths:
        try:
            course_from_file(content := path.read_bytes())
        except (OSError, DataError) as fault:
            raise BuildError(f"{path}: {fault}") from fault
        if courses.setdefault(path.stem, content) != content:
            raise BuildError(f"Two courses would open as ?course={path.stem}. Rename one of their files.")
    return courses


def _write_assets(folder: Path) -> str:
    """Returns the folder's new name, which changes with its content so that no cache can mix two builds."""
    (folder / "plotly-flat.bin").write_bytes(assets.packed_plotly(flat=True))
    (folder / "plotly.bin").write_bytes(assets.packed_plotly())
    for script in ("site.js", "site-worker.js"):
        (folder / script).write_text(assets.script(script), encoding="utf-8")
    for page in PAGES:
        (folder / f"{page}.bin").write_bytes(_opening(page))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.iterdir())))
    return folder.rename(folder.with_name(f"assets-{digest.hexdigest()[:10]}")).name


def _opening(page: str) -> bytes:
    posted: dict[str, bytes] = {}
    letter = {"page": page, "opened": [page, ""], "mail": {}, "sharing": False, "root": "", "digest": None}
    Site(posted.__setitem__).answer(json.dumps(letter))
    return posted["view"]


def _write_pages(site: Path, assets_folder: str) -> None:
    style = assets.style_sheet() + assets.style_sheet("site.css")
    for page in PAGES:
        up = "../" if _folder_of(page) else "./"
        links, lessons = _links(TITLES, up), _links({name: path_title(name) for name in LESSONS}, up)
        path = site / _folder_of(page) / "index.html"
        path.parent.mkdir(exist_ok=True)
        path.write_text(
            PAGE.format(assets=up + assets_folder, up=up, style=style, links=links, lessons=lessons),
            encoding="utf-8",
        )
    (site / ".nojekyll").touch()


def _folder_of(page: str) -> str:
    return "" if page == "sigmoid" else f"{page}/"


def _links(titles: dict[str, str], up: str) -> str:
    return "".join(
        f'<a href="{up}{_folder_of(page)}" data-page="{page}">{html.escape(title)}</a>'
        for page, title in titles.items()
    )
