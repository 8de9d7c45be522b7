"""The `logistic-playground` command."""

import argparse
import os
import sys
from pathlib import Path

from streamlit.web import cli

from playground.hosting.courses import FOLDER_VARIABLE


def main() -> None:
    parser = argparse.ArgumentParser(
        "logistic-playground", epilog="Any other flags go to Streamlit.", allow_abbrev=False
    )
    parser.add_argument(
        "--courses", metavar="FOLDER", type=Path, help="course files, to open as /?course=NAME"
    )
    own, others = parser.parse_known_args(sys.argv[1:])
    if own.courses:
        if not own.courses.is_dir():
            parser.error(f"{own.courses} is no folder")
        os.environ[FOLDER_VARIABLE] = str(own.courses.resolve())
    package = Path(__file__).parents[1]
    # A wheel carries app.py and its configuration inside the package; a checkout has them beside it.
    site = package / "site" if (package / "site").is_dir() else package.parent
    # The last of two equal flags wins, so the user's own can open the app to the network.
    cli.main(["run", str(site / "app.py"), "--server.address=127.0.0.1", *others], prog_name="streamlit")
