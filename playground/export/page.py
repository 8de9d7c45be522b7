"""A scene as one HTML file that plays with no server and no network."""

import html
import json
from base64 import b64encode

from playground.player import assets
from playground.study.state import Place

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 8px 12px; }} {style}</style>
</head>
<body>
<main data-place="{place}"></main>
<script type="text/plain" id="scene">{scene}</script>
<script type="text/plain" id="plotly">{plotly}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def stand_alone_page(encoded_scene: bytes, title: str, place: Place) -> str:
    return _PAGE.format(
        title=html.escape(title),
        style=assets.style_sheet(),
        place=html.escape(json.dumps(vars(place))),
        scene=b64encode(encoded_scene).decode(),
        plotly=b64encode(assets.packed_plotly()).decode(),
        script=assets.script("stand-alone.js"),
    )
