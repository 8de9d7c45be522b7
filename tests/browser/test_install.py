import os
import subprocess
import sys

import pytest

from tests import serving


@pytest.mark.slow
def test_the_installed_command_starts_the_same_app_with_the_same_theme(new_tab, tmp_path, monkeypatch):
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, serving.ROOT],
        check=True,
    )
    monkeypatch.setenv("PYTHONPATH", str(site))
    command = site / "bin" / ("logistic-playground" + ".exe" * (os.name == "nt"))
    with serving.serve([command], cwd=tmp_path) as installed:
        tabs = [new_tab(installed.address).open("/softmax"), new_tab().open("/softmax")]
        colours = [tab.player.evaluate("root => getComputedStyle(root).color") for tab in tabs]
        assert colours == ["rgb(28, 36, 48)"] * 2
        assert tabs[0].player.inner_text() == tabs[1].player.inner_text()
