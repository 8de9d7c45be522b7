"""The `logistic-playground` command."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    package = Path(__file__).parents[1]
    # A wheel carries app.py and its configuration inside the package; a checkout has them beside it.
    site = package / "site" if (package / "site").is_dir() else package.parent
    # The last of two equal flags wins, so the user's own can open the app to the network.
    cli.main(
        ["run", str(site / "app.py"), "--server.address=127.0.0.1", *sys.argv[1:]], prog_name="streamlit"
    )
