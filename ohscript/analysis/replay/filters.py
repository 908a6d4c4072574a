"""Which hands and turns a replay counts. An empty filter matches all."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from ohscript.analysis.replay.games import GameKind
from ohscript.errors import Error, did_you_mean
from ohscript.game.betting import Betting
from ohscript.game.hand import Hand
from ohscript.game.moves import STREET_NAMES
from ohscript.game.positions import position_spellings
from ohscript.game.table import GAME_NAMES, MAX_CHAIRS, NO_CHAIR, Limit, Variant
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Firing

T = TypeVar("T")
# One value, several, or text with commas between them.
Values = object

_GAMES = {name: variant for variant in Variant for name in (variant.value, GAME_NAMES[variant])}
_AMOUNT = r"[$€£]?(\d*\.?\d+)"


class Filters(NamedTuple):
    hands: Collection[str] = ()  # ids, or places as `short_place_of` writes them
    variants: Collection[Variant] = ()
    limits: Collection[Limit] = ()
    tournament: bool | None = None
    seats: Collection[int] = ()
    stakes: Collection[tuple[Decimal | None, Decimal]] = ()  # the small blind if given; the big
    since: date | None = None
    until: date | None = None
    positions: Collection[str] = ()  # in capitals, in any spelling that spot text takes
    # These pick turns within a hand, and so leave the player's winnings whole.
    streets: Collection[str] = ()
    action_indexes: Collection[int] = ()
    rules: frozenset[Firing] = frozenset()

    def admits(self, hand: Hand, game: GameKind) -> bool:
        if self.stakes:
            table = hand.table
            small, big = table.money(table.small_blind), table.money(table.big_blind)
            if (small, big) not in self.stakes and (None, big) not in self.stakes:
                return False
        if self.since or self.until:
            time = hand.host.time
            if not time or not (self.since or date.min) <= time.date() <= (self.until or date.max):
                return False
        return (
            (not self.variants or game.variant in self.variants)
            and (not self.limits or game.limit in self.limits)
            and (not self.seats or game.seats in self.seats)
            and self.tournament in (None, game.tournament)
        )

    def chairs(self, betting: Betting) -> Sequence[int]:
        order = betting.order
        if not self.positions:
            return order
        small_blind = betting.small_blind_chair != NO_CHAIR
        spellings = position_spellings(len(order), small_blind=small_blind)
        return [order[spellings[name]] for name in self.positions if name in spellings]


def read_filters(
    program: Program,
    *,
    hand: Values = (),
    game: Values = (),
    limit: Values = (),
    tournament: bool | None = None,
    seats: Values = (),
    stakes: Values = (),
    since: date | str | None = None,
    until: date | str | None = None,
    position: Values = (),
    street: Values = (),
    turn: Values = (),
    rule: Values = (),
) -> Filters:
    """From the values of the command's options of the same names."""
    limits = {kind.value: kind for kind in Limit}
    sizes = {f"{n}{end}": n for n in range(2, MAX_CHAIRS + 1) for end in ("", "max", "-max")}
    places = {name: name for name in position_spellings(MAX_CHAIRS)}
    streets = {name: name for name in STREET_NAMES.values()}
    first, last = _day(since), _day(until)
    if first and last and first > last:
        raise Error(f"no day is both since {first} and until {last}")
    return Filters(
        hands=frozenset(word.removeprefix("#") for word in words_of(hand)),
        variants=_among(game, _GAMES, "holdem, omaha or omaha_hilo"),
        limits=_among(limit, limits, "nl, pl or fl"),
        tournament=tournament,
        seats=_among(seats, sizes, f"a number of seats from 2 to {MAX_CHAIRS}"),
        stakes=frozenset(map(_stakes, words_of(stakes))),
        since=first,
        until=last,
        positions=_among(position, places, "a position such as UTG, CO, BTN or BB", str.upper),
        streets=_among(street, streets, "preflop, flop, turn or river"),
        action_indexes=frozenset(map(_action_index, words_of(turn))),
        rules=frozenset(found for place in words_of(rule) for found in _rules_at(program, place)),
    )


def words_of(values: Values) -> Iterator[str]:
    several = isinstance(values, Iterable) and not isinstance(values, str)
    for value in values if several else (values,):  # type: ignore[attr-defined]
        yield from filter(None, map(str.strip, str(value).split(",")))


def _among(
    values: Values, choices: Mapping[str, T], what: str, spell: Callable[[str], str] = str.lower
) -> frozenset[T]:
    words = list(map(spell, words_of(values)))
    for word in words:
        if word not in choices:
            raise Error(f"`{word}` is not {what}{did_you_mean(word, choices)}")
    return frozenset(choices[word] for word in words)


def _stakes(word: str) -> tuple[Decimal | None, Decimal]:
    found = re.fullmatch(rf"(?:{_AMOUNT} ?/ ?)?{_AMOUNT}", word)
    if not found or not Decimal(found[2]):
        raise Error(f"`{word}` is not stakes such as 0.25/0.50, or a big blind such as 0.50")
    return Decimal(found[1]) if found[1] else None, Decimal(found[2])


def _day(value: date | str | None) -> date | None:
    if value is None:
        return None
    if found := re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?: 00:00:00)?$", str(value).strip()):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    raise Error(f"`{value}` is not a day with its year first, such as 2024-03-09")


def _action_index(word: str) -> int:
    if not re.fullmatch(r"\d{1,9}", word):
        raise Error(f"`{word}` is not a turn's action index, such as 6")
    return int(word)


def _rules_at(program: Program, place: str) -> list[Firing]:
    """`place` is a line of the bot's own file, or FILE:LINE."""
    file, _, line = place.rpartition(":")
    if not re.fullmatch(r"\d{1,9}", line):
        raise Error(f"`{place}` is not a rule's line, such as 41 or library.ohf:41")
    name = PurePath(file or program.files[-1].file).name
    found, guards = list[Firing](), list[Firing]()
    for function, section in program.definitions.items():
        if section.kind == "function" and PurePath(section.file).name == name:
            for index, step in enumerate(program.steps(function)):
                if (
                    section.position(step.start)[0]
                    <= int(line)
                    <= section.position(step.end - 1)[0]
                ):
                    (guards if step.kind == "guard" else found).append((function, index))
    if not (found or guards):
        raise Error(f"{name} has no rule at line {line}: --coverage lists the rules")
    return found or guards
