"""The one place where a scene becomes bytes. `web/decode.js` is its counterpart.

A packet is the length of a JSON header (4 bytes, little-endian), the header, and a body. A scene's
body holds its arrays, which the header refers to by their offsets. It has the same shape again: first the
floats, which would hardly shrink, and then the integers, gzipped.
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
    return packet(header, _joined(body.floats, gzip.compress(body.integers, 1, mtime=0)))


def packet(header: str, body: bytes) -> bytes:
    return _joined(header.encode(), body)


def _joined(head: bytes | bytearray, rest: bytes) -> bytes:
    return b"".join([len(head).to_bytes(4, "little"), head, rest])


class _Body:
    def __init__(self, frames: int) -> None:
        self.frames = frames
        self.floats, self.integers = bytearray(), bytearray()
        self.offsets: dict[tuple[str, bytes], int] = {}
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
        known = values if finite.all() else values[finite]
        low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)
        step = (high - low) / (GAP - 1) or 1.0
        scaled = np.subtract(values, low, dtype=np.float64)
        scaled /= step
        scaled[~finite] = GAP
        levels = np.rint(scaled, out=scaled).astype(np.uint16)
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
        raw, store = np.asarray(values, dtype).tobytes(), self.floats if dtype == "<f8" else self.integers
        if (dtype, raw) not in self.offsets:
            self.offsets[dtype, raw] = len(store)
            store += raw + bytes(len(raw) % 2)
        return {"at": self.offsets[dtype, raw], "shape": values.shape}
