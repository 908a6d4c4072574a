"""Counts by player, from which every statistic is a quotient."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from threading import RLock

from ohscript.errors import Error, did_you_mean
from ohscript.game.betting import Betting
from ohscript.game.game_type import game_type
from ohscript.game.hand import Hand
from ohscript.game.hand_set import HandSet
from ohscript.game.host import Host
from ohscript.game.moves import BOARD, Move, Post
from ohscript.game.table import NO_CHAIR, Table, Variant
from ohscript.symbols.statistics.definitions import Counts, definitions
from ohscript.symbols.statistics.postflop import postflop_events
from ohscript.symbols.statistics.preflop import NO, YES, Event, read_preflop

Game = tuple[bool, bool]  # tournament, Omaha

_LOCK = RLock()  # sessions in several threads may share their statistics


class Statistics:
    """Counts by player name. Sessions may share one, and then only one of them records."""

    def __init__(self) -> None:
        self.hands = 0
        self._games: dict[Game, dict[str, Counts]] = {}
        self._own: set[tuple[Game, str]] = set()  # all other counts are shared with a fork
        self._counted = HandSet()

    def fork(self, names: Collection[str] | None = None) -> "Statistics":
        """A copy, of all players or of some. A player's counts are copied when they next change."""
        twin = Statistics()
        with _LOCK:
            twin.hands, self._own = self.hands, set()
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
            game = game_of(hand.table, hand.host)
            for name in hand.players:
                if not any(self._games[game][name].values()):  # unknown once more
                    del self._games[game][name]
                    self._own.remove((game, name))

    def without(self, hands: Iterable[Hand]) -> "Statistics":
        """A copy in which those hands have not been counted yet."""
        twin = self.fork()
        for hand in hands:
            twin.forget(hand)
        return twin

    def _count(self, hand: Hand, times: int) -> None:
        events = [*betting_events(hand.betting), *showdown_events(hand.betting, hand.winnings)]
        names = {chair: hand.table.name_at(chair) for chair in hand.betting.order}
        self.add(game_of(hand.table, hand.host), names, events, times)

    def add(
        self, game: Game, names: Mapping[int, str], events: Iterable[Event], times: int = 1
    ) -> None:
        """Count one hand's events. `names` is by chair."""
        with _LOCK:
            self.hands += times
            counts = {chair: self._writable(game, name) for chair, name in names.items()}
            for chair, situation, action in events:
                counts[chair][situation, action] += times

    def merge(self, other: "Statistics") -> None:
        """Add the counts of hands that were recorded elsewhere."""
        with _LOCK:
            self.hands += other.hands
            self._counted.update(other._counted)
            for game, players in other._games.items():
                for name, counts in players.items():
                    add_counts(self._writable(game, name), counts)

    def _writable(self, game: Game, name: str) -> Counts:
        if (game, name) not in self._own:
            self._own.add((game, name))
            players = self._games.setdefault(game, {})
            players[name] = defaultdict(int, players.get(name, ()))
        return self._games[game][name]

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
        players = self._games.get(game_of(table, host))
        if not players or chair >= len(table.seats) or not table.seats[chair]:
            return None
        return players.get(table.name_at(chair))


def add_counts(totals: Counts, counts: Counts) -> None:
    for key, count in counts.items():
        totals[key] += count


def game_of(table: Table, host: Host) -> Game:
    return game_type(host, len(table.seats)).tournament, table.variant is not Variant.HOLDEM


def betting_events(betting: Betting) -> list[Event]:
    """All that a finished hand counts for, but for its showdown."""
    preflop = read_preflop(betting)
    events = [(chair, *key) for chair, counted in preflop.counted.items() for key in counted]
    if betting.board:
        events += postflop_events(betting, preflop, _actions_by_street(betting))
    return events


def _actions_by_street(betting: Betting) -> list[list[Move]]:
    streets: list[list[Move]] = [[]]
    for move in betting.log:
        if move.kind is BOARD:
            streets.append([])
        elif type(move.kind) is not Post:
            streets[-1].append(move)
    return streets


def showdown_events(betting: Betting, winnings: Mapping[int, int]) -> Iterator[Event]:
    if betting.board and betting.contested and betting.actor == NO_CHAIR:
        for chair in betting.order:
            if betting.playing >> chair & 1:
                yield chair, "showdown", YES
                if winnings:
                    yield chair, "won showdown", YES if winnings.get(chair) else NO
