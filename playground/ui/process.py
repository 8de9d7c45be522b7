"""Process-wide settings that let one small server hold a lecture hall."""

import ctypes
import platform
from functools import cache

from threadpoolctl import threadpool_limits

from playground.data.arrow import pa

# mallopt's parameters, from glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


@cache
def prepare() -> None:
    # With threads of its own, numpy fights the other visitors for the cores, and everyone loses.
    threadpool_limits(1)
    if platform.libc_ver()[0] == "glibc":
        # By default each script thread's arena keeps what a large upload once needed, and memory only grows.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 640_000)
        libc.mallopt(M_TRIM_THRESHOLD, 2**23)
        libc.mallopt(M_ARENA_MAX, 2)
        pa.set_memory_pool(pa.system_memory_pool())
