"""Softmax on three scores that the user sets."""

import numpy as np

from playground import engine
from playground.data.examples import three_grades
from playground.engine import Floats
from playground.player import Choice, Panel, Scene, Text, Timeline, live
from playground.scenes.charts.bars import bar_chart, chance, probability_bars
from playground.scenes.charts.function import function_chart
from playground.scenes.lessons.plan import Part, Plan
from playground.scenes.style import CLASS_LOOKS, MAIN, Span, Stroke, looks_of
from playground.study.settings import Settings
from playground.study.task import Task

STEPS = ["the scores", "their exponentials", "shares of the sum", "the loss and the errors"]
WORDS = {"exam": 3.0, "test": 2.4, "course": 1.5, "ball": 0.3, "salt": -0.8}


def by_hand(task: Task, settings: Settings) -> Scene:
    z, true = np.array(settings.scores), settings.true_class
    exponentials, p, one_hot = np.exp(z), chance(engine.softmax(z)), np.eye(len(z))[true]
    step = np.arange(len(STEPS))

    def from_step(first: int, text: str) -> Choice:
        return Choice(["", text], step >= first)

    def stage(first: int, title: str, values: Floats, labels: list[str], span: Span) -> Panel:
        lengths = (step >= first)[:, None] * values
        written = [live("{}", from_step(first, label.replace("-", "−"))) for label in labels]
        return Panel(
            f"stage-{first}",
            title,
            [bar_chart(lengths, task.classes, looks_of(task), written, span)],
            place="lead" if first < 2 else "under",
        )

    shares = [_decimals(share) + " ◀ wins" * (k == int(p.argmax())) for k, share in enumerate(p)]
    errors = [f"{_decimals(p[k])} − {one_hot[k]:.0f} = {_decimals(p[k] - one_hot[k])}" for k in range(len(z))]
    vector = ", ".join(f"{value:.0f}" for value in one_hot)
    loss = float(engine.softmax_loss(z, np.array(true)))
    cost = f"−ln {_decimals(p[true])} = {_decimals(loss)}"
    return Scene(
        "",
        # A link with no frame shows the last step, where a typed score changes all four charts.
        Timeline("step", (step + 1).astype(float), opening=len(STEPS), frames_per_second=0.7),
        [
            stage(0, "1. Scores z", z, [f"{score:g}" for score in z], _from_zero(z)),
            stage(
                1,
                "2. Exponentials exp(z)",
                exponentials,
                [f"{e:.5g}" for e in exponentials],
                _from_zero(exponentials),
            ),
            stage(2, "3. Probabilities p = exp(z) ÷ sum", p, shares, (0, 1)),
            stage(3, f"4. Errors p − y, with one-hot y = ({vector})", p - one_hot, errors, (-1, 1)),
        ],
        [
            live("Step {:d}: {}", step + 1, Choice(STEPS, step)),
            live("{}", from_step(1, f"sum = {exponentials.sum():.6g}")),
            live("{}", from_step(3, f"truly {task.classes[true]}: loss = {cost}")),
        ],
    )


def _decimals(value: float) -> str:
    """Four, or as many more as it takes to tell the value from 0 and from ±1."""
    if 0 < abs(value) < 5e-5:
        return f"{value:.1e}".replace("-", "−")
    gap = abs(1 - abs(value))
    digits = min(1 - int(np.floor(np.log10(gap))), 16) if 0 < gap < 5e-5 else 4
    return f"{value:.{digits}f}"


def _from_zero(lengths: Floats) -> Span:
    low, high = min(float(lengths.min()), 0.0), max(float(lengths.max()), 0.0)
    return 1.05 * low, 1.05 * high or 1.0


