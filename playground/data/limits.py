"""How much data one visitor may bring, so that nobody can stall a shared server."""

from playground.data.dataset import DataError

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 200_000
MAX_FEATURES = 100  # counted after text columns have become indicator columns
MAX_CLASSES = 12

MAX_COLUMNS = 1_000
# A full grid of one-letter cells stays under this; only a file that is mostly gaps can pass it.
MAX_CELLS = 14_000_000
# Titles, empty lines and line breaks inside cells make a file longer than its table.
MAX_LINES = 5 * MAX_ROWS

MAX_UNPACKED_BYTES = 200 * 2**20
WORKBOOK_MEMORY_BYTES = 320 * 2**20
WORKBOOK_SECONDS = 30


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(f"The data is larger than {MAX_MEGABYTES} MB. Remove rows or columns.")


def check_rows(rows: int, most: int = MAX_ROWS) -> None:
    if rows > most:
        raise DataError(f"The file has more than {MAX_ROWS:,} rows. Keep a sample of the rows and try again.")


def check_grid(lines: int, columns: int) -> None:
    """Refuse a grid before any memory is spent on it."""
    check_rows(lines, MAX_LINES)
    if columns > MAX_COLUMNS or lines * columns > MAX_CELLS:
        raise DataError(
            f"The table spans {lines:,} lines and {columns:,} columns, and the limits are {MAX_COLUMNS:,} "
            f"columns and {MAX_CELLS:,} cells. Remove the rows or columns that you can, and any stray cells."
        )
