"""Widgets that mirror the visit's settings. The visit holds the truth; a widget only shows it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from playground.scenes.settings import RANGES
from playground.ui.visit import Visit, current_visit


def mirror(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make a widget show a value and report a new one."""
    visit = current_visit()
    # A widget that is new on the page starts at its minimum unless it is told. One that is already
    # there is told only of a change, which would otherwise interrupt the user's typing.
    if key not in visit.widgets_before or st.session_state.get(key) != value:
        st.session_state[key] = value
    visit.widgets_now.add(key)
    return {"key": key, "on_change": visit.handler(key, lambda: on_change(st.session_state[key]))}


class Controls:
    """Each method draws the widget for one setting, within that setting's range."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.settings = visit.settings

    def bound(self, name: str) -> dict[str, Any]:
        return mirror(name, getattr(self.settings, name), lambda value: self.visit.choose(**{name: value}))

    def number(self, name: str, label: str, step: float = 1, **more: Any) -> None:
        shown = "%g" if isinstance(step, float) else "%d"
        low, high = RANGES[name]
        st.number_input(label, low, high, step=step, format=shown, **self.bound(name), **more)

    def slider(self, name: str, label: str, step: float = 1, **more: Any) -> None:
        low, high = RANGES[name]
        st.slider(label, low, high, step=step, **self.bound(name), **more)

    def switch(self, name: str, label: str, **more: Any) -> None:
        st.toggle(label, **self.bound(name), **more)

    def pick(self, name: str, label: str, options: Mapping[Any, str], value: object, **more: Any) -> None:
        # The browser sends back an option's label, so other labels need another widget.
        key = f"{name}-{hash(tuple(options.items()))}"
        choice = mirror(key, value, lambda new: self.visit.choose(**{name: new}))
        st.selectbox(label, list(options), format_func=distinct(options).__getitem__, **choice, **more)

    def entry(
        self,
        name: str,
        values: tuple[float, ...],
        index: int,
        label: str,
        step: float,
        then: Callable[[], None] | None = None,
    ) -> None:
        """One number of a setting that holds several."""

        def change(new: float) -> None:
            self.visit.choose(**{name: (*values[:index], float(new), *values[index + 1 :])})
            if then:
                then()

        low, high = RANGES[name]
        shown = mirror(f"{name}-{index}", min(max(values[index], low), high), change)
        st.number_input(label, low, high, step=step, format="%g", **shown)


def distinct(options: Mapping[Any, str]) -> dict[Any, str]:
    """Streamlit tells options apart by their labels, and shortened names can coincide."""
    labels = list(options.values())
    return {
        option: label if labels.count(label) == 1 else f"{label} #{position + 1}"
        for position, (option, label) in enumerate(options.items())
    }
