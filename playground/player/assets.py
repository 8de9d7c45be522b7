"""The player's script and style sheet, and the plotly.js that it draws with."""

import gzip
import re
from functools import cache
from importlib.resources import files

from playground.player.flat_plotly import flat_only

_WEB = files("playground.player") / "web"
_IMPORT = re.compile(r'^import .* from "\./(.+)";\n', re.MULTILINE)
# Chromium then compiles the library on another thread, which spares the page's own.
_COMPILE_AHEAD = "//# allFunctionsCalledOnLoad\n"


@cache
def script(entry: str) -> str:
    """A module joined with those that it imports, as a component and a single file both need."""
    sources: dict[str, str] = {}

    def collect(name: str) -> None:
        source = (_WEB / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            collect(imported)
        sources.setdefault(name, _IMPORT.sub("", source))

    collect(entry)
    return "\n".join(sources.values())


@cache
def style_sheet(name: str = "player.css") -> str:
    return (_WEB / name).read_text(encoding="utf-8")


@cache
def packed_plotly(flat: bool = False) -> bytes:
    """Compressed once, here: the server would otherwise compress it anew for each visitor."""
    whole = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    return gzip.compress((_COMPILE_AHEAD + (flat_only(whole) if flat else whole)).encode(), 4, mtime=0)
