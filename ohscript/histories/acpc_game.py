"""An ACPC dealer's `.game` file. A line that is misread would have a whole match misread."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ohscript.errors import FileError, StateError, did_you_mean
from ohscript.files import MEGABYTE, StrPath, read_text
from ohscript.game.table import MAX_CHAIRS
from ohscript.histories.money import ONE, Amount

_KEYS = (
    *("numPlayers", "numRounds", "numSuits", "numRanks", "numHoleCards", "numBoardCards"),
    *("stack", "blind", "raiseSize", "maxRaises", "firstPlayer"),
)
_NEEDED = {
    "limit": ("numPlayers", "blind", "raiseSize", "maxRaises"),
    "nolimit": ("numPlayers", "blind", "stack"),
}
_SETTING = re.compile(r"([A-Za-z]+)[\s=]*(.*)")
_NUMBERS = re.compile(r"[0-9]{1,12}(?:\s+[0-9]{1,12})*")

_PLURIBUS_PLAYERS = 6

_Settings = dict[str, list[int]]


class AcpcGame(NamedTuple):
    limit: str
    blinds: tuple[Amount, ...]  # by position
    stacks: tuple[Amount, ...]  # empty in a fixed-limit game that states none
    bets: tuple[Amount, ...]  # fixed limit's, by street
    raise_caps: tuple[int, int] = (3, 4)
    no_limit_caps: tuple[int, ...] = ()  # by street; a street that is left out has no cap

    def allows_raise(self, street: int, raises_so_far: int) -> bool:
        """In no-limit. `street` counts from 0."""
        return street >= len(self.no_limit_caps) or raises_so_far < self.no_limit_caps[street]


@lru_cache(maxsize=16)
def read_game(definition: str, players: int) -> AcpcGame:
    """`definition` is from `read_definition`, or only `limit` or `nolimit`.

    What it leaves out is as in the competition, or for six players as Pluribus.
    """
    limit, *lines = definition.split("\n")
    settings = dict(_setting(line, "the game") for line in lines)
    if (stated := settings.get("numPlayers", [players])[0]) != players:
        raise StateError(f"it has {players} players, not {stated}")

    def amounts(key: str, usual: Sequence[int], count: int) -> tuple[Amount, ...]:
        return tuple(number * ONE for number in [*settings.get(key, usual), *[0] * count][:count])

    blinds = (5, 10) if limit == "limit" else (50, 100)
    posts = amounts("blind", blinds[::-1] if players == 2 else blinds, players)
    if limit == "limit":
        caps = settings.get("maxRaises", (3, 4))
        stacks = amounts("stack", (), players) if "stack" in settings else ()
        bets = amounts("raiseSize", (10, 10, 20, 20), 4)
        return AcpcGame("fl", posts, stacks, bets, (caps[0], caps[-1]))
    stack = 10_000 if players == _PLURIBUS_PLAYERS else 20_000
    stacks = amounts("stack", (stack,) * players, players)
    return AcpcGame("nl", posts, stacks, (), no_limit_caps=tuple(settings.get("maxRaises", ())))


def read_definition(path: StrPath) -> str:
    """The file in the plain spelling that `read_game` takes. Refuses all but hold'em and Omaha."""
    file, limit = os.fspath(path), ""
    settings: _Settings = {}
    places: dict[str, str] = {}
    for number, line in enumerate(read_text(path, MEGABYTE).split("\n"), 1):
        text = " ".join(line.partition("#")[0].split())
        if text.lower() == "end gamedef":
            break
        if text.lower() in _NEEDED:
            limit = text.lower()
        elif text.lower() not in ("", "gamedef"):
            key, numbers = _setting(text, f"{file}:{number}")
            settings[key], places[key] = numbers, f"{file}:{number}"
    if not limit:
        raise FileError(f"{file}: the game says neither `limit` nor `nolimit`")
    for key in _NEEDED[limit]:
        if key not in settings:
            raise FileError(f"{file}: the game has no line `{key} = ...`")
    for key, numbers in settings.items():
        if wanted := _wanted_instead(key, settings, limit):
            raise FileError(f"{places[key]}: formulas need {wanted}, not `{_line(key, numbers)}`")
    # A dealer needs `numRounds`, so a file without it only lists changes to the usual game.
    if "numRounds" in settings and "firstPlayer" not in settings:
        usual = _line("firstPlayer", _usual_order(settings["numPlayers"][0]))
        raise FileError(
            f"{file}: with no `firstPlayer` line the dealer starts every round at the second "
            f"seat; formulas need `{usual}`, in the dealer's file too"
        )
    if limit == "limit" and "stack" in settings and min(settings["stack"]) < _most_spent(settings):
        raise FileError(
            f"{places['stack']}: in a limit game formulas need no `stack` line, or stacks that "
            f"last a capped hand: {_most_spent(settings)} or more"
        )
    return "\n".join((limit, *map(_line, settings, settings.values())))


def _setting(text: str, place: str) -> tuple[str, list[int]]:
    found = _SETTING.fullmatch(text)
    key = next((key for key in _KEYS if found and key.lower() == found[1].lower()), None)
    if not found or not key:
        hint = did_you_mean(found[1][:60], (*_KEYS, *_NEEDED)) if found else ""
        raise FileError(f"{place}: `{text[:60]}` is not a line of an ACPC game{hint}")
    if not _NUMBERS.fullmatch(found[2]):
        raise FileError(
            f"{place}: `{key}` takes whole numbers with spaces between, not `{found[2][:60]}`"
        )
    return key, [*map(int, found[2].split())]


def _usual_order(players: int) -> list[int]:
    return [2 if players == 2 else 3, 1, 1, 1]


def _most_spent(settings: _Settings) -> int:
    """What a limit hand costs a player when every street is capped."""
    streets = zip(settings["raiseSize"], settings["maxRaises"], strict=True)
    return max(settings["blind"]) + sum(size * raises for size, raises in streets)


def _wanted_instead(key: str, settings: _Settings, limit: str) -> str:
    """Nothing if formulas can play with this setting."""
    numbers, players, big_blind = settings[key], settings["numPlayers"][0], max(settings["blind"])
    fixed = {
        "numRounds": [4],
        "numSuits": [4],
        "numRanks": [13],
        "numBoardCards": [0, 3, 1, 1],
        "firstPlayer": _usual_order(players),
        "raiseSize": [big_blind, big_blind, numbers[-1], numbers[-1]],
        "maxRaises": [numbers[0], *[numbers[-1]] * 3],
    }
    if limit == "nolimit" and key in ("raiseSize", "maxRaises"):
        return ""  # the dealer ignores the first, and any caps can be played
    if key in fixed:
        return "" if numbers == fixed[key] else f"`{_line(key, fixed[key])}`"
    holds, wanted = {
        "numPlayers": (2 <= players <= MAX_CHAIRS, f"2 to {MAX_CHAIRS} players"),
        "numHoleCards": (numbers in ([2], [4]), "2 or 4 hole cards"),
        "stack": (len(numbers) == players and all(numbers), "a stack for each player"),
        "blind": (
            big_blind == numbers[0 if players == 2 else min(1, len(numbers) - 1)] > 0
            and not any(numbers[2:]),
            "the big blind first" if players == 2 else "a small blind, a big blind and no other",
        ),
    }[key]
    return "" if holds else wanted


def _line(key: str, numbers: list[int]) -> str:
    return f"{key} = {' '.join(map(str, numbers))}"
