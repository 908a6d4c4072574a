import ast
from graphlib import TopologicalSorter

from tests.support import ROOT


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "ohscript.runtime":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("ohscript.runtime."):
            yield node.module.split(".")[2]


def test_the_runtime_has_no_circle_of_imports_even_for_types():
    imports = {path.stem: set(imported(path)) for path in (ROOT / "ohscript/runtime").glob("*.py")}
    order = list(TopologicalSorter(imports).static_order())  # raises at a circle
    assert order.index("frame") < order.index("step") < order.index("session")
