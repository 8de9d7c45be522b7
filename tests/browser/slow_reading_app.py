"""The app on a server that takes its time over every file whose name says so."""

import time

from playground.hosting.cache import ServerCache
from playground.ui.navigation import open_page


def slowly(cache, owner, size, work, read=ServerCache.read):
    return read(cache, owner, size, lambda: time.sleep(4 * ("slow.csv" in str(owner))) or work())


if ServerCache.read.__name__ == "read":
    ServerCache.read = slowly
open_page()
