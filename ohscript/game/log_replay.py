"""Goes through a hand's log again, to see the table as it stood at an earlier move."""

from collections.abc import Container, Iterable, Iterator, Mapping

from ohscript.game.betting import Betting
from ohscript.game.moves import Action, Move
from ohscript.game.table import NO_CHAIR, Table


def replayed(table: Table, moves: Iterable[Move], onto: Betting | None = None) -> Betting:
    """The hand after `moves`. `onto` is a replay to go on with."""
    betting = onto or Betting(table)
    for move in moves:
        betting.repeat(move)
    return betting


def turns_in(
    hand: Betting, chairs: Container[int], start: int = 0, kept: Mapping[int, Betting] | None = None
) -> Iterator[Betting]:
    """The table at each turn of those chairs, from entry `start` of the log on.

    The length of a yielded table's log is the turn's place in the hand's. `kept` has the table at
    some places, which then need no replay. Those must never change.
    """
    log, betting = hand.log, None
    for place, move in enumerate(log[start:], start):
        # Rooms fold a player who is all in and away. That is no turn.
        if move.chair in chairs and type(move.kind) is Action and (move.balance or move.paid):
            before = kept.get(place) if kept else None
            if before is None:
                done = len(betting.log) if betting else 0
                before = betting = replayed(hand.table, log[done:place], betting)
            # A log may have a check or a fold after the last bet.
            if before.actor == NO_CHAIR and before.finished:
                return
            if before is betting or before.actor != move.chair:
                before = before.copy()
                before.give_turn(move.chair)
            yield before
