"""Reading what `playground.player.encode.packet` writes."""

import gzip
import json

import numpy as np


def unpacked(content):
    """A packet's header and its body."""
    end = 4 + int.from_bytes(content[:4], "little")
    return json.loads(content[4:end]), content[end:]


def headline_of(encoded_scene, frame):
    """The headline's numbers."""
    scene, body = unpacked(encoded_scene)
    parts = [part for text in scene["headline"] if isinstance(text, dict) for part in text["parts"]]
    stored = [part for part in parts if isinstance(part, dict) and part["$"] == "number"]
    columns = [np.frombuffer(gzip.decompress(body), "<f8", part["shape"][0], part["at"]) for part in stored]
    return [float(column[frame if len(column) > 1 else 0]) for column in columns]
