import streamlit as st

from playground.scenes.threshold import threshold_scene
from playground.ui import sidebar
from playground.ui.controls import Controls
from playground.ui.screen import Event, show_scene
from playground.ui.visit import Visit, current_visit
from playground.ui.work import task_of, workshop


def threshold_page(visit: Visit) -> None:
    settings, task = visit.settings, task_of(visit, sigmoid=True)
    if visit.cue != settings.threshold:
        visit.go_to(settings.threshold)
    with st.sidebar:
        sidebar.data_section(visit, sigmoid=True)
        Controls(visit).number("miss_cost", "Cost of a miss", 1.0)
        Controls(visit).number("alarm_cost", "Cost of a false alarm", 1.0)
        sidebar.predictor_section(visit)
        sidebar.training_section(visit, task)

    with workshop(visit) as shop:
        study = shop.study(task, settings.training)
        costs = settings.miss_cost, settings.alarm_cost
        # A threshold on the usual steps has its frame already, so stopping there needs no new scene.
        wanted = 0.5 if round(settings.threshold, 2) == settings.threshold else settings.threshold
        show_scene(
            visit,
            (task, settings.training, settings.use_last_epoch, costs, wanted),
            lambda: threshold_scene(task, *study.predictor(settings.use_last_epoch), costs, wanted),
            frame_key="",
            on_event=lambda event: follow_the_timeline(visit, event),
        )


def follow_the_timeline(visit: Visit, event: Event) -> None:
    if event["kind"] != "seek":  # the player is there already, and needs no new cue
        visit.cue = min(max(float(event["value"]), 0.0), 1.0)
    visit.choose(threshold=visit.cue)


threshold_page(current_visit())
