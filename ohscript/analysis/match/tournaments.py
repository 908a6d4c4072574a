"""Sit-and-gos: rising blinds, and prizes by the order in which the players bust."""

from collections.abc import Iterator, Sequence
from itertools import count

from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import Block, BlockOrder, MatchTable, open_tables
from ohscript.game.table import Table
from ohscript.play.hand_in_play import HandInPlay

# Multiples of the first level's blinds. After the last they double.
_LEVELS = (1, 1.5, 2.5, 5, 7.5, 10, 15, 20, 30, 40, 60, 100)

# A hand that is over, and each chair's stack before and after it.
_Played = tuple[HandInPlay, Sequence[int], Sequence[int]]


def play_tournaments(plan: Plan, order: BlockOrder, block: Block) -> None:
    """Scores are profit in buy-ins. Hand 7 of tournament 12 has the id `12-7`."""
    for number in order.deals:
        totals = [0.0] * len(plan.entrants)
        for rotation, sides in enumerate(open_tables(plan, order)):
            name = str(number * plan.rotations + rotation + 1)
            played = [list(tournament_hands(plan, table, number, name)) for table in sides]
            profits = [_profits(plan, *each, block) for each in zip(sides, played, strict=True)]
            for table, hands, profit in zip(sides, played, profits, strict=True):
                table.score(totals, profit)
                table.close(block)
                if plan.keeps_hands:
                    block.hands += [table.logged(hand) for hand, _, _ in hands]
            if plan.is_comparison:
                _note_parting(
                    plan, played, rotation, profits[1][rotation] - profits[0][rotation], block
                )
        block.scores.append(totals)
        if plan.is_comparison:
            block.differences.append(block.partings.end_deal(plan.rotations))


def tournament_hands(plan: Plan, table: MatchTable, number: int, name: str) -> Iterator[_Played]:
    stacks, button = [plan.stacks[0]] * plan.seats, number % plan.seats
    for index in count():
        deal = plan.deal(_at_level(plan, index // plan.level_hands), stacks, button, number, index)
        hand = table.begin(deal, f"{name}-{index + 1}")
        results = zip(stacks, table.count(hand), strict=True)
        before, stacks = stacks, [stack + round(result) for stack, result in results]
        yield hand, before, stacks
        button, *others = [chair for chair in deal.holes if stacks[chair]]
        if not others:
            return


def _profits(plan: Plan, table: MatchTable, hands: list[_Played], block: Block) -> list[float]:
    prizes = (*plan.host.prizes, *[0.0] * plan.seats)
    shares, stacks = [prizes[0]] * plan.seats, hands[-1][2]
    block.counts.places[table.entrants[stacks.index(max(stacks))], 1] += 1
    for hand, before, after in hands:
        busted = [chair for chair in hand.deal.holes if not after[chair]]
        left = len(hand.deal.holes) - len(busted)
        for chair in busted:
            # Of those who bust together, the larger stack places higher, and equals share.
            ahead = left + sum(before[other] > before[chair] for other in busted)
            tied = sum(before[other] == before[chair] for other in busted)
            shares[chair] = sum(prizes[ahead : ahead + tied]) / tied
            block.counts.places[table.entrants[chair], ahead + 1] += 1
    return [share * plan.seats - 1 for share in shares]


def _note_parting(
    plan: Plan, played: list[list[_Played]], hero: int, gain: float, block: Block
) -> None:
    """The tournament's whole gain goes to the first turn at which its two copies part."""
    for (old, _, _), (new, _, _) in zip(*played, strict=False):
        for done, (before, after) in enumerate(zip(old.records, new.records, strict=False)):
            if before.move != after.move:
                turn = HandInPlay(old.deal, old.seats, old.id, old.host)
                for record in old.records[:done]:
                    turn.take(record)
                cause = block.partings.note(
                    plan, turn, before, after, turn.node.actor == hero, True
                )
                block.partings.gain(cause, gain)
                block.partings.differing += 1
                return


def _at_level(plan: Plan, level: int) -> Table:
    first = plan.table
    beyond = max(0, level - len(_LEVELS) + 1)
    # Once the small blind is all the chips in play, every hand is a showdown.
    most = plan.stacks[0] * plan.seats / first.small_blind
    factor = min(_LEVELS[level - beyond] * 2 ** min(beyond, 40), most)
    small, big, ante = (round(factor * n) for n in (first.small_blind, first.big_blind, first.ante))
    return first._replace(small_blind=small, big_blind=big, ante=ante)
