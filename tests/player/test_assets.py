import gzip
import re

import pytest

from playground.player import assets
from playground.player.flat_plotly import TRACES


@pytest.mark.parametrize("entry", ["in-streamlit.js", "tab-in-streamlit.js", "stand-alone.js"])
def test_joined_modules_share_no_top_level_name(entry):
    """Each module is sound alone, so no linter sees a clash, and it leaves the page blank."""
    declared = r"^(?:export )?(?:async )?(?:const|let|function|class) (\w+)"
    names = re.findall(declared, assets.script(entry), re.MULTILINE)
    assert names
    assert [name for name in names if names.count(name) > 1] == []


def test_the_flat_library_is_a_small_part_of_the_whole_with_its_notices():
    whole, flat = (gzip.decompress(assets.packed_plotly(flat)).decode() for flat in (False, True))
    assert len(flat) < len(whole) / 3
    assert {"scatter", *TRACES} <= set(re.findall(r'moduleType:"trace",name:"(\w+)"', flat))
    assert (flat[:500], flat[-1000:]) == (whole[:500], whole[-1000:])
