"""Which widgets the browser has, and what each holds there.

A widget is never told a value. When the state needs it to show another, or other options, it is
replaced by one with a new key. So whatever a widget sends that is new comes from the visitor.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st


class Mirror:
    def __init__(self) -> None:
        self.keys: dict[str, str] = {}  # by stem
        self.held: dict[str, Any] = {}  # by key
        self.listeners: dict[str, Callable[[Any], None]] = {}
        self.seen: set[str] = set()  # the keys that this run has drawn

    def adopt(self, keys: Iterable[str]) -> None:
        """Widgets that an earlier session drew are taken to show the state."""
        self.keys = {key.rpartition("-")[0]: key for key in keys} | self.keys

    @property
    def has_strangers(self) -> bool:
        """Are there adopted widgets that have not been drawn yet?"""
        return any(key not in self.held for key in self.keys.values())

    def drop_strangers(self) -> None:
        """Before the state changes, since what they hold could then pass for an action."""
        self.keys = {stem: key for stem, key in self.keys.items() if key in self.held}

    def key_for(self, stem: str, value: object, listener: Callable[[Any], None]) -> str:
        key = self.keys.get(stem)
        if key is None or self.held.setdefault(key, value) != value:
            key = self.keys[stem] = f"{stem}-{secrets.token_hex(3)}"
            self.held[key] = value
        self.listeners[key] = listener
        self.seen.add(key)
        return key

    def check(self, key: str) -> None:
        """Tell the widget's listener if it holds something new."""
        value = st.session_state.get(key, self.held[key])
        value = tuple(value) if isinstance(value, list) else value
        if value != self.held[key]:
            self.held[key] = value
            self.listeners[key](value)

    def listen(self) -> None:
        """At the start of a run. Unlike callbacks, this misses nothing when a run is cut short."""
        self.seen = set()
        for key in self.listeners:
            self.check(key)

    def forget_unseen(self) -> None:
        """At the end of a run."""
        self.keys = {stem: key for stem, key in self.keys.items() if key in self.seen}
        self.held = {key: self.held[key] for key in self.seen}
        self.listeners = {key: listener for key, listener in self.listeners.items() if key in self.seen}


def stem_of(*shape: object) -> str:
    """The same in every process, so that a restarted server knows the browser's widgets."""
    return "w" + hashlib.blake2s(repr(shape).encode(), digest_size=6).hexdigest()
