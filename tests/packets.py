"""Reading what `playground.player.encode.packet` writes."""

import json


def unpacked(content):
    """A packet's header and its body."""
    end = 4 + int.from_bytes(content[:4], "little")
    return json.loads(content[4:end]), content[end:]
