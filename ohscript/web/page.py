"""One HTML file that holds its own scripts, styles and data, and can load nothing else."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable
from pathlib import Path

FOLDER = Path(__file__).parent

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{style}</style>
<script type="importmap" nonce="{nonce}">{imports}</script>
</head>
<body>
<noscript><p>This page needs JavaScript.</p><pre>{fallback}</pre></noscript>
<script type="application/json" id="data">{data}</script>
<script type="module" nonce="{nonce}">
import {{ main }} from "web/{module}";
main(JSON.parse(document.getElementById("data").textContent));
</script>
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
    text = json.dumps(data, default=float, separators=(",", ":"), allow_nan=False)
    # Only a script with the nonce runs, and those that it imports. The nonce is a hash of all the
    # user's text, so that text cannot hold it, and the same report gives the same file.
    nonce = _hash(json.dumps([title, fallback, text]))
    return _PAGE.format(
        policy=f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'sha256-{_hash(style)}'",
        title=html.escape(title),
        style=style,
        nonce=nonce,
        imports=json.dumps({"imports": _modules()}),
        fallback=html.escape(fallback),
        data=text.replace("<", "\\u003c").replace(">", "\\u003e"),
        module=module,
    ).encode(errors="replace")


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _modules() -> dict[str, str]:
    """Each script of this folder as a `data:` address, by the name that imports it."""
    addresses = {}
    for file in sorted(FOLDER.glob("*.js")):
        # A `data:` address has no folder for "./" to start from.
        source = _read(file.name).replace(' from "./', ' from "web/')
        encoded = base64.b64encode(source.encode()).decode()
        addresses[f"web/{file.name}"] = f"data:text/javascript;base64,{encoded}"
    return addresses


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
