"""Exact equity: the method that suits a deal, and the work that it takes.

Work is counted in showdowns between two hands, some four thousand million of which take a second.
It is worked out from the sizes alone, so the same question always gets the same method.
"""

from collections.abc import Callable, Iterator, Sequence
from math import comb, prod
from typing import NamedTuple

from ohscript.cards import DECK_MASK, CardMask
from ohscript.native import showdowns
from ohscript.native.hands import Hands, completions
from ohscript.native.showdowns import BATCH, ShowdownTally
from ohscript.native.versus import ranges_preflop
from ohscript.odds.deal import CardSource, EquityDeal

Progress = Callable[[float], None]

# What other steps cost, in showdowns.
CALL = 100_000
TABLE_ENTRY = 40
PREFLOP_PLAYER = 500_000
RANDOM_OPPONENT_BOARD = 1_000
LISTED_HAND = 200
HOLDEM_VALUE, OTHER_VALUE = 5, 15
# One call into C stays within these, so that Ctrl-C is noticed and memory stays small.
WORK_A_CALL = 3 * 10**8
HANDS_A_CALL = 4096


class TableCards(NamedTuple):
    """One choice of the board's given cards and the dead cards."""

    board: CardMask
    dead: CardMask
    weight: float


# Adds one setting to the tally, and yields the parts of it that are done, which add up to 1.
Method = Callable[[ShowdownTally, TableCards], Iterator[float]]


class ExactPlan(NamedTuple):
    work: float
    method: Method


def plan_exact(deal: EquityDeal) -> ExactPlan:
    plan = _plan_setting(deal)
    return ExactPlan((plan.work + CALL) * deal.board.count * deal.dead.count, plan.method)


def run_exact(deal: EquityDeal, plan: ExactPlan, progress: Progress) -> ShowdownTally:
    tally, done = ShowdownTally(), 0.0
    held = sum([player.known for player in deal.players])
    settings = deal.board.count * deal.dead.count
    for board, board_weight in _choices(deal.board):
        for dead, dead_weight in _choices(deal.dead):
            if board & dead or (board | dead) & held:
                done += 1
                continue
            for part in plan.method(tally, TableCards(board, dead, board_weight * dead_weight)):
                done += part
                progress(done / settings)
    return tally


def _choices(source: CardSource) -> Iterator[tuple[CardMask, int]]:
    return iter([(source.known, 1)] if source.range is None else source.hands)


def _plan_setting(deal: EquityDeal) -> ExactPlan:
    counts = [_whole_count(deal, player) for player in deal.players]
    if deal.game == "holdem":
        given = [player for player in deal.players if player.size]
        if len(counts) == 2 and not deal.board.size and not deal.dead.size:
            return ExactPlan(prod(counts) * TABLE_ENTRY, _from_table(deal))
        if len(given) == 1 and len(counts) <= 3 and (deal.board.size or len(counts) == 3):
            boards = comb(47, min(2, 5 - deal.board.size)) * (1 if deal.board.size else comb(50, 3))
            work = given[0].count * (boards * (len(counts) - 1) * RANDOM_OPPONENT_BOARD + CALL)
            return ExactPlan(work, _against_random(deal, given[0]))
        if not deal.board.size:
            return ExactPlan(prod(counts) * len(counts) * PREFLOP_PLAYER, _hand_by_hand(deal))
    boards = comb(52 - deal.known.bit_count(), deal.rules.board_size - deal.board.size)
    return ExactPlan(_work(deal, counts, boards) + sum(counts) * LISTED_HAND, _on_every_board(deal))


def _whole_count(deal: EquityDeal, player: CardSource) -> int:
    return player.count * comb(52 - deal.known.bit_count(), deal.rules.hole_size - player.size)


def _whole_hands(deal: EquityDeal, player: CardSource) -> Hands:
    """The player's hands with every choice of the cards that they lack."""
    missing, free = deal.rules.hole_size - player.size, DECK_MASK & ~deal.known
    if not missing:
        return player.hands
    if player.range is None:
        return Hands.completions(player.known, free, missing)
    return player.hands.completed(free, missing)


def _work(deal: EquityDeal, counts: Sequence[int], boards: int) -> float:
    values = sum(counts) * (HOLDEM_VALUE if deal.game == "holdem" else OTHER_VALUE)
    is_duel = len(counts) == 2 and not deal.rules.hi_lo
    return (values + prod(counts) * (1 if is_duel else 2 * len(counts))) * (boards + BATCH)


def _from_table(deal: EquityDeal) -> Method:
    def run(tally: ShowdownTally, _: TableCards) -> Iterator[float]:
        ranges_preflop(tally, *(_whole_hands(deal, player) for player in deal.players))
        yield 1

    return run


def _against_random(deal: EquityDeal, hero: CardSource) -> Method:
    place, opponents = deal.players.index(hero), len(deal.players) - 1

    def run(tally: ShowdownTally, setting: TableCards) -> Iterator[float]:
        tally.swap(0, place)
        for hole, weight in _choices(hero):
            if hole & (setting.board | setting.dead):
                yield 1 / hero.count
                continue
            # Going through all flops plays each board ten times, which changes no share.
            free = DECK_MASK & ~(hole | setting.dead)
            boards = [setting.board] if setting.board else completions(0, free, 3)
            for board in boards:
                total = weight * setting.weight
                showdowns.against_random(tally, hole, board, opponents, setting.dead, total)
                yield 1 / (hero.count * len(boards))
        tally.swap(0, place)

    return run


def _hand_by_hand(deal: EquityDeal) -> Method:
    def run(tally: ShowdownTally, setting: TableCards) -> Iterator[float]:
        ranges = [
            list(_choices(player) if player.size else _whole_hands(deal, player))
            for player in deal.players
        ]

        def choose(hands: list[CardMask], weight: float, part: float) -> Iterator[float]:
            if len(hands) == len(ranges):
                showdowns.known_preflop(tally, hands, setting.dead, weight)
                yield part
                return
            taken, choices = sum(hands) | setting.dead, ranges[len(hands)]
            free = [choice for choice in choices if not choice[0] & taken]
            if not free:
                yield part
            for hand, own_weight in free:
                yield from choose([*hands, hand], weight * own_weight, part / len(free))

        return choose([], setting.weight, 1)

    return run


def _on_every_board(deal: EquityDeal) -> Method:
    def run(tally: ShowdownTally, setting: TableCards) -> Iterator[float]:
        taken = setting.board | setting.dead

        def play(lists: list[Hands], part: float) -> Iterator[float]:
            """`lists` is each player's hands, then the boards."""
            *players, boards = lists
            counts = [hands.count for hands in players]
            fits = sum(counts) <= HANDS_A_CALL
            if fits and _work(deal, counts, boards.count) <= WORK_A_CALL:
                showdowns.enumerate_deals(tally, deal.game, players, boards, taken, setting.weight)
                yield part
                return
            split = len(players) if fits and boards.count > BATCH else counts.index(max(counts))
            for half in lists[split].halves():
                yield from play([*lists[:split], half, *lists[split + 1 :]], part / 2)

        players = [_whole_hands(deal, player) for player in deal.players]
        free = DECK_MASK & ~(deal.known | taken)
        missing = deal.rules.board_size - deal.board.size
        return play([*players, Hands.completions(setting.board, free, missing)], 1)

    return run
