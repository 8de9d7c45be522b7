"""JSON as a small file that a tab can keep, and as text that a link can carry."""

import base64
import json
import zlib
from typing import Any

from playground.data import DataError
from playground.study.state import File

LARGEST_PACKED, LARGEST_UNPACKED = 700_000, 8_000_000  # bytes; a tab must hold three of the first
LONGEST_IN_A_LINK = 6000  # letters; many servers and mail programs give up at 8,000


def packed(content: object) -> File:
    text = json.dumps(content, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode(
        errors="replace"
    )
    if len(text) > LARGEST_UNPACKED or len(small := zlib.compress(text)) > LARGEST_PACKED:
        raise DataError(
            "That is more data than a course can hold: about 100,000 numbers. Use a sample of the rows."
        )
    return File.of("", small)


def unpacked(file: File) -> Any:
    """Raises a ValueError if it is damaged."""
    if file.content is None:
        raise DataError("This tab no longer holds that course or its data. Open its file or its link again.")
    try:
        return json.loads(zlib.decompressobj().decompress(file.content, LARGEST_UNPACKED))
    except (zlib.error, RecursionError) as damage:
        raise ValueError("This is no packed file.") from damage


def as_text(file: File) -> str | None:
    """None if it is too long for a link."""
    text = base64.urlsafe_b64encode(file.content or b"").decode().rstrip("=")
    return text if 0 < len(text) <= LONGEST_IN_A_LINK else None


def from_text(text: str) -> File:
    if len(text) > LONGEST_IN_A_LINK:
        raise ValueError("This is too long.")
    return File.of("", base64.urlsafe_b64decode(text + "=="))
