"""The model's terms as tick labels, where their whole names may have no room."""

from playground.study.task import Task, short

SYMBOLS = [f"x{mark}" for mark in "₁₂₃₄₅₆₇₈₉"]
INPUT_LETTERS = range(20, 9, -1)  # with fewer, a name is no longer recognised


def term_names(task: Task, letters: int) -> tuple[list[str], list[str]]:
    """With any line that explains them. Inputs are shortened, so that no term loses a factor or a power."""
    if not task.terms.curved or max(map(len, task.columns)) <= letters:
        return task.columns, []
    centred = any(task.terms.centres)
    for length in INPUT_LETTERS:
        names = task.terms.names([short(name, length) for name in task.features], centred=False)
        if max(map(len, names)) <= letters and len(set(names)) == len(names):
            return names, ["Inputs are centred in products."] * centred
    if len(task.features) > len(SYMBOLS):
        return task.columns, []
    symbols = SYMBOLS if len(task.features) > 1 else ["x"]
    key = ", ".join(f"{symbol} = {name}" for symbol, name in zip(symbols, task.features, strict=False))
    return task.terms.names(symbols, "", centred=False), [key + " (centred in products)" * centred]
