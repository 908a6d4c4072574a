"""Regular expressions for readers. Every reader is imported, but only the one in use compiles."""

import re
from functools import cache
from typing import cast

_CURRENCY = r"(?:[^\w\s()\[\]]{1,2}|[A-Z][A-Za-z]{0,2}\.?\$?|kr\.?)"
_SUM = rf"({_CURRENCY}? ?\d(?:[\d.,]| (?=\d{{3}}))*+[^\s()\[\]|+/\d]{{0,3}})"


class _CompiledOnUse:
    def __init__(self, text: str) -> None:
        self._text = text

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self._text), name)
        setattr(self, name, value)
        return value


@cache
def pattern(text: str) -> re.Pattern[str]:
    """The word SUM stands for a group with an amount, its currency sign before or after it."""
    return cast(re.Pattern[str], _CompiledOnUse(re.sub(r"SUM(?!MARY)", lambda _: _SUM, text)))
