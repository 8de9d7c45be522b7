"""What a scene is, how it travels to the browser, and the player that shows it there."""

from playground.player.encode import encode
from playground.player.live import Choice, Moving, Text, Trail, joined, live
from playground.player.scene import Action, Figure, Lesson, Notice, Panel, Scene, Timeline, Trace

__all__ = [
    "Action",
    "Choice",
    "Figure",
    "Lesson",
    "Moving",
    "Notice",
    "Panel",
    "Scene",
    "Text",
    "Timeline",
    "Trace",
    "Trail",
    "encode",
    "joined",
    "live",
]
