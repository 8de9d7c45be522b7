"""Benchmark results as Markdown tables."""


def print_table(headings, rows):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def print_comparisons(rows):
    """Rows of (what, our seconds, the peer's name, its seconds, the target)."""
    print_table(
        ["What", "Ours", "Peer", "Peer's time", "Peer ÷ ours", "Target"],
        (
            [what, duration(ours), peer, duration(theirs), f"{theirs / ours:.2f}x", target]
            for what, ours, peer, theirs, target in rows
        ),
    )
