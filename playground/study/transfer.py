"""States and events as JSON, for the way to the browser and back. Files' contents travel apart."""

from typing import Any

from cattrs.errors import BaseValidationError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.preconf.json import make_converter

from playground.study import events
from playground.study.events import Event
from playground.study.state import File, State

_converter = make_converter(omit_if_default=True)
_converter.register_unstructure_hook(
    File, make_dict_unstructure_fn(File, _converter, content=override(omit=True))
)
_converter.register_structure_hook(
    File, make_dict_structure_fn(File, _converter, content=override(omit=True))
)

# A file arrives through the host's own uploader, and never as a message.
KINDS = {
    name: kind
    for name, kind in vars(events).items()
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not events.Bring
}


def written_state(state: State) -> str:
    return _converter.dumps(state, separators=(",", ":"))


def read_state(text: str) -> State:
    """Raises a ValueError if the text is no state of this release."""
    try:
        return _converter.loads(text, State)
    except (BaseValidationError, TypeError) as error:
        raise ValueError("This is no state.") from error


def written_event(event: Event) -> dict[str, Any]:
    return {"kind": type(event).__name__, **_converter.unstructure(event)}


def read_event(fields: dict[str, Any]) -> Event:
    """Raises a ValueError if they are no event of this release."""
    try:
        return _converter.structure(fields, KINDS[fields["kind"]])
    except (BaseValidationError, KeyError) as error:
        raise ValueError("This is no event.") from error
