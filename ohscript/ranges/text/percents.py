"""Percents as they are written: `15%`, `5%-10%6h`."""

import re
from decimal import Decimal

from lark import Token

from ohscript.ranges.games import RangeGame
from ohscript.ranges.text.syntax import RangeSource
from ohscript.ranges.tree import Percent

SUFFIXES = ("6h", "3h", "vr", "es")
BARE_ORDERINGS = {"balanced": "full", "equity": "vr"}

_NUMBER = r"([0-9]*\.[0-9]+|[0-9]+)"
_PERCENT = re.compile(f"(?:{_NUMBER}%-)?{_NUMBER}%([a-z0-9]*)")


def read_percent(token: Token, source: RangeSource, game: RangeGame, ranking: str) -> Percent:
    if not game.has_flop:
        message = f"there are no percents for {game.title}, only for hold'em and Omaha"
        raise source.error("unsupported", message, token)
    text = "".join(token.lower().split())
    found = _PERCENT.fullmatch(text)
    if not found:
        bounds = re.findall(f"(?:^|-){_NUMBER}", text)
        fixed = "-".join(f"{bound}%" for bound in bounds)
        fixed += next((suffix for suffix in SUFFIXES if suffix in text), "")
        message = "each bound needs its own `%`, and a suffix goes after the last one"
        raise source.error("bad-percent", message, token, fixed)
    first, last, suffix = found.groups()
    written = [bound for bound in (first, last) if bound]
    bounds = [Decimal(bound) for bound in written]

    def spelled(suffix: str) -> str:
        fit = sorted(round(min(bound, Decimal(100)), 2) for bound in bounds)
        return "-".join(f"{float(bound):g}%" for bound in fit) + suffix

    if any(len(bound.partition(".")[2]) > 2 for bound in written):
        message = "a percent has at most two decimals"
        raise source.error("bad-percent", message, token, spelled(suffix))
    if max(bounds) > 100:
        raise source.error("bad-percent", "a percent is from 0% to 100%", token, spelled(suffix))
    if bounds[0] > bounds[-1]:
        raise source.error("bad-percent", "the smaller bound comes first", token, spelled(suffix))
    if suffix and suffix not in SUFFIXES:
        macro = f"${suffix}" if suffix in ("s", "o", "ds", "ss", "np", "op", "tp", "nt") else ""
        message = f"`{suffix}` is not an ordering; the suffixes are {', '.join(SUFFIXES)}"
        raise source.error("bad-percent", message, token, spelled(macro))
    if suffix == "es" and game.family != "holdem":
        message = "only hold'em has the equity-squared ordering"
        raise source.error("unsupported", message, token, spelled("vr"))
    # A whole number names a band of hands, and `16%-50%` includes the sixteenth.
    low = 0 if not first else int(bounds[0] * 100) - (0 if "." in first else 100)
    return Percent(max(0, low), int(bounds[-1] * 100), suffix or BARE_ORDERINGS[ranking])
