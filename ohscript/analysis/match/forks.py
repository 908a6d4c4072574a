"""Plays a deal once for both versions of a formula, and forks it where they act differently.

Hands that the edit does not touch gain nothing, so they stop as soon as it is out of reach. Where
the versions part, each side is played out several times, with new cards for all that nobody has
looked at yet: the rest of the board, and the hands of those who have not acted. That takes most of
the luck out of exactly the hands that matter. Big pots make most of the noise, so one that is on
its way to an edited street also goes on over several boards.
"""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import Block, MatchTable, Tables
from ohscript.game.betting import Betting
from ohscript.game.moves import BOARD_SIZES, FLOP, FOLD, PREFLOP, RIVER, TURN
from ohscript.game.table import NO_CHAIR
from ohscript.play.deals import Deal
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord
from ohscript.play.sharing import kept_record
from ohscript.play.tree import Node

# How many times a parting is played out, by its street.
ROLLOUTS = {PREFLOP: 4, FLOP: 4, TURN: 4, RIVER: 1}
# As a street begins, a hand goes on over one board for each so many big blinds in the pot.
POT_FOR_EACH_BOARD = {FLOP: 20, TURN: 14, RIVER: 14}
MOST_BOARDS = 12


def boards_wanted(
    betting: Betting, share: float, pot_for_each: Mapping[int, float] = POT_FOR_EACH_BOARD
) -> int:
    """`share` is how much of a hand this copy of it stands for."""
    pot = share * betting.pot / betting.table.big_blind
    boards = int(pot / pot_for_each[betting.street])
    return MOST_BOARDS if boards > MOST_BOARDS else boards or 1


def rotations_to_play(plan: Plan, tables: Tables, deal: Deal) -> list[int]:
    """All but those in which decisions made already show that the versions do not part.

    That is so in most hands, and far quicker than playing them. Nobody may have a memory.
    """
    node, found = deal.root, []
    opponent = tables[0][0].seats[1].program if plan.has_one_opponent else None
    variables: dict[int, object] = {}
    for hero in _acting_order(node.betting.order, node.actor) if plan.duplicate else (0,):
        # Against copies of one opponent, the hand goes one way until hero's turn in any chair.
        while opponent and node.actor not in (hero, NO_CHAIR) and node.actor not in variables:
            record = kept_record(deal, node, opponent, None)
            if record is None or record.decision is None:
                break
            variables[node.actor] = record.decision.turn.variables
            node = node.children.get(record.move) or node.after(*record.move)
        start, known = (deal.root, {}) if hero in variables else (node, variables.copy())
        if not _is_known_alike(plan, tables[hero], deal, start, known):
            found.append(hero)
    return sorted(found)


@lru_cache(maxsize=128)
def _acting_order(order: tuple[int, ...], first: int) -> tuple[int, ...]:
    place = order.index(first) if first in order else 0
    return order[place:] + order[:place]


def _is_known_alike(
    plan: Plan, tables: list[MatchTable], deal: Deal, node: Node, variables: dict[int, object]
) -> bool:
    """From `node` on. `variables` are by chair, of those who have had a turn."""
    old, new = tables
    hero, seats, dealt = old.rotation, old.seats, PREFLOP
    while (chair := node.actor) != NO_CHAIR:
        street, own = node.betting.street, variables.get(chair)
        if street > plan.last_edited_street:
            break
        if street > dealt and boards_wanted(node.betting, 1) > 1:
            return False
        dealt, record = street, kept_record(deal, node, seats[chair].program, own)
        if record is None or record.decision is None:
            return False
        variables[chair] = record.decision.turn.variables
        if chair == hero:
            if street in plan.edited_streets:
                other = kept_record(deal, node, new.seats[hero].program, own)
                if not (other and other.decision and other.move == record.move):
                    return False
                if other.decision.turn.variables != variables[chair]:
                    return False
            if record.action is FOLD:
                break
        node = node.children.get(record.move) or node.after(*record.move)
    return True


class Fork:
    """One hand of a comparison."""

    def __init__(self, plan: Plan, tables: list[MatchTable], block: Block, is_whole: bool) -> None:
        """`is_whole` if the hand will be played to its end and counted for each version."""
        self._is_whole = is_whole
        self._plan, self._tables, self._block = plan, tables, block
        self._hero = tables[0].rotation
        self._random: Random | None = None

    def compare(self, old: HandInPlay, new: HandInPlay | None) -> None:
        """Leaves both hands where they part, or where they no longer can.

        Without `new`, it is forked from `old` at the first turn that the new version is asked.
        """
        self._first_deal = old.deal
        self._block.partings.differing += self._walk(old, new, 1, PREFLOP)

    def _walk(self, old: HandInPlay, new: HandInPlay | None, share: float, dealt: int) -> bool:
        """Returns whether the versions part. `dealt` is the last street whose cards are settled."""
        hero, streets, adapts = self._hero, self._plan.edited_streets, self._plan.adapts
        last = RIVER if adapts else self._plan.last_edited_street
        while (chair := old.node.actor) != NO_CHAIR:
            betting = old.node.betting
            street = betting.street
            if street > last or not (
                betting.playing >> hero & 1 and (adapts or betting.balances[hero])
            ):
                return False
            if street > dealt:
                dealt, boards = street, boards_wanted(betting, share)
                share /= boards
                for deal in self._other_boards(old, boards - 1) if boards > 1 else ():
                    self._walk(old.fork(deal), new and new.fork(deal), share, dealt)
            before = after = old.ask()
            may_differ = chair == hero and (street in streets or self._is_whole)
            if may_differ or before.error is not None:  # a failure counts for both
                new = new or self._tables[1].take_over(old)
            if new and (may_differ or old.seats[chair].player or new.seats[chair].player):
                after = new.ask()
                if before.move != after.move:
                    partings = self._block.partings
                    is_as_dealt = old.deal is self._first_deal
                    cause = partings.note(
                        self._plan, old, before, after, chair == hero, is_as_dealt
                    )
                    partings.gain(cause, share * self._gain(old, new, before, after))
                    return True
            old.take(before)
            if new:
                new.take(after)
        return False

    def _gain(
        self, old: HandInPlay, new: HandInPlay, before: TurnRecord, after: TurnRecord
    ) -> float:
        betting, total, deal = old.node.betting, 0.0, old.deal
        rollouts = ROLLOUTS[betting.street]
        for done in range(rollouts):
            if done:
                deal = self._redealt(old, len(betting.board))
            total += self._score(new.fork(deal), after) - self._score(old.fork(deal), before)
        return total / rollouts

    def _score(self, hand: HandInPlay, first: TurnRecord) -> float:
        hero = self._hero
        hand.take(first)
        while hand.node.actor != NO_CHAIR:
            betting = hand.node.betting
            if not betting.playing >> hero & 1:  # what the others do no longer matters
                return betting.balances[hero] - hand.deal.stacks[hero]
            hand.take(hand.ask())
        return self._tables[0].payouts.of(hand.deal, hand.node).scores[hero]

    def _other_boards(self, hand: HandInPlay, count: int) -> list[Deal]:
        """All copies of a deal go on over the same cards, and so share their decisions."""
        street = hand.node.betting.street
        others = hand.deal.other_boards.setdefault(street, [])
        others += [self._redealt(hand, BOARD_SIZES[street - 1]) for _ in range(len(others), count)]
        return others[:count]

    def _redealt(self, hand: HandInPlay, board_size: int) -> Deal:
        self._random = self._random or Random(f"{self._plan.setup.seed} fork {hand.id}")
        return hand.deal.redealt(hand.node, board_size, self._random)
