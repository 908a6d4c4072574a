"""A sketch is a hand in a form that can be edited freely, and still plays out as a legal spot.

It says what each seat means to do at each of its turns. An intent that the rules forbid becomes
the nearest legal move, so a changed stack or an added raise never spoils the rest of the hand.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from ohscript.analysis.diff.random_hands import random_hand
from ohscript.analysis.find.tables import TableChoice, seats_of, table_at
from ohscript.cards import DECK, Card
from ohscript.game.betting import Betting
from ohscript.game.log_replay import turns_in
from ohscript.game.moves import BOARD_SIZES, CALL, CHECK, FOLD, PREFLOP, RAISE, Action
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR
from ohscript.runtime.decision import Decision

BOARD_CARDS = 5
ALL_IN = math.inf

_CARDS = BOARD_CARDS + 4
_NO_FEWER_THAN_ARE_DEALT = ("maxnplayersdealt", "mtt_players_remaining", "mtt_number_entrants")


class TurnKey(NamedTuple):
    street: int
    seat: int  # as `seats_of` numbers them
    number: int  # of that seat's turns on the street, from 0


class Intent(NamedTuple):
    action: Action
    pots: float = 0  # a raise's size; 0 is the minimum
    blinds: float = 0  # or else its total


FOLDS, STAYS = Intent(FOLD), Intent(CALL)


class Sketch(NamedTuple):
    seating: TableChoice
    cards: tuple[Card, ...]  # the board's five, then four for hero, of which hold'em takes two
    plan: Mapping[
        TurnKey, Intent
    ]  # without one, a seat folds its first turn and stays at later ones
    stop: TurnKey  # hero's, at which the spot is; if the hand has no such turn, the last before it
    own_line: bool  # whether the formula makes hero's earlier moves, whatever the plan says
    pins: Mapping[str, float]

    def holding(self, hole: tuple[Card, ...]) -> "Sketch":
        spare = [card for card in self.cards if card not in hole]
        return self._replace(cards=(*spare[:BOARD_CARDS], *hole, *spare[BOARD_CARDS:])[:_CARDS])


class Played(NamedTuple):
    sketch: Sketch  # with the stop that it came to, and the formula's moves in its plan
    state: GameState
    turns: list[TurnKey]  # everybody's, before the stop


def dealt_sketch(seating: TableChoice, draw: Random) -> Sketch | None:
    """One turn of a hand that loose random players played."""
    hand = random_hand([seating.text], 0, draw.getrandbits(40))
    betting, seats = hand.betting, seats_of(hand.betting)
    plan: dict[TurnKey, Intent] = {}
    taken: Counter[tuple[int, int]] = Counter()
    for before in turns_in(betting, seats):
        move, place = betting.log[len(before.log)], (before.street, seats.index(before.actor))
        assert isinstance(move.kind, Action)
        plan[TurnKey(*place, taken[place])] = _intent(before, move.kind, move.total)
        taken[place] += 1
    if not plan:
        return None
    street = draw.choice(sorted({turn.street for turn in plan}))
    stop = draw.choice([turn for turn in plan if turn.street == street])
    dealt = Sketch(seating, tuple(draw.sample(DECK, _CARDS)), plan, stop, False, {})
    return dealt.holding(hand.holes[seats[stop.seat]])


def play(sketch: Sketch, decide: Callable[[GameState], Decision]) -> Played | None:
    """None if hero gets no turn, or a pin contradicts the table."""
    seating, ever_dealt = sketch.seating, int(sketch.pins.get("maxnplayersdealt", 0))
    if "players" in seating.free and ever_dealt > seating.chairs:
        sketch = sketch._replace(seating=seating._replace(chairs=ever_dealt))
    table = table_at(sketch.seating)
    betting, seats, plan = table.betting.copy(), seats_of(table.betting), sketch.plan
    stop = sketch.stop._replace(seat=min(sketch.stop.seat, len(seats) - 1))
    counts = (sketch.pins.get(name, len(seats)) for name in _NO_FEWER_THAN_ARE_DEALT)
    if stop.seat in sketch.seating.away or min(counts) < len(seats):
        return None
    if ever_dealt > len(betting.table.seats):
        return None
    hole = sketch.cards[BOARD_CARDS:][: betting.table.variant.hole_size]
    turns: list[TurnKey] = []
    taken, last = [0] * len(seats), None
    while not betting.finished:
        if betting.actor == NO_CHAIR:
            if betting.street == stop.street:
                break
            betting.deal(sketch.cards[len(betting.board) : BOARD_SIZES[betting.street + 1]])
            taken = [0] * len(seats)
            continue
        seat = seats.index(betting.actor)
        turn = TurnKey(betting.street, seat, taken[seat])
        taken[seat] += 1
        intent = plan.get(turn, FOLDS if turn == (PREFLOP, seat, 0) else STAYS)
        action, total = _legal(betting, FOLDS if seat in sketch.seating.away else intent)
        if seat == stop.seat:
            state = GameState(betting.copy(), betting.actor, hole, table.host)
            last = turn, state, len(turns)
            if turn == stop:
                break
            if sketch.own_line:
                decision = decide(state)
                if decision.action is None or decision.action is FOLD:
                    break
                action, total = decision.action, decision.chips
                plan = {**plan, turn: _intent(betting, action, total)}
            elif action is FOLD:
                action = CALL
        turns.append(turn)
        betting.act(betting.actor, action, total)
    if last is None:
        return None
    return Played(sketch._replace(plan=plan, stop=last[0]), last[1], turns[: last[2]])


def _intent(before: Betting, action: Action, total: int) -> Intent:
    if action is not RAISE:
        return FOLDS if action is FOLD else STAYS
    chair = before.actor
    if total == before.bets[chair] + before.balances[chair]:
        return Intent(RAISE, ALL_IN)
    pot = before.pot + before.to_call(chair)
    return Intent(RAISE, (total - before.largest_bet) / pot if pot else 0)


def _legal(betting: Betting, intent: Intent) -> tuple[Action, int]:
    table = betting.table
    if intent.action is RAISE:
        to_call, smallest, largest = betting.options(betting.actor)
        if largest:
            step = table.small_blind or 1
            pot = max(betting.pot + to_call, 1)  # it is empty where nobody posts
            more = round(min(intent.pots * pot, largest + step) / step) * step
            total = round(intent.blinds * table.big_blind) or betting.largest_bet + more
            return RAISE, min(largest, max(smallest, total))
    if not betting.to_call(betting.actor):
        return CHECK, 0
    return FOLD if intent.action is FOLD else CALL, 0
