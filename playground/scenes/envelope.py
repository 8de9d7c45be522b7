"""What the player is told beside a scene, for this visitor alone: see Envelope in web/types.js."""

from collections.abc import Sequence
from typing import Any

from playground.scenes.controls import Item, main_controls
from playground.scenes.course_page import place_in_course
from playground.scenes.view import Encoded, opening_place
from playground.study.history import undo_label
from playground.study.pages import TRAINING_PAGES
from playground.study.study import Study


def envelope(study: Study, scene: Encoded, controls: Sequence[Item] = ()) -> dict[str, Any]:
    state = study.state
    told = {
        "digest": scene.digest,
        "page": state.page,
        "address": state.address,
        "place": vars(opening_place(state, scene.timeline)),
        "controls": main_controls(controls),
        "undo": undo_label(state, only_edits=True),
        "course": place_in_course(study),
    }
    if state.page in (*TRAINING_PAGES, "results"):
        data = study.dataset
        told["picture"] = {
            "source": state.source,
            "features": data.feature_names,
            "classes": data.class_names,
        }
    return told
