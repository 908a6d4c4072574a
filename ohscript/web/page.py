"""One HTML file that holds its own scripts, styles and data, and can load nothing else."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Iterable
from pathlib import Path

FOLDER = Path(__file__).parent

# The only forms that a module may use.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:function|const|class) (\w+))", re.MULTILINE)

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<noscript><p>This page needs JavaScript.</p><pre>{fallback}</pre></noscript>
<script type="application/json" id="data">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def build_page(
    title: str, module: str, styles: Iterable[str], data: object, fallback: str = ""
) -> bytes:
    """A page that calls `main(data)` of `module`. Without scripts it shows `fallback`.

    `module` and `styles` name files of this folder. Amounts in `data` may be `Decimal`.
    """
    style = "".join(map(_read, styles))
    parts: dict[str, str] = {}
    _gather(module, parts)
    start = f'modules["{module}"].main(JSON.parse(document.getElementById("data").textContent));'
    script = "\n".join(("const modules = {};", *parts.values(), start))
    text = json.dumps(data, default=float, separators=(",", ":"), allow_nan=False)
    return _PAGE.format(
        policy=f"default-src 'none'; script-src '{_hash(script)}'; style-src '{_hash(style)}'",
        title=html.escape(title),
        style=style,
        fallback=html.escape(fallback),
        data=text.replace("<", "\\u003c").replace(">", "\\u003e"),
        script=script,
    ).encode(errors="replace")


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _gather(module: str, parts: dict[str, str]) -> None:
    """Adds the module after those that it imports, each in a scope of its own."""
    if module not in parts:
        text = _read(module)
        for _, needed in _IMPORT.findall(text):
            _gather(needed, parts)
        names = ", ".join(name for _, name in _EXPORT.findall(text))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', text))
        parts[module] = f'modules["{module}"] = (() => {{\n{body}return {{ {names} }};\n}})();'


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
