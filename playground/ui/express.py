"""A changed setting's scene, sent ahead of Streamlit's rerun. `web/express.js` is the other end.

It leaves the state as it is. The rerun that follows hears the same change, and has the last word.
"""

import json
from collections.abc import Iterable
from typing import Any
from weakref import WeakValueDictionary

from playground.hosting import routes
from playground.hosting.cache import TooSlow
from playground.player.encode import packet
from playground.scenes.envelope import envelope
from playground.scenes.view import view
from playground.study.state import State
from playground.study.study import Study
from playground.study.transfer import read_event
from playground.study.update import update
from playground.study.uploads import SMALL_FILE_BYTES
from playground.ui.session import Session

ROUTE = "express"

_sessions: WeakValueDictionary[str, Session] = WeakValueDictionary()  # by ticket


def line_for(session: Session) -> dict[str, str]:
    """Where the tab may ask, and the ticket that only it knows."""
    routes.answer_posts(ROUTE, scene_ahead)
    _sessions[session.ticket] = session
    return {"address": ROUTE, "ticket": session.ticket}


def scene_ahead(ticket: str, events: Iterable[dict[str, Any]]) -> bytes | None:
    """None leaves it to the rerun: the session is busy, the work is long, or there is more to say."""
    session = _sessions.get(ticket)
    if session is None or session.queue or _on_a_large_file(session.state):
        return None
    if not session.lock.acquire(blocking=False):
        return None
    try:
        with session.cache.in_a_hurry() as cache:
            state = session.state
            for fields in events:
                state, messages = update(state, read_event(fields), cache)
                if messages:
                    return None
            shown = view(state, cache)
            if shown.scene is None or state.address != session.state.address:
                return None
            scene = shown.scene()
            session.scene_digest = scene.digest
            return packet(json.dumps(envelope(Study(state, cache), scene)), scene.content)
    except TooSlow:
        return None
    finally:
        session.lock.release()


def _on_a_large_file(state: State) -> bool:
    return bool(state.upload_in_use and state.upload_in_use.file.size > SMALL_FILE_BYTES)
