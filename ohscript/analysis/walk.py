"""Deals a block of hands, stops at each of hero's turns, and plays forks of them out.

Big pots make most of the noise, so as in a comparison one goes on over several boards. Each
stands for a share of it. Work is counted in turns played, weighted by what a turn tends to cost.
Unlike the clock, that count is the same on every computer and with any number of workers.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import TypeVar

from ohscript.analysis.match.forks import boards_wanted
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import BlockOrder, open_tables
from ohscript.game.moves import BOARD_SIZES, FLOP, PREFLOP, RIVER, TURN, Action
from ohscript.game.table import NO_CHAIR, Variant
from ohscript.play.deals import Deal
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord, note
from ohscript.runtime.program import Program

Move = tuple[Action, int]
Carried = TypeVar("Carried")
# Gets the hand at hero's turn, the decision, the share of a hand that this board stands for, and
# what it returned at hero's turn before.
Visit = Callable[[HandInPlay, TurnRecord, float, Carried], Carried]

# More boards than a comparison takes, since each of hero's turns is asked several questions.
_POT_FOR_EACH_BOARD = {FLOP: 10, TURN: 7, RIVER: 3.3}
# In microseconds, roughly.
_HAND_WORK, _TURN_WORK, _RULE_WORK, _SHOWDOWN_WORK = 25, 55, 4, 50
_ALL_IN_WORK, _OMAHA_ALL_IN_WORK = 80, 40_000  # before the flop; more cards dealt make it quicker
_REUSED_TURN_WORK = 4  # preflop, where the betting tree has most decisions
_NEW_NODE_WORK = 110  # with mixed stacks, where it has few


class Walk:
    def __init__(self, plan: Plan, last_street: int) -> None:
        self.plan, self._last_street = plan, last_street
        self.work = 0
        self.failures: dict[str, str] = {}  # each message, and a spot
        self._hero = NO_CHAIR
        self.random = Random(0)
        self._has_one_depth = plan.stacks[0] == plan.stacks[1]
        is_holdem = plan.table.variant is Variant.HOLDEM
        self._all_in_work = _ALL_IN_WORK if is_holdem else _OMAHA_ALL_IN_WORK // plan.seats**2

    def deals(self, order: BlockOrder, visit: Visit[Carried], start: Carried) -> Iterator[int]:
        """Yields each deal's number once hero has played it from every seat."""
        plan, session = self.plan, self.plan.session_hands or len(order.deals)
        # As in a comparison, hands are finished only if somebody must remember them.
        finishes = not replace(plan, lineups=plan.lineups * 2).stops_early
        self.random = Random(f"{plan.setup.seed} walk {order.deals.start}")
        for first in range(0, len(order.deals), session):
            tables = [sides[0] for sides in open_tables(plan, order)]
            for number in order.deals[first : first + session]:
                deal = plan.cash_deal(number)
                for table in tables:
                    self._hero, self.work = table.rotation, self.work + _HAND_WORK
                    hand = table.begin(deal, str(number * len(tables) + table.rotation + 1))
                    hand.on_failure = None
                    self._follow(hand, PREFLOP, 1, visit, start)
                    if finishes:
                        while hand.node.actor != NO_CHAIR:
                            hand.take(self.ask(hand))
                        table.finish(hand)
                yield number

    def _follow(
        self, hand: HandInPlay, street: int, share: float, visit: Visit[Carried], carried: Carried
    ) -> None:
        hero = self._hero
        while (chair := hand.node.actor) != NO_CHAIR:
            betting = hand.node.betting
            is_in = betting.playing >> hero & 1 and betting.balances[hero]
            if not is_in or betting.street > self._last_street:
                return
            if betting.street > street:
                street, boards = betting.street, boards_wanted(betting, share, _POT_FOR_EACH_BOARD)
                share /= boards
                for _ in range(boards - 1):
                    deal = hand.deal.redealt(hand.node, BOARD_SIZES[street - 1], self.random)
                    self._follow(hand.fork(deal), street, share, visit, carried)
            record = self.ask(hand)
            if record.error is not None:
                message = f"{hand.seats[chair].name}: {record.error}"
                note(self.failures, message, str(hand.state))
            if chair == hero:
                carried = visit(hand, record, share, carried)
            hand.take(record)

    def ask(self, hand: HandInPlay) -> TurnRecord:
        record = hand.ask()
        rules = len(record.decision.turn.trail) if record.decision else 0
        if not self._has_one_depth:
            self.work += _TURN_WORK + _RULE_WORK * rules + _NEW_NODE_WORK
        elif record.decision and hand.node.betting.street == PREFLOP:
            self.work += _REUSED_TURN_WORK + rules // 2
        else:
            self.work += _TURN_WORK + _RULE_WORK * rules
        return record

    def futures(self, hand: HandInPlay, count: int) -> list[Deal]:
        """The hand's own deal, and others that differ in the cards that nobody has looked at."""
        node, seen = hand.node, len(hand.node.betting.board)
        others = range(0 if node.betting.street == RIVER else count - 1)
        return [hand.deal, *(hand.deal.redealt(node, seen, self.random) for _ in others)]

    def score(
        self, hand: HandInPlay, deal: Deal, record: TurnRecord, instead: Move | None = None
    ) -> float:
        """The big blinds that hero wins with that deal's cards, after this turn's move."""
        fork = hand.fork(deal)
        fork.take(record, instead)
        while fork.node.actor != NO_CHAIR and fork.node.betting.playing >> self._hero & 1:
            fork.take(self.ask(fork))
        return self.winnings(fork)

    def winnings(self, hand: HandInPlay) -> float:
        """Hero's, in big blinds, once hero has folded or the hand is over."""
        hero, betting = self._hero, hand.node.betting
        if not betting.playing >> hero & 1:
            return (betting.balances[hero] - hand.deal.stacks[hero]) / betting.table.big_blind
        self.work += _SHOWDOWN_WORK
        if not betting.balances[hero] and hand.records[-1].state.betting.street == PREFLOP:
            self.work += self._all_in_work
        return self.plan.payouts.of(hand.deal, hand.node).scores[hero] / betting.table.big_blind

    def played_by(self, hand: HandInPlay, program: Program) -> HandInPlay:
        """A fork in which another version of hero's formula takes over."""
        fork, hero = hand.fork(), self._hero
        seat = hand.seats[hero]._replace(program=program)
        fork.seats = [*hand.seats[:hero], seat, *hand.seats[hero + 1 :]]
        return fork
