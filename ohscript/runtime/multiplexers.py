"""Names that stand for other names: `balance_dealerchair`, and `f$$XXx` for hero's hand."""

import math
import re
from collections.abc import Callable, Collection, Iterator
from itertools import product

from ohscript.cards import hand_class
from ohscript.game.table import MAX_CHAIRS
from ohscript.runtime.resolved_name import ResolvedName, Scope
from ohscript.symbols.depends import HOLE

MAX_SUFFIXES = 4
# Four chairs make 10,000 names out of one. Names wider than a chair and a street share a limit.
FREE_WIDTH = 4 * MAX_CHAIRS
MAX_TOTAL_WIDTH = 100_000

_CHAIRS = (
    *("user", "headsup", "smallblind", "bigblind", "dealer", "button", "cutoff", "utg"),
    *("mp1", "mp2", "mp3", "ep1", "ep2", "ep3", "firstcaller", "lastcaller", "firstraiser"),
    *("lastraiser", "rais", "bigstack", "smallstack"),
)
# The values that each suffix can have.
SUFFIXES: dict[str, Collection[int]] = {
    **{f"{chair}chair": range(MAX_CHAIRS) for chair in _CHAIRS},
    **{name: (n,) for n, name in enumerate(("preflop", "flop", "turn", "river"), start=1)},
    **{name: (n,) for n, name in enumerate(("hearts", "diamonds", "clubs", "spades"))},
    "currentround": range(1, 5),
    "previousround": range(1, 4),
}

HAND_MULTIPLEXER = re.compile(r"f\$\$[Xx]{1,3}")
_HAND_FUNCTIONS = {1: r"f\$[2-9TJQKA]", 2: r"f\$[2-9TJQKA]{2}", 3: r"f\$[2-9TJQKA]{2}[so]"}


def splits(name: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each way to read a name as a stem and suffixes, the longest stem first."""
    suffixes: tuple[str, ...] = ()
    while len(suffixes) < MAX_SUFFIXES:
        name, _, suffix = name.rpartition("_")
        if not name or suffix not in SUFFIXES:
            return
        suffixes = (suffix, *suffixes)
        yield name, suffixes


def width(name: str) -> int:
    """The most names that `name` can become."""
    counts = (math.prod(len(SUFFIXES[each]) for each in suffixes) for _, suffixes in splits(name))
    return max(counts, default=1)


def suffix_multiplexer(name: str, exists: Callable[[str], bool]) -> ResolvedName | None:
    """None unless the name ends in suffixes, and at least one name that it can become exists."""
    for stem, suffixes in splits(name):
        targets: dict[tuple[float, ...], str] = {
            values: target
            for values in product(*(SUFFIXES[suffix] for suffix in suffixes))
            if exists(target := stem + "".join(map(str, values)))
        }
        if targets:
            return _by_suffixes(name, suffixes, targets)
    return None


def _read_as(frame: Scope, name: str, target: str | None) -> float:
    if target is None:
        return 0
    frame.targets[name] = target
    return frame[target]


def _by_suffixes(
    name: str, suffixes: tuple[str, ...], targets: dict[tuple[float, ...], str]
) -> ResolvedName:
    def read(frame: Scope) -> float:
        values: tuple[float, ...] = ()
        for suffix in suffixes:
            values += (float(frame[suffix]),)
        return _read_as(frame, name, targets.get(values))

    is_fixed = all(len(SUFFIXES[suffix]) == 1 for suffix in suffixes)
    alias = next(iter(targets.values())) if is_fixed else ""
    return ResolvedName("multiplexer", read, uses=(*suffixes, *targets.values()), alias=alias)


def hand_multiplexer(name: str, functions: Collection[str]) -> ResolvedName:
    length = len(name) - len("f$$")
    pattern = re.compile(_HAND_FUNCTIONS[length])
    targets = {function[2:]: function for function in functions if pattern.fullmatch(function)}

    def read(frame: Scope) -> float:
        if frame.omaha:
            frame.warn_holdem_only(name)
        if len(frame.hole) != 2:
            return 0
        return _read_as(frame, name, targets.get(hand_class(*frame.hole).ljust(3, "o")[:length]))

    return ResolvedName("multiplexer", read, uses=tuple(targets.values()), depends=HOLE)
