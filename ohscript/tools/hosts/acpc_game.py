"""An ACPC dealer's `.game` file. A line that is misread would have a whole match misplayed."""

import os
import re

from ohscript.errors import Error, did_you_mean
from ohscript.files import MEGABYTE, StrPath, read_text
from ohscript.game.table import MAX_CHAIRS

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

_Settings = dict[str, list[int]]


def read_definition(path: StrPath) -> str:
    """The file in the plain spelling that `read_game` takes. Refuses all but hold'em and Omaha."""
    file, limit = os.fspath(path), ""
    settings: _Settings = {}
    places: dict[str, str] = {}
    for number, line in enumerate(read_text(path, MEGABYTE).split("\n"), 1):
        text = " ".join(line.partition("#")[0].split())
        if text.lower() in _NEEDED:
            limit = text.lower()
        elif text.lower() not in ("", "gamedef", "end gamedef"):
            key, numbers = _setting(text, f"{file}:{number}")
            settings[key], places[key] = numbers, f"{file}:{number}"
    if not limit:
        raise Error(f"{file}: the game says neither `limit` nor `nolimit`")
    for key in _NEEDED[limit]:
        if key not in settings:
            raise Error(f"{file}: the game has no line `{key} = ...`")
    for key, numbers in settings.items():
        if wanted := _wanted_instead(key, settings):
            raise Error(f"{places[key]}: formulas need {wanted}, not `{_line(key, numbers)}`")
    return "\n".join((limit, *map(_line, settings, settings.values()))).lower()


def _setting(text: str, place: str) -> tuple[str, list[int]]:
    found = _SETTING.fullmatch(text)
    key = next((key for key in _KEYS if found and key.lower() == found[1].lower()), None)
    if not found or not key:
        hint = did_you_mean(found[1][:60], (*_KEYS, *_NEEDED)) if found else ""
        raise Error(f"{place}: `{text[:60]}` is not a line of an ACPC game{hint}")
    if not _NUMBERS.fullmatch(found[2]):
        raise Error(
            f"{place}: `{key}` takes whole numbers with spaces between, not `{found[2][:60]}`"
        )
    return key, [*map(int, found[2].split())]


def _wanted_instead(key: str, settings: _Settings) -> str:
    """Nothing if formulas can play with this setting."""
    numbers, players, big_blind = settings[key], settings["numPlayers"][0], max(settings["blind"])
    fixed = {
        "numRounds": [4],
        "numSuits": [4],
        "numRanks": [13],
        "numBoardCards": [0, 3, 1, 1],
        "firstPlayer": [2 if players == 2 else 3, 1, 1, 1],
        "raiseSize": [big_blind, big_blind, numbers[-1], numbers[-1]],
        "maxRaises": [numbers[0], *[numbers[-1]] * 3],
    }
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
