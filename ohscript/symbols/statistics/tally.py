"""Counts by player, from which every statistic is a quotient."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from ohscript.errors import Error, did_you_mean
from ohscript.game.betting import Betting
from ohscript.game.game_type import game_type
from ohscript.game.hand import Hand
from ohscript.game.host import Host
from ohscript.game.moves import BOARD, Move, Post
from ohscript.game.table import NO_CHAIR, Table, Variant
from ohscript.symbols.statistics.definitions import Counts, definitions
from ohscript.symbols.statistics.postflop import postflop_events
from ohscript.symbols.statistics.preflop import NO, YES, Event, read_preflop

Game = tuple[bool, bool]  # tournament, Omaha


class Statistics:
    """Counts by player name. Sessions may share one, and then only one of them records."""

    def __init__(self) -> None:
        self.hands = 0
        self._games: dict[Game, dict[str, Counts]] = {}

    def record(self, hand: Hand) -> None:
        """Count a finished hand."""
        self.hands += 1
        table, betting = hand.table, hand.betting
        players = self._games.setdefault(_game(table, hand.host), {})
        preflop = read_preflop(betting)
        by_chair = {}
        for chair, counted in preflop.counted.items():
            name = table.name_at(chair)
            if name not in players:
                players[name] = defaultdict(int)
            counts = by_chair[chair] = players[name]
            for key in counted:
                counts[key] += 1
        if betting.board:
            streets = _actions_by_street(betting)
            later = chain(postflop_events(betting, preflop, streets), _showdown(hand))
            for chair, situation, action in later:
                by_chair[chair][situation, action] += 1

    def merge(self, other: "Statistics") -> None:
        """Add the counts of hands that were recorded elsewhere."""
        self.hands += other.hands
        for game, players in other._games.items():
            for name, counts in players.items():
                add_counts(
                    self._games.setdefault(game, {}).setdefault(name, defaultdict(int)), counts
                )

    @property
    def players(self) -> list[str]:
        return sorted({name for players in self._games.values() for name in players})

    def value(self, statistic: str, *names: str) -> float | None:
        """A statistic such as `vpip` over all hands of those players; None without a sample."""
        if statistic not in definitions():
            raise Error(f"`{statistic}` is not a statistic{did_you_mean(statistic, definitions())}")
        counts: Counts = defaultdict(int)
        for players in self._games.values():
            for name in names:
                add_counts(counts, players.get(name, {}))
        return definitions()[statistic].compute(counts) if counts else None

    def counts_at(self, table: Table, host: Host, chair: int) -> Counts | None:
        """What is known of the player in that chair, in games like this one."""
        players = self._games.get(_game(table, host))
        if not players or chair >= len(table.seats) or not table.seats[chair]:
            return None
        return players.get(table.name_at(chair))


def add_counts(totals: Counts, counts: Counts) -> None:
    for key, count in counts.items():
        totals[key] += count


def _game(table: Table, host: Host) -> Game:
    return game_type(host, len(table.seats)).tournament, table.variant is not Variant.HOLDEM


def _actions_by_street(betting: Betting) -> list[list[Move]]:
    streets: list[list[Move]] = [[]]
    for move in betting.log:
        if move.kind is BOARD:
            streets.append([])
        elif type(move.kind) is not Post:
            streets[-1].append(move)
    return streets


def _showdown(hand: Hand) -> Iterator[Event]:
    betting = hand.betting
    if betting.contested and betting.actor == NO_CHAIR:
        winnings = hand.winnings
        for chair in betting.order:
            if betting.playing >> chair & 1:
                yield chair, "showdown", YES
                if winnings:
                    yield chair, "won showdown", YES if winnings.get(chair) else NO
