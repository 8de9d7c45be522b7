import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "playground"
LAYERS = ["ui", "static", "hosting", "dialogue", "export", "scenes", "study", "player", "data", "engine"]


def imports(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = path.relative_to(PACKAGE.parent).parts[: -node.level] if node.level else ()
                module = [*base, *filter(None, (node.module or "").split("."))]
                yield from ([*module, alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    found = list(imports(layer))
    assert {name[1] for name in found if name[0] == "playground"} <= set(LAYERS[LAYERS.index(layer) :])
    assert any(name[0] == "streamlit" for name in found) == (layer in ("ui", "hosting"))


def test_the_engine_needs_only_numpy():
    assert {name[0] for name in imports("engine")} - sys.stdlib_module_names == {"numpy", "playground"}


WITHOUT_THE_READER = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "pyarrow", "streamlit"]))  # importing these now fails
from playground.scenes.view import view
from playground.study.events import Follow
from playground.study.state import State
from playground.study.update import update
for page in ("sigmoid", "softmax", "threshold", "data", "perceptron"):
    print(len(view(update(State(page=page), Follow({"data": "iris", "epochs": "5"}))[0]).scene().content) > 0)
"""


def test_built_in_data_reaches_its_scenes_without_streamlit_or_the_file_reader():
    command = [sys.executable, "-c", WITHOUT_THE_READER]
    done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True)
    assert done.stdout.split() == ["True"] * 5, done.stderr
