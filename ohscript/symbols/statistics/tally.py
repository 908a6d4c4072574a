"""Counts by player, from which every statistic is a quotient."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from threading import RLock

from ohscript.errors import Error, did_you_mean
from ohscript.game.betting import Betting
from ohscript.game.game_type import game_type
from ohscript.game.hand import Hand
from ohscript.game.hand_set import HandSet
from ohscript.game.host import Host
from ohscript.game.moves import BOARD, Move, Post
from ohscript.game.table import NO_CHAIR, Table, Variant
from ohscript.symbols.statistics.counts import Counts
from ohscript.symbols.statistics.definitions import counters, definitions
from ohscript.symbols.statistics.postflop import postflop_events
from ohscript.symbols.statistics.preflop import NO, YES, Preflop, read_preflop

Game = tuple[bool, bool]  # tournament, Omaha

_LOCK = RLock()  # sessions in several threads may share their statistics


class Statistics:
    """Counts by player name. Sessions may share one, and then only one of them records."""

    def __init__(self) -> None:
        self.hands = 0
        self._games: dict[Game, dict[str, Counts]] = {}
        self._counted = HandSet()

    def fork(self, names: Collection[str] | None = None) -> "Statistics":
        """A copy, of all players or of some."""
        twin = Statistics()
        with _LOCK:
            twin.hands = self.hands
            if names is None:
                twin._counted = self._counted.copy()
            for game, players in self._games.items():
                kept = players if names is None else {n: players[n] for n in names if n in players}
                twin._games[game] = kept.copy()
        return twin

    def record(self, hand: Hand) -> None:
        """Count a finished hand. A history's hand counts once, however many seats saved it."""
        with _LOCK:
            if hand.identity is None or self._counted.add(hand.identity):
                self._count(hand, 1)

    def forget(self, hand: Hand) -> None:
        """If a history's hand has been counted, from any seat, take it out again."""
        with _LOCK:
            if hand.identity is None or not self._counted.remove(hand.identity):
                return
            self._count(hand, -1)
            players = self._games[game_of(hand.table, hand.host)]
            for name in hand.players:
                if players.get(name) == 0:  # unknown once more
                    del players[name]

    def without(self, hands: Iterable[Hand]) -> "Statistics":
        """A copy in which those hands have not been counted yet."""
        twin = self.fork()
        for hand in hands:
            twin.forget(hand)
        return twin

    def _count(self, hand: Hand, times: int) -> None:
        counts = with_showdown(betting_counts(hand.betting), hand.betting, hand.winnings)
        named = [(hand.table.name_at(chair), times * own) for chair, own in counts.items()]
        self.add(game_of(hand.table, hand.host), named, times)

    def add(self, game: Game, counts: Iterable[tuple[str, Counts]], hands: int = 1) -> None:
        with _LOCK:
            self.hands += hands
            players = self._games.setdefault(game, {})
            for name, more in counts:
                players[name] = players.get(name, 0) + more

    def merge(self, other: "Statistics") -> None:
        """Add the counts of hands that were recorded elsewhere."""
        with _LOCK:
            self.hands += other.hands
            self._counted.update(other._counted)
            for game, players in other._games.items():
                self.add(game, players.items(), hands=0)

    @property
    def players(self) -> list[str]:
        return sorted({name for players in self._games.values() for name in players})

    def value(self, statistic: str, *names: str) -> float | None:
        """A statistic such as `vpip` over all hands of those players; None without a sample."""
        if statistic not in definitions():
            raise Error(f"`{statistic}` is not a statistic{did_you_mean(statistic, definitions())}")
        counts = sum(players.get(name, 0) for players in self._games.values() for name in names)
        return definitions()[statistic].compute(counts) if counts else None

    def counts_at(self, table: Table, host: Host, chair: int) -> Counts | None:
        """What is known of the player in that chair, in games like this one."""
        players = self._games.get(game_of(table, host))
        if not players or chair >= len(table.seats) or not table.seats[chair]:
            return None
        return players.get(table.name_at(chair))


def game_of(table: Table, host: Host) -> Game:
    return game_type(host, len(table.seats)).tournament, table.variant is not Variant.HOLDEM


def betting_counts(betting: Betting) -> dict[int, Counts]:
    """By chair, all that a finished hand counts for, but for who won its showdown."""
    preflop, ones = read_preflop(betting), counters().ones
    counts = _preflop_counts(preflop).copy()
    if betting.board:
        for chair, situation, action in postflop_events(
            betting, preflop, _actions_by_street(betting)
        ):
            counts[chair] += ones.get((situation, action), 0)
    for chair in _at_showdown(betting):
        counts[chair] += ones["showdown", YES]
    return counts


def with_showdown(
    counts: dict[int, Counts], betting: Betting, winnings: Mapping[int, int]
) -> dict[int, Counts]:
    chairs = _at_showdown(betting) if winnings else []
    if chairs:
        counts, ones = counts.copy(), counters().ones
        for chair in chairs:
            counts[chair] += ones["won showdown", YES if winnings.get(chair) else NO]
    return counts


@lru_cache(maxsize=2048)
def _preflop_counts(preflop: Preflop) -> dict[int, Counts]:
    ones, counted = counters().ones, preflop.counted.items()
    return {chair: sum([ones.get(key, 0) for key in keys]) for chair, keys in counted}


def _actions_by_street(betting: Betting) -> list[list[Move]]:
    streets: list[list[Move]] = [[]]
    for move in betting.log:
        if move.kind is BOARD:
            streets.append([])
        elif type(move.kind) is not Post:
            streets[-1].append(move)
    return streets


def _at_showdown(betting: Betting) -> list[int]:
    if betting.board and betting.contested and betting.actor == NO_CHAIR:
        return [chair for chair in betting.order if betting.playing >> chair & 1]
    return []