def overflow(task: Task, settings: Settings) -> Scene:
    added = np.arange(0.0, 1001, 5)
    z = np.array(settings.scores) + added[:, None]
    with np.errstate(over="ignore"):
        exponentials = np.exp(z)
        total = exponentials.sum(axis=1)
    lowered = z - z.max(axis=1, keepdims=True)

    def panel(key: str, title: str, scores: Floats, powers: Floats, p: Floats) -> Panel:
        labels: list[Text] = [
            live("exp({:.6g}) = {:.4g} → {:.4p}", scores[:, k], powers[:, k], p[:, k])
            for k in range(z.shape[1])
        ]
        return Panel(
            key, title, [bar_chart(np.nan_to_num(p), task.classes, looks_of(task), labels)], place="lead"
        )

    return Scene(
        "",
        Timeline("added", added),
        [
            panel("naive", "Naive: exp(z) ÷ sum", z, exponentials, engine.naive_softmax(z)),
            panel(
                "stable",
                "Stable: subtract the largest score first",
                lowered,
                np.exp(lowered),
                engine.softmax(z),
            ),
        ],
        [live("z = ({:.6g}, {:.6g}, {:.6g})", *z.T), live("naive sum = {:.4g}", total)],
    )


def two_classes(task: Task, _: Settings) -> Scene:
    z = np.arange(-60, 61) / 10
    p = engine.softmax(np.column_stack([np.zeros_like(z), z]))
    curves = [(engine.sigmoid(z), "σ(z)", MAIN)]
    return Scene(
        "",
        Timeline("z", z, opening=1.2),
        [
            Panel("curve", "The sigmoid", [function_chart("score z", "P(Pass)", z, curves, z)]),
            Panel(
                "bars", "Softmax of the scores (0, z)", [probability_bars(p, task.classes, looks_of(task))]
            ),
        ],
        [
            live("exp(z) ÷ (exp(0) + exp(z)) = {:.4g} ÷ {:.5g} = {:.4f}", np.exp(z), 1 + np.exp(z), p[:, 1]),
            live("σ(z) = {:.4f}", engine.sigmoid(z)),
        ],
    )


def temperature(_: Task, __: Settings) -> Scene:
    degrees = np.arange(2, 101) / 20
    words, scores, looks = list(WORDS), np.array(list(WORDS.values())), CLASS_LOOKS[3 : 3 + len(WORDS)]
    p = engine.softmax(scores / degrees[:, None])
    labels = [live("{:.2f} → {:.1%}", score / degrees, chance(p[:, k])) for k, score in enumerate(scores)]
    dashes = ["solid", "dash", "dot", "dashdot", "longdash"]
    curves = [(p[:, k], word, Stroke(looks[k].colour, dashes[k])) for k, word in enumerate(words)]
    return Scene(
        "",
        Timeline("temperature", degrees, opening=1, frames_per_second=15),
        [
            Panel("bars", "“She studied hard and passed the …”", [bar_chart(p, words, looks, labels)]),
            Panel(
                "sweep",
                "At every temperature",
                [function_chart("temperature", "probability", degrees, curves, degrees)],
                place="lead",
            ),
        ],
        [live("p = softmax(scores ÷ {:.2f})", degrees), live("P({}) = {:.1%}", words[0], p[:, 0])],
    )


PLAN = Plan(
    "How does softmax choose?",
    [
        Part(
            "By hand",
            by_hand,
            "With several classes, each gets a score. Exponentials make the scores positive, and dividing "
            "by their sum makes them probabilities.",
            "If Excellent's score alone rises, does Fail's probability change?",
            "It falls. All classes share one denominator, so they never learn independently; their errors "
            "sum to 0.",
            data=three_grades,
            controls=("scores", "true_class"),
        ),
        Part(
            "Overflow",
            overflow,
            "Only the differences between scores matter. So add the same amount to all three, and watch "
            "both formulas.",
            "What are the probabilities once 1,000 is added to every score?",
            "The same as before. But exp overflows past about 709, and the naive formula divides ∞ by ∞. "
            "Subtracting the largest score keeps every exponential at 1 or less.",
            data=three_grades,
            controls=("scores",),
        ),
        Part(
            "Two classes",
            two_classes,
            "As only differences matter, one of two scores can be fixed at 0. What is left is one score, z.",
            "Does softmax on two classes ever disagree with the sigmoid?",
            "Never. Divide the top and the bottom by exp(z), and it is 1 ÷ (1 + exp(−z)).",
        ),
        Part(
            "Temperature",
            temperature,
            "A language model scores every word, divides by a temperature, and draws the next word from the "
            "softmax. These five scores are made up.",
            "Can a high temperature make “salt” the likeliest word?",
            "No. Dividing keeps the order. Heat evens the chances out; cold gives nearly all to the top "
            "word.",
        ),
    ],
)
