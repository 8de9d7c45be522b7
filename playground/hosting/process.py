"""Process-wide settings that let one small server hold a lecture hall."""

import ctypes
import gc
import platform
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from threadpoolctl import threadpool_limits

from playground.data.arrow import pa

# mallopt's parameters, from glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


@cache
def prepare() -> None:
    # With threads of its own, numpy fights the other visitors for the cores, and everyone loses.
    # The library keeps the thread that asks, and a script's thread would keep its visitor's file.
    with ThreadPoolExecutor(1) as helper:
        helper.submit(threadpool_limits, 1).result()
    if platform.libc_ver()[0] == "glibc":
        # By default each script thread's arena keeps what a large upload once needed, and memory only grows.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 2_500_000)  # a scene's arrays are smaller, and fresh pages are slow
        libc.mallopt(M_TRIM_THRESHOLD, 2**24)
        libc.mallopt(M_ARENA_MAX, 2)
        pa.set_memory_pool(pa.system_memory_pool())


def trim() -> None:
    """Hand freed memory back to the system."""
    pa.default_memory_pool().release_unused()


def release_unused() -> None:
    """A file that is no longer wanted lingers in reference cycles, which take a moment to find."""
    gc.collect()
    trim()
