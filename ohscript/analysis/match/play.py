"""Plays one block of a match: a run of deals, or of tournaments, once for each rotation."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ohscript.analysis.match.observations import Observations
from ohscript.analysis.match.plan import DEALS_A_BLOCK, Plan
from ohscript.analysis.match.sitting import Sitting
from ohscript.cards import Card
from ohscript.game.dealer import shuffled
from ohscript.game.table import Table

# Multiples of the first level's blinds. After the last they double.
_LEVELS = (1, 1.5, 2.5, 5, 7.5, 10, 15, 20, 30, 40, 60, 100)


# Every rotation of a block deals the same decks.
_shuffled = lru_cache(maxsize=4 * DEALS_A_BLOCK)(shuffled)


class Block(NamedTuple):
    scores: list[list[float]]  # by deal and entrant: one seat's total over the rotations
    hands_played: int  # in the first lineup
    seen: Observations
    hands: list[tuple[str, str]]  # ids and PHH, in the order of their numbers


def play_block(plan: Plan, deals: range) -> Block:
    scores = [[0.0] * len(plan.entrants) for _ in deals]
    seen, hands = Observations(), list[tuple[str, str]]()
    play = _tournaments if plan.level_hands else _cash_hands
    for lineup in plan.lineups:
        for rotation in range(plan.rotations):
            for deal, sitting, results in play(plan, lineup, rotation, deals, seen):
                for entrant, result in zip(sitting.entrants, results, strict=True):
                    scores[deal - deals.start][entrant] += result / lineup.count(entrant)
                hands += sitting.hands
                sitting.hands = []
    hands.sort(key=lambda hand: tuple(map(int, hand[0].split("-"))))
    played = sum(hands for (entrant, _), hands in seen.hands.items() if entrant == 0)
    return Block(scores, played, seen, hands)


def _deck(plan: Plan, *key: int) -> list[Card]:
    size = 5 + plan.table.variant.hole_size * plan.seats
    return _shuffled(f"{plan.setup.seed} {key}", size)


def _cash_hands(
    plan: Plan, lineup: tuple[int, ...], rotation: int, deals: range, seen: Observations
) -> Iterator[tuple[int, Sitting, list[float]]]:
    """Scores are chips. Stacks are topped up for each hand, and the button moves on."""
    sitting = Sitting(plan, lineup, rotation, seen)
    seats = sitting.seats([plan.stack] * plan.seats)
    for deal in deals:
        number = deal * plan.rotations + rotation + 1
        this_hand = plan.table._replace(seats=seats, button=deal % plan.seats, hand_id=str(number))
        yield deal, sitting, sitting.play(this_hand, _deck(plan, deal))[1]


def _tournaments(
    plan: Plan, lineup: tuple[int, ...], rotation: int, deals: range, seen: Observations
) -> Iterator[tuple[int, Sitting, list[float]]]:
    """Scores are profit in buy-ins. Hand 7 of tournament 12 has the id `12-7`."""
    prizes = (*plan.host.prizes, *[0.0] * plan.seats)
    for deal in deals:
        sitting = Sitting(plan, lineup, rotation, seen)
        stacks, shares = [plan.stack] * plan.seats, [prizes[0]] * plan.seats
        button = deal % plan.seats
        for index in count():
            table = _at_level(plan, index // plan.level_hands)._replace(
                seats=sitting.seats(stacks),
                button=button,
                hand_id=f"{deal * plan.rotations + rotation + 1}-{index + 1}",
            )
            _, results = sitting.play(table, _deck(plan, deal, index))
            before, stacks = stacks, [s + round(r) for s, r in zip(stacks, results, strict=True)]
            busted = [chair for chair in table.deal_order() if not stacks[chair]]
            left = [chair for chair in table.deal_order() if stacks[chair]]
            for chair in busted:
                # Of those who bust together, the larger stack places higher, and equals share.
                ahead = len(left) + sum(before[other] > before[chair] for other in busted)
                level = sum(before[other] == before[chair] for other in busted)
                shares[chair] = sum(prizes[ahead : ahead + level]) / level
                seen.places[sitting.entrants[chair], ahead + 1] += 1
            button = left[0]
            if len(left) == 1:
                break
        seen.places[sitting.entrants[button], 1] += 1
        yield deal, sitting, [share * plan.seats - 1 for share in shares]


def _at_level(plan: Plan, level: int) -> Table:
    first = plan.table
    beyond = max(0, level - len(_LEVELS) + 1)
    # Once the small blind is all the chips in play, every hand is a showdown.
    most = plan.stack * plan.seats / first.small_blind
    factor = min(_LEVELS[level - beyond] * 2 ** min(beyond, 40), most)
    small, big, ante = (round(factor * n) for n in (first.small_blind, first.big_blind, first.ante))
    return first._replace(small_blind=small, big_blind=big, ante=ante)
