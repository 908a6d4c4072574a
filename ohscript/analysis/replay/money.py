"""What the replayed players won, and what came of the hands where they left the formula.

Any process works out a hand's `HandResult`. One `Accounts` then adds them up in the order played,
so the sums and the graph are the same on any number of workers. Amounts are big blinds.
"""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple

from ohscript.analysis.estimate import Estimate
from ohscript.analysis.replay.games import BlindLevel, GameKind
from ohscript.game.hand import Hand
from ohscript.game.hand_set import HandSet
from ohscript.game.moves import Action
from ohscript.game.showdown import stakes
from ohscript.game.table import Limit, new_tuple
from ohscript.runtime.rules import Rule

MOST_POINTS = 500
MOST_NAMES = 4
_FIXED_LIMIT = Limit.FIXED_LIMIT
_FIXED_LIMIT_BLINDS = 24  # every street capped


class Won(NamedTuple):
    net: float
    ev_net: float  # all-ins count at their equity


class Dispute(NamedTuple):
    """A turn at which the player and the formula differ."""

    rule: Rule | None
    played: Action
    decided: Action | None
    # At the hand's first turn where only the formula folds: what the player had put in by then.
    put_in: float | None


class PlayerResult(NamedTuple):
    name: str
    position: str
    won: Won | None  # None if the history does not tell
    stack: float  # the most that the player could lose
    cards_known: bool | None  # None for a player who had no turn
    disputes: list[Dispute]


class HandResult(NamedTuple):
    game: GameKind
    stakes: BlindLevel | None  # None in a tournament
    identity: int | None  # of a hand that may come again from another seat
    players: list[PlayerResult]


def won_by(hand: Hand, chair: int) -> Won | None:
    betting, table = hand.betting, hand.betting.table
    # Most hands are settled in whole chips with no all-in, which is much quicker than `net`.
    is_in, won = betting.playing >> chair & 1, hand.winnings
    is_split_finer = hand.payout.winnings is not None
    if (not is_in and chair not in won) or (won and all(betting.balances) and not is_split_finer):
        net = (won.get(chair, 0) - stakes(betting)[chair]) / table.big_blind
        return new_tuple(Won, (net, net))
    name, big_blind = table.name_at(chair), table.money(table.big_blind)
    money = hand.net.get(name)
    if money is None:
        return None
    ev_net = hand.ev_net[name] if betting.contested and 0 in betting.balances else money
    return Won(float(money / big_blind), float(ev_net / big_blind))


def effective_stack(hand: Hand, chair: int) -> float:
    table = hand.betting.table
    stacks = [seat.stack if seat and seat.dealt else 0 for seat in table.seats]
    blinds = min(stacks.pop(chair), max(stacks)) / table.big_blind
    return min(blinds, _FIXED_LIMIT_BLINDS) if table.limit is _FIXED_LIMIT else blinds


class Sums:
    """Of hands' results. The players of one hand are one group, as their results are linked."""

    __slots__ = ("ev_net", "net")

    def __init__(self) -> None:
        self.net = self.ev_net = Estimate()

    def add(self, net: float, ev_net: float, players: int = 1) -> None:
        same = self.net is self.ev_net and net == ev_net
        self.net = self.net.plus(net, players)
        self.ev_net = self.net if same else self.ev_net.plus(ev_net, players)


class RuleAccount:
    def __init__(self) -> None:
        self.moves: Counter[tuple[Action, Action | None]] = Counter()  # played, decided
        self.hands = 0
        self.results = Sums()
        self.saved = Sums()  # by folding


class Graph:
    """Running totals. When it is full, it drops every second point and takes them half as often."""

    def __init__(self) -> None:
        self._points = [(0, 0.0, 0.0)]
        self._stride = 1

    def add(self, totals: Sums) -> None:
        if totals.net.groups % self._stride == 0:
            self._points.append((totals.net.groups, totals.net.s, totals.ev_net.s))
            if len(self._points) > MOST_POINTS:
                self._points, self._stride = self._points[::2], 2 * self._stride

    def points(self, totals: Sums) -> list[tuple[int, float, float]]:
        """Hands, net and all-in-adjusted net, ending on the totals."""
        last = totals.net.groups, totals.net.s, totals.ev_net.s
        points = self._points + [last] * (last[0] > self._points[-1][0])
        return [(hands, round(net, 2), round(ev_net, 2)) for hands, net, ev_net in points]


class GameAccount:
    def __init__(self) -> None:
        self.total, self.saved, self.graph = Sums(), Sums(), Graph()
        self.by_position: dict[str, Sums] = defaultdict(Sums)
        self.by_stakes: dict[BlindLevel, Sums] = defaultdict(Sums)
        self.by_rule: dict[Rule | None, RuleAccount] = defaultdict(RuleAccount)
        self.names: dict[str, None] = {}  # the first few
        self.hands = 0
        # Each player of a hand counts as one.
        self.dealt = self.unknown = self.with_turns = self.with_cards = 0
        self.stacks = 0.0

    def add_results(self, hand: HandResult) -> None:
        net = ev_net = 0.0
        known = 0
        self.hands += 1
        for name, position, won, stack, cards_known, _ in hand.players:
            self.dealt += 1
            self.stacks += stack
            self.with_turns += cards_known is not None
            if len(self.names) < MOST_NAMES:
                self.names[name] = None
            if won is None:
                self.unknown += 1
            else:
                self.by_position[position].add(*won)
                net, ev_net, known = net + won.net, ev_net + won.ev_net, known + 1
        if known:
            self.total.add(net, ev_net, known)
            self.graph.add(self.total)
            if hand.stakes:
                self.by_stakes[hand.stakes].add(net, ev_net, known)

    def add_disputes(self, players: list[PlayerResult]) -> None:
        linked: dict[Sums, list[tuple[float, float]]] = defaultdict(list)
        for _, _, won, _, _, disputes in players:
            accounts = []
            for rule, played, decided, put_in in disputes:
                account = self.by_rule[rule]
                account.moves[played, decided] += 1
                if account not in accounts:
                    accounts.append(account)
                    account.hands += 1
                    if won:
                        linked[account.results].append(won)
                if won and put_in is not None:
                    saved = -put_in - won.net, -put_in - won.ev_net
                    linked[account.saved].append(saved)
                    linked[self.saved].append(saved)
        for sums, results in linked.items():
            net = ev_net = 0.0
            for each, each_ev in results:
                net, ev_net = net + each, ev_net + each_ev
            sums.add(net, ev_net, len(results))


class Accounts:
    def __init__(self) -> None:
        self.games: dict[GameKind, GameAccount] = defaultdict(GameAccount)
        self._seen = HandSet()

    def add(self, hand: HandResult) -> None:
        """Of two seats' copies of a hand, only one may show a player's cards."""
        account, identity, is_new = self.games[hand.game], hand.identity, self._seen.add
        if identity is None or is_new(identity):
            account.add_results(hand)
        decided = [
            player
            for player in hand.players
            if player.cards_known
            and (identity is None or is_new(hash((identity, player.position))))
        ]
        account.with_cards += len(decided)
        if disputing := [player for player in decided if player.disputes]:
            account.add_disputes(disputing)


def in_money(blinds: float, at: BlindLevel) -> Decimal:
    return round(Decimal(blinds) * at.big_blind, 6).normalize() + 0
