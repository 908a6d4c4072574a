"""Logs of the Annual Computer Poker Competition's dealer: a `STATE:` line for each hand."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ohscript.errors import HistoryError
from ohscript.game.moves import FOLD, Post
from ohscript.histories.acpc_game import AcpcGame, read_definition, read_game
from ohscript.histories.formats import Document, Sign, history_format, numbered_lines
from ohscript.histories.ledger import tally
from ohscript.histories.money import ONE, from_number
from ohscript.histories.patterns import pattern
from ohscript.histories.record import (
    CUT_OFF,
    MATCH,
    TO,
    BadHand,
    RawHand,
    Record,
    cards,
    told_apart,
)
from ohscript.histories.sources import Text

_ACTION = pattern(r"r\d{0,12}|.")


def split(text: Text) -> Iterator[RawHand]:
    """The context is the game's definition, or failing that only `limit` or `nolimit`."""
    game = ""
    waiting: list[RawHand] = []  # until a raise shows the limit
    for number, line in numbered_lines(text):
        line = line.strip()
        if named := re.match(r"# name/game/hands/seed \S+ (\S+)", line):
            game = _definition(text.file, named[1])
        elif line.startswith("STATE:"):
            waiting.append(RawHand("acpc", line, text.file, number))
            if not game and (bet := re.match(r"STATE:\d+:[cf/]*r(\d?)", line)):
                game = "nolimit" if bet[1] else "limit"
            if game or len(waiting) > 1000:
                yield from (raw._replace(context=game) for raw in waiting)
                waiting = []
    yield from waiting


def _definition(log: str, named: str) -> str:
    """Only a `.game` file beside the log is looked for, wherever the log says that it was."""
    name = re.split(r"[/\\:]", named)[-1]
    if name.endswith(".game") and os.path.isfile(log):  # noqa: PTH113
        path = Path(log).parent / name
        if os.path.isfile(path):  # noqa: PTH113
            return read_definition(path)
    return "nolimit" if "nolimit" in name else "limit" if "limit" in name else ""


@history_format(
    "ACPC dealer logs",
    Sign("STATE:", r"^ *STATE:\d+:"),
    Sign("# name/game/", "^# name/game/"),
    hero="None",
    notes="Uses the `.game` file that the log names, if it lies beside the log",
    document=Document(split),
)
def read(raw: RawHand, record: Record) -> None:
    parts = raw.text.split(":", 5)
    record.id = "".join(parts[1:2])
    if len(parts) < 6 or parts[4].count("|") > parts[5].count("|"):
        raise BadHand(CUT_OFF, "the line stops before the hand ends")
    _, _, betting, dealt, payoffs, players = parts
    (holes, *streets), names = dealt.split("/"), players.partition(" #")[0].split("|")
    if not 2 <= len(names) == payoffs.count("|") + 1 == holes.count("|") + 1 <= 10:
        raise HistoryError("it needs cards, a payoff and a name for each of 2 to 10 players")
    names = told_apart(names)
    game = read_game(raw.context, len(names))
    record.holes = dict(zip(names, map(cards, holes.split("|")), strict=True))
    size = max(map(len, record.holes.values()))
    record.variant = {2: "holdem", 4: "omaha"}.get(size, f"a game of {size} hole cards")
    record.limit, record.raise_caps, record.dealt = game.limit, game.raise_caps, names
    record.chairs = record.button = len(names)
    record.host["tournament"] = False
    for place, name in enumerate(names):
        record.seat(place + 1, name, game.stacks[place] if game.stacks else None)
    small, big = sorted(range(len(names)), key=game.blinds.__getitem__)[-2:]
    record.small_blind, record.big_blind = game.blinds[small], game.blinds[big]
    record.big_bet = game.bets[-1] if game.bets else 0
    record.events += [
        (Post.SMALL_BLIND, names[small], record.small_blind),
        (Post.BIG_BLIND, names[big], record.big_blind),
    ]
    _read_betting(record, game, names, betting.split("/"), streets, first=big + 1)
    spent = tally(record).spent
    for name, payoff in zip(names, payoffs.split("|"), strict=True):
        size = from_number(payoff.removeprefix("-"))
        record.won[name] = spent.get(name, 0) + (-size if payoff.startswith("-") else size)
    record.finished, record.rake, record.rounding = True, 0, ONE // 100


def _read_betting(
    record: Record,
    game: AcpcGame,
    names: list[str],
    rounds: list[str],
    streets: list[str],
    first: int,
) -> None:
    """The log names no actors, and a raise's number is the player's total for the whole hand."""
    if len(rounds) != len(streets) + 1 or len(rounds) > 4:
        raise HistoryError("its betting rounds and its board cards do not match")
    able, level = list(range(len(names))), record.big_blind
    for street, actions in enumerate(rounds):
        turn, floor = (0, level) if street else (first, 0)
        record.deal(cards(streets[street - 1]) if street else ())
        for action in _ACTION.findall(actions):
            if not able or action[0] not in "fckr":
                raise HistoryError(f"`{action}` cannot be played in `{actions[:40]}`")
            player = next((place for place in able if place >= turn), able[0])
            if action[0] == "r":
                if bool(game.bets) == bool(action[1:]):
                    raise HistoryError(f"`{action}` is not a raise of this game's limit")
                level = level + game.bets[street] if game.bets else int(action[1:]) * ONE
                record.events.append((TO, names[player], level - floor))
            else:
                record.events.append((FOLD if action == "f" else MATCH, names[player], 0))
            if action == "f" or (game.stacks and level >= game.stacks[player]):
                able.remove(player)
            turn = player + 1
