"""Run by Pyodide while the site is built: it packs the Python that the site needs, compiled.

A browser would otherwise fetch all of numpy, and spend seconds compiling at every visit.
"""

import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

LIBRARIES, OUT = Path("/build/libraries"), Path("/build")
NEVER_NEEDED = "tests fft f2py distutils testing include _pyinstaller pydoc_data _pyrepl __pycache__"
# Of the standard library, these go too, but for any part that start-up imports.
NO_USE_IN_A_PAGE = (
    "asyncio concurrent dbm doctest email ftplib http imaplib logging mailbox multiprocessing optparse pdb "
    "pickletools pydoc smtplib sqlite3 tarfile unittest urllib wsgiref xml xmlrpc"
)
UNCHECKED = (0b01).to_bytes(4, "little") + bytes(8)  # so that it is not compared with a source


def compiled(source: bytes, name: str) -> bytes:
    keeps_docstrings = name.startswith(("playground/", "_pyodide/", "pyodide/"))
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)


def is_needed(name: str) -> bool:
    return not any(part in NEVER_NEEDED.split() or part.endswith(".dist-info") for part in name.split("/"))


def library_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(LIBRARIES.rglob("*")):
        name = path.relative_to(LIBRARIES).as_posix()
        if not (path.is_file() and is_needed(name)) or path.suffix in (".pyi", ".pxd", ".a", ".h", ".c"):
            continue
        if path.suffix != ".py":
            yield name, path.read_bytes()
        elif name.startswith("playground/engine/"):  # a lesson shows its source
            yield name, path.read_bytes()
            yield importlib.util.cache_from_source(name), compiled(path.read_bytes(), name)
        else:
            yield f"{name}c", compiled(path.read_bytes(), name)


def pack_libraries() -> None:
    """As a packet, which the worker takes apart far sooner than Python would a zip file."""
    from playground.player.encode import packet  # only now is it on the path

    places, body = [], bytearray()
    for name, content in library_files():
        places.append((name, len(body), len(body) + len(content)))
        body += content
    (OUT / "libraries.packet").write_bytes(packet(json.dumps(places), bytes(body)))


def pack_standard_library() -> None:
    """What has been imported by now is compiled. The rest stays as source, for the rare case."""
    (archive,) = (entry for entry in sys.path if entry.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with (
        zipfile.ZipFile(archive) as whole,
        zipfile.ZipFile(OUT / "python_stdlib.zip", "w") as packed,
    ):
        for name in filter(is_needed, whole.namelist()):
            # A ZipInfo has a fixed date, so a new build of the same code keeps visitors' caches.
            if f"{archive}/{name}" in used:
                packed.writestr(zipfile.ZipInfo(f"{name}c"), compiled(whole.read(name), name))
            elif name.split("/")[0].removesuffix(".py") not in NO_USE_IN_A_PAGE.split():
                packed.writestr(zipfile.ZipInfo(name), whole.read(name))


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(LIBRARIES))
    for module in ("playground.static.host", "numpy.random", "numpy.ma"):
        importlib.import_module(module)
    pack_libraries()
    pack_standard_library()
