"""The `logistic-playground` command."""

import argparse
import os
import sys
from pathlib import Path

from streamlit.web import cli

from playground.hosting.courses import FOLDER_VARIABLE
from playground.static.builder import build_site
from playground.static.runtime import BuildError


def main() -> None:
    if sys.argv[1:2] == ["site"]:
        _build_site(sys.argv[2:])
    else:
        _serve(sys.argv[1:])


def _build_site(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "logistic-playground site", description="Write the playground as a static site."
    )
    parser.add_argument(
        "folder", metavar="FOLDER", type=Path, help="a new or empty one, or one that this command made"
    )
    parser.add_argument(
        "courses", metavar="COURSE", type=Path, nargs="*", help="course files, to open as ?course=NAME"
    )
    given = parser.parse_args(arguments)
    try:
        build_site(given.folder, given.courses, lambda step: print(step, flush=True))
    except (BuildError, OSError) as refusal:
        sys.exit(str(refusal))


def _serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "logistic-playground",
        epilog="Any other flags go to Streamlit. `site FOLDER` builds a static site.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--courses", metavar="FOLDER", type=Path, help="course files, to open as /?course=NAME"
    )
    own, others = parser.parse_known_args(arguments)
    if own.courses:
        if not own.courses.is_dir():
            parser.error(f"{own.courses} is no folder")
        os.environ[FOLDER_VARIABLE] = str(own.courses.resolve())
    package = Path(__file__).parents[1]
    # A wheel carries app.py and its configuration inside the package; a checkout has them beside it.
    site = package / "site" if (package / "site").is_dir() else package.parent
    # The last of two equal flags wins, so the user's own can open the app to the network.
    cli.main(["run", str(site / "app.py"), "--server.address=127.0.0.1", *others], prog_name="streamlit")
