"""The one place where a scene becomes bytes. `web/decode.js` is its counterpart.

A packet is the length of a JSON header (4 bytes, little-endian), the header, and a body. A scene's
body holds its arrays, gzipped together; the header refers to them by their offsets.
"""

import gzip
import json
from dataclasses import is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.engine.arrays import BLOCK, slices
from playground.player.live import Choice, Field, Moving, Number, Text, Trail
from playground.player.scene import Scene

GAP = 65535  # the quantised coordinate that stands for NaN
FINEST = 0.01  # a field's 8-bit levels are even up to here, and then logarithmic
TOPS = 100.0, 1e7  # between which its highest level lies


def encode(scene: Scene) -> bytes:
    body = _Body(len(scene.timeline.values))
    header = json.dumps(scene, default=body.describe, allow_nan=False, separators=(",", ":"))
    return packet(header, gzip.compress(body.content, 1, mtime=0))


def packet(header: str, body: bytes) -> bytes:
    text = header.encode()
    return len(text).to_bytes(4, "little") + text + body


class _Body:
    def __init__(self, frames: int) -> None:
        self.frames = frames
        self.content = bytearray()
        self.offsets: dict[bytes, int] = {}
        self.moving: dict[int, object] = {}

    def describe(self, value: object) -> object:
        """The JSON that stands for a value, with its arrays moved into the body."""
        match value:
            case np.ndarray():
                return {"$": "array", **self._store(value, "<f8")}
            case np.generic():
                return value.item()
            case Moving(values):
                if id(values) not in self.moving:  # a curve and the areas beside it share theirs
                    self.moving[id(values)] = {"$": "moving", **self._quantised(self._per_frame(values))}
                return self.moving[id(values)]
            case Field(values, across, up, last):
                if id(value) not in self.moving:
                    self.moving[id(value)] = {
                        "$": "field",
                        "across": across,
                        "up": up,
                        "last": last,
                        **self._levels(values),
                    }
                return self.moving[id(value)]
            case Trail(values, tip_only):
                return {"$": "tip" if tip_only else "trail", **self._store(values, "<f8")}
            case Number(values, format):
                return {"$": "number", "format": format, **self._store(self._per_frame(values), "<f8")}
            case Choice(options, index):
                return {"$": "choice", "options": options, **self._store(self._per_frame(index), "<u2")}
            case Text(parts, tint):
                return {"$": "text", "parts": parts, **({"tint": tint} if tint else {})}
        if is_dataclass(value):
            return vars(value)
        raise TypeError(f"A scene cannot hold a {type(value).__name__}.")

    def _per_frame(self, values: NDArray[Any]) -> NDArray[Any]:
        """The values, or the first frame's alone if they never change."""
        if len(values) not in (1, self.frames):
            raise ValueError(f"Got {len(values)} values for {self.frames} frames.")
        return values[:1] if (values == values[0]).all() else values

    def _quantised(self, values: NDArray[np.float64]) -> dict[str, object]:
        finite = np.isfinite(values)
        low = float(values.min(where=finite, initial=np.inf)) if finite.any() else 0.0
        step = (float(values.max(where=finite, initial=low)) - low) / (GAP - 1) or 1.0
        levels = np.where(finite, np.rint((values - low) / step), GAP).astype(np.uint16)
        levels[1:] = np.diff(levels, axis=0)  # changes from frame to frame are small, and compress well
        return {"low": low, "step": step, **self._store(levels, "<u2")}

    def _levels(self, values: NDArray[np.float32]) -> dict[str, object]:
        """They rise with the values, and 128 is the first that is not negative."""
        # Were the values beside a steep boundary cut off, it would be drawn as a staircase.
        top = float(np.clip(10 * np.nan_to_num(np.median(np.abs(values[-1]))), *TOPS))
        step, levels = float(np.log1p(top / FINEST)) / 127, np.empty(values.shape, np.uint8)
        for part in slices(len(values), BLOCK // values[0].size):  # what fits the processor's cache
            sizes = np.log(np.minimum(np.abs(values[part]), top) * (1 / FINEST) + 1) * (1 / step)
            levels[part] = sizes.astype(np.uint8) ^ (np.uint8(128) - (values[part] < 0))
        levels[1:] = np.diff(levels, axis=0)
        middles = np.arange(256) - 127.5
        meanings = np.sign(middles) * FINEST * np.expm1(np.abs(middles) * step)
        return {"meanings": meanings, **self._store(levels, "u1")}

    def _store(self, values: NDArray[Any], dtype: str) -> dict[str, object]:
        raw = values.astype(dtype).tobytes()
        if raw not in self.offsets:
            self.offsets[raw] = len(self.content)
            self.content += raw + bytes(-len(raw) % 8)
        return {"at": self.offsets[raw], "shape": values.shape}
