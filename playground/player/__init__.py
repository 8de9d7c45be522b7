"""What a scene is, how it travels to the browser, and the player that shows it there."""

from playground.player.encode import encode
from playground.player.live import Choice, Field, Moving, Text, Trail, joined, live, tinted
from playground.player.scene import (
    WORKINGS,
    Action,
    Figure,
    Heading,
    Lesson,
    Notice,
    Panel,
    Puppet,
    Scene,
    Shading,
    Share,
    Timeline,
    Trace,
)

__all__ = [
    "WORKINGS",
    "Action",
    "Choice",
    "Field",
    "Figure",
    "Heading",
    "Lesson",
    "Moving",
    "Notice",
    "Panel",
    "Puppet",
    "Scene",
    "Shading",
    "Share",
    "Text",
    "Timeline",
    "Trace",
    "Trail",
    "encode",
    "joined",
    "live",
    "tinted",
]
