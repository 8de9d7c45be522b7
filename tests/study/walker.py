"""A visitor with no Streamlit and no browser: a state, and the actions that its view offers."""

import io
from dataclasses import replace
from urllib.parse import parse_qsl

import pandas as pd

from playground.export.downloads import download
from playground.scenes import file_controls, sections
from playground.scenes.columns import columns_section
from playground.scenes.controls import Button, Control, Remark, flattened
from playground.scenes.view import view
from playground.study import events
from playground.study.cache import Cache
from playground.study.state import File, State
from playground.study.study import Study
from playground.study.update import update
from tests.packets import unpacked

BASE = "x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n"
THOUSANDS = "x,y\n1000,0\n2000,0\n3000,1\n4000,0\n5000,1\n6000,1\n"
GRADED = "hours,group,score,grade\n" + "".join(
    f"{i * 7 % 11}.5,{'abc'[i % 3]},{i * 37 % 100},{'xyz'[i * i % 7 % 3]}\n" for i in range(40)
)
NAMED = "name;Größe;passed\n" + "".join(
    f"Ann {i};{i * 3 % 7},5;{'yes' if i % 3 else 'no'}\n" for i in range(12)
)
FILES = {
    "base.csv": BASE.encode(),
    "graded.csv": GRADED.encode(),
    "named.csv": NAMED.encode(),
    "stray.csv": b"x,y\n" + b"1,Fail\n2,Pass\n3,Fail\n4,Pass\n" * 3 + b"5,absent\n",
    "coded.csv": (BASE + "999,0\n").encode(),
    "counts.csv": b"hours,result,count\n1,Pass,2\n1,Fail,18\n2,Pass,10\n2,Fail,10\n3,Pass,18\n3,Fail,2\n",
    "picture.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
}
UNTIDY = "Student ID,Full name,Hours,Track,Room,Passed\n" + "".join(
    f"{880_000 + 7 * i},Person {chr(65 + i % 26)}{chr(97 + i // 26)},{'' if i in (4, 17) else i * 7 % 19 / 2}"
    f",{('Biology', 'Économie', '<b>Maths</b>')[i % 3]},{('Attic', 'Cellar')[i // 3 % 2]},"
    f"{'Yes' if i * 7 % 19 + i * 5 % 11 > 13 else 'no'}\n"
    for i in range(40)
)
SLOW = {"epochs": (1, 60), "students": (10, 300), "first_row": (1, 300)}  # larger is slower, not different


def two_sheets():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, text in {"small": BASE, "large": THOUSANDS}.items():
            pd.read_csv(io.StringIO(text)).to_excel(writer, sheet_name=name, index=False)
    return book.getvalue()


def offered(study):
    """All that the page shows: its view's items, and those below the scene on Data and Results."""
    shown = view(study.state, study.cache)
    items = [*shown.controls, *shown.remarks, *shown.basis]
    if study.state.address == "data":
        items += [
            file_controls.model_choices(study),
            *columns_section(study),
            file_controls.layout_section(study),
        ]
        items += sections.undo_buttons(study)
    if study.state.page == "results" and shown.usable:
        items += file_controls.new_rows_choices(study)
    return list(flattened(items))


def random_value(control, dice):
    options, name = list(control.options), control.event.name
    match control.kind:
        case "switch":
            return not control.event.value
        case "pick" | "ladder":
            return dice.choice(options)
        case "picks" if name == "terms":  # most of them at once would nearly always be refused
            return tuple(dice.sample(options, min(len(options), dice.randint(0, 2))))
        case "picks":
            return tuple(option for option in options if dice.random() < 0.7)
        case "text" | "prose":
            return dice.choice(["50", "30; 60", "", "40,70", "3"])
    low, high = SLOW.get(name, control.bounds)
    value = min(max((control.event.value or 0) + dice.randint(-4, 4) * control.step, low), high)
    return float(f"{value:.9g}") if isinstance(control.step, float) else int(value)


class Walker:
    def __init__(self, link="/"):
        self.state, self.cache = State(), Cache()
        self.open(link)

    @property
    def study(self):
        return Study(self.state, self.cache)

    @property
    def dataset(self):
        return self.study.dataset

    @property
    def settings(self):
        return self.state.settings

    @property
    def items(self):
        return [*offered(self.study), *flattened(view(self.state, self.cache).body)]

    @property
    def remarks(self):
        return " ".join(item.text for item in self.items if isinstance(item, Remark))

    @property
    def scene(self):
        """As the player gets it, less its arrays."""
        return unpacked(view(self.state, self.cache).scene().content)[0]

    def do(self, event):
        self.state, messages = update(self.state, event, self.cache)
        self.said = " ".join(message.text for message in messages)
        self.study.drop_stale_results()
        return self

    def open(self, link):
        page, _, query = link.removeprefix("/").partition("?")
        return self.go(page or "sigmoid").do(events.Follow(dict(parse_qsl(query))))

    def go(self, page):
        return self.do(events.Open(page))

    def item(self, label):
        return next(item for item in self.items if getattr(item, "label", "").startswith(label))

    def set(self, label, value):
        control = next(item for item in self.items if isinstance(item, Control) and item.label == label)
        return self.do(replace(control.event, value=value))

    def press(self, label):
        button = self.item(label)
        assert isinstance(button, Button)
        return self.do(button.event)

    def bring(self, name, content=None, **more):
        return self.do(events.Bring(File.of(name, FILES[name] if content is None else content), **more))

    def add_scene(self, **texts):
        self.press("Add to my course")
        for name, text in texts.items():
            self.do(events.Write(name, text, self.state.writing))
        return self.press("Done")

    def download(self, what):
        return download(self.study, what)[1]

    def gesture(self, kind, *at, **more):
        """The event, to be done now or later."""
        return kind(self.state.source, tuple(self.dataset.feature_names), (*at, 0.0, 0.0)[:2], **more)

    def add(self, label, *at):
        return self.do(self.gesture(events.AddRow, *at, label=label))

    def edit(self, **changes):
        state = self.state
        return self.do(
            events.EditTable((state.upload_in_hand or state).source, len(state.edits_in_hand), **changes)
        )
