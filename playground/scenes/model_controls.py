"""The Model section: all that the exact fit depends on too."""

from collections.abc import Sequence

from playground import engine
from playground.scenes.controls import Control, Item, Remark, Section, control_for
from playground.study.events import Set
from playground.study.settings import DECLARED, GENERATED
from playground.study.study import Study
from playground.study.terms import MOST_MULTIPLIED, offered

SINGLES_HELP = (
    f"A square, a logarithm, or a product (an interaction) of two of the first {MOST_MULTIPLIED} inputs."
)


def model_section(study: Study, trains: bool = True, in_sight: Sequence[str] = ()) -> Section:
    """`in_sight` names settings that the page shows elsewhere."""
    settings, inputs = study.settings, study.plain_task.inputs

    def when(useful: bool, name: str, *more: Item) -> Section:
        return Section([control_for(settings, name), *more] if useful and name not in in_sight else [])

    singles = offered(inputs)
    chosen = Set("terms", tuple(each for each in settings.terms if each in singles))
    picker = Control("picks", DECLARED["terms"].label, chosen, singles, help=SINGLES_HELP)
    items: list[Item] = [
        when(any(not each.levels for each in inputs), "degree"),
        Section([picker] if singles else []),
        when("centred" not in settings.unused, "centred"),
        when(True, "l2"),
        when(settings.optimizer != "newton", "l1"),
        Remark(_conventions(settings.l2, settings.l1, study.plain_task.cases)),
        when(True, "holdout"),
        when(settings.holdout > 0, "split_seed"),
        when(True, "balanced"),
        when(trains or settings.penalised, "standardize"),
    ]
    changed = (
        settings.holdout or settings.is_curved or (settings.data == GENERATED and settings.shape != "line")
    )
    return Section(items, "Model: terms, λ, hold-out", unfolded=bool(changed))


def _conventions(l2: float, l1: float, cases: int) -> str:
    """Others add their penalty to the summed loss, so their numbers depend on how many rows there are."""
    one = f"On {cases:,} rows, Ng's λ = 1 and scikit-learn's C = 1 are λ = {1 / cases:.7g} here."
    if not (l2 or l1):
        return one
    theirs = [f"Ng's λ = {engine.ng_lambda(l2, cases):.5g}"] * bool(l2)
    theirs.append(f"scikit-learn's C = {engine.scikit_learn_c(l2 + l1, cases):.5g}")
    ratio = f" with l1_ratio = {l1 / (l1 + l2):.4g}" if l1 else ""
    return f"That is {', or '.join(theirs)}{ratio}. {one}"
