"""TOML as PHH writers write it, read many times faster than by `tomllib`.

Lines of `key = value`, where a value is a plain number, truth value, quoted text or a list of
those, differ from JSON only in their punctuation. Any other text is left to `tomllib`.
"""

import json
import re
import tomllib
from datetime import time
from decimal import Decimal
from typing import Any

_TEXT = r"""[^'"\\=\x00-\x1f\x7f]*+"""
_PLAIN = rf"""(?:'{_TEXT}'|"{_TEXT}"|-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?|true|false)"""
_LINE = rf"\w++ = (?:{_PLAIN}|\[(?:{_PLAIN}(?:, {_PLAIN})*+)?\])"
_CLOCK = re.compile(r"\ntime = ((?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9])(?=\n)")
_FLAT = re.compile(rf"\n*+(?:\[(\w++)\]\n)?({_LINE}(?:\n{_LINE})*+)\n*+", re.ASCII)
_decode = json.JSONDecoder(parse_float=Decimal).decode


def read_toml(text: str) -> dict[str, Any]:
    """As `tomllib.loads`, with fractions as `Decimal`."""
    clock = _CLOCK.search(text)  # JSON has no time of day, so a number stands in for it
    plain = f"{text[: clock.start(1)]}0{text[clock.end() :]}" if clock else text
    if flat := _FLAT.fullmatch(plain):
        table, lines = flat.groups()
        members = lines.replace("'", '"').replace(" = ", '":').replace("\n", ',"')
        fields: dict[str, Any] = _decode(f'{{"{members}}}')
        # JSON allows a key twice, and TOML does not.
        if len(fields) == lines.count("\n") + 1:
            if clock:
                fields["time"] = time.fromisoformat(clock[1])
            return {table: fields} if table else fields
    return tomllib.loads(text, parse_float=Decimal)
