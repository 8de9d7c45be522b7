import re

import pytest

from playground.player import assets


@pytest.mark.parametrize("entry", ["in-streamlit.js", "tab-in-streamlit.js", "stand-alone.js"])
def test_joined_modules_share_no_top_level_name(entry):
    """Each module is sound alone, so no linter sees a clash, and it leaves the page blank."""
    declared = r"^(?:export )?(?:async )?(?:const|let|function|class) (\w+)"
    names = re.findall(declared, assets.script(entry), re.MULTILINE)
    assert names
    assert [name for name in names if names.count(name) > 1] == []
