"""The folder of courses that links can open by name."""

import os
from pathlib import Path

from playground.study.packing import LARGEST_UNPACKED

FOLDER_VARIABLE = "PLAYGROUND_COURSES"


def hosted_course(name: str) -> bytes | None:
    """A name is only ever compared with those in the folder, and never made into a path."""
    folder = Path(os.environ.get(FOLDER_VARIABLE) or Path(__file__).parents[2] / "courses")
    for path in folder.glob("*.json"):
        if path.stem == name and path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return file.read(LARGEST_UNPACKED + 1)
    return None
