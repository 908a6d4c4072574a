"""Plays a deal once for both versions of a formula, and forks it where they act differently.

Hands that the edit does not touch gain nothing, so they stop as soon as it is out of reach. Where
the versions part, each side is played out several times, with new cards for all that nobody has
looked at yet: the rest of the board, and the hands of those who have not acted. That takes most of
the luck out of exactly the hands that matter.
"""

from random import Random

from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import Block, MatchTable
from ohscript.game.moves import BOARD_SIZES, FLOP, PREFLOP, RIVER, TURN
from ohscript.game.table import NO_CHAIR
from ohscript.play.deals import Deal
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnRecord

# How many times a parting is played out, by its street.
ROLLOUTS = {PREFLOP: 8, FLOP: 4, TURN: 4, RIVER: 1}
# An edit that begins on the turn or river has few cards left to vary. So a hand that gets there
# goes on over several cards of that street.
LATE_CARDS = 4


class Fork:
    """One hand of a comparison."""

    def __init__(self, plan: Plan, tables: list[MatchTable], block: Block, is_whole: bool) -> None:
        """`is_whole` if the hand will be played to its end and counted for each version."""
        self._is_whole = is_whole
        self._plan, self._tables, self._block = plan, tables, block
        self._hero = tables[0].rotation
        self._random: Random | None = None

    def compare(self, old: HandInPlay, new: HandInPlay) -> None:
        """Leaves both hands where they part, or where they no longer can."""
        self._block.partings.differing += self._walk(old, new, 1, self._plan.late_street)

    def _walk(self, old: HandInPlay, new: HandInPlay, share: float, splits_at: int) -> bool:
        """Returns whether the versions part."""
        hero, streets, adapts = self._hero, self._plan.edited_streets, self._plan.adapts
        last = RIVER if adapts else max(streets, default=0)
        while (chair := old.node.actor) != NO_CHAIR:
            betting = old.node.betting
            street = betting.street
            if street > last or not (
                betting.playing >> hero & 1 and (adapts or betting.balances[hero])
            ):
                return False
            if street == splits_at:
                share, splits_at = share / LATE_CARDS, 0
                for _ in range(LATE_CARDS - 1):
                    deal = self._redealt(old, BOARD_SIZES[street - 1])
                    self._walk(old.fork(deal), new.fork(deal), share, 0)
            before = after = old.ask()
            remembers = old.seats[chair].player or new.seats[chair].player
            if remembers or (chair == hero and (street in streets or self._is_whole)):
                after = new.ask()
            if before.move != after.move:
                partings = self._block.partings
                cause = partings.note(self._plan, old, before, after, chair == hero, share)
                partings.gain(cause, share * self._gain(old, new, before, after))
                return True
            old.take(before)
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

    def _redealt(self, hand: HandInPlay, board_size: int) -> Deal:
        self._random = self._random or Random(f"{self._plan.setup.seed} fork {hand.id}")
        return hand.deal.redealt(hand.node, board_size, self._random)
