"""Reading what `playground.player.encode.packet` writes."""

import gzip
import json

import numpy as np


def unpacked(content):
    """A packet's header and its body."""
    header, body = _halves(content)
    return json.loads(header), body


def stores(body):
    """A scene's floats and its integers."""
    floats, integers = _halves(body)
    return floats, gzip.decompress(integers)


def _halves(content):
    end = 4 + int.from_bytes(content[:4], "little")
    return content[4:end], content[end:]


def headline_of(encoded_scene, frame):
    """The formula's numbers, and then the headline's."""
    scene, body = unpacked(encoded_scene)
    stored = _numbers([scene["panels"][0]["title"], *scene["headline"]])
    columns = [np.frombuffer(stores(body)[0], "<f8", part["shape"][0], part["at"]) for part in stored]
    return [float(column[frame if len(column) > 1 else 0]) for column in columns]


def _numbers(parts):
    live = [part for part in parts if isinstance(part, dict)]
    return [
        each
        for part in live
        for each in ([part] if part["$"] == "number" else _numbers(part.get("parts", [])))
    ]
