"""Plays one block of a match: a run of deals, or of tournaments, once for each rotation."""

from collections.abc import Iterator
from itertools import chain, count

from ohscript.analysis.match.forks import Fork, rotations_to_play
from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.tables import Block, BlockOrder, MatchTable, Tables, open_tables
from ohscript.analysis.match.tournaments import play_tournaments, tournament_hands
from ohscript.play.driver import TableMemory

# Enough for a formula that waits for a thousand hands on a player.
WARM_UP_HANDS = 1500
# Where a comparison forks, it plays its first blocks to the end, and then one in so many.
_WHOLE_BLOCKS, _WHOLE_BLOCK_EVERY = 6, 64


def play_block(plan: Plan, order: BlockOrder) -> Block:
    block = Block()
    if plan.level_hands:
        play_tournaments(plan, order, block)
    else:
        session = (plan.adapts and plan.session_hands) or len(order.deals)
        for start in range(0, len(order.deals), session):
            _play_cash(plan, order._replace(deals=order.deals[start : start + session]), block)
    block.close(plan)
    return block


def _play_cash(plan: Plan, order: BlockOrder, block: Block) -> None:
    """Scores are chips. Stacks are set anew for each hand, and the button moves on."""
    tables = open_tables(plan, order)
    is_sampled = order.number < _WHOLE_BLOCKS or order.number % _WHOLE_BLOCK_EVERY == 0
    is_whole = is_sampled or not plan.stops_early
    if not (is_whole or plan.keeps_hands or plan.adapts):
        _play_partings(plan, order, tables, block)
    else:
        for number in order.deals:
            _play_deal(plan, number, tables, block, is_whole)
    for table in chain.from_iterable(tables):
        table.close(block)


def _play_deal(plan: Plan, number: int, tables: Tables, block: Block, is_whole: bool) -> None:
    deal, totals = plan.cash_deal(number), [0.0] * len(plan.entrants)
    for rotation, sides in enumerate(tables):
        hand_id = _hand_id(number, rotation, tables)
        hands = [table.begin(deal, hand_id) for table in sides]
        if len(sides) > 1:
            Fork(plan, sides, block, is_whole).compare(*hands)
        for table, hand in zip(sides, hands, strict=True):
            if is_whole:
                table.score(totals, table.count(hand))
            if plan.keeps_hands:
                block.hands.append(table.logged(hand))
    if is_whole:
        block.scores.append(totals)
    if plan.is_comparison:
        block.differences.append(block.partings.end_deal(len(tables)))


def _play_partings(plan: Plan, order: BlockOrder, tables: Tables, block: Block) -> None:
    """Only the hands of a comparison in which the versions may part."""
    deals = [plan.cash_deal(number) for number in order.deals]
    wanted = [rotations_to_play(plan, tables, deal) for deal in deals]
    for number, deal, rotations in zip(order.deals, deals, wanted, strict=True):
        for rotation in rotations:
            old = tables[rotation][0].begin(deal, _hand_id(number, rotation, tables))
            Fork(plan, tables[rotation], block, False).compare(old, None)
        block.differences.append(block.partings.end_deal(len(tables)))


def _hand_id(deal: int, rotation: int, tables: Tables) -> str:
    return str(deal * len(tables) + rotation + 1)


class WarmUp:
    """One plain session for each lineup, on cards of its own, which is not scored.

    Each block starts from what that session's players know by then. So blocks can be played
    anywhere and in any order, and still meet players who know their table.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan, self._played = plan, 0
        self._sessions = [self._session(side) for side in range(len(plan.lineups) * plan.warms_up)]
        self._tables: list[MatchTable] = []

    def memories(self, block: int) -> list[TableMemory]:
        """For blocks in rising order."""
        # It goes on, ever more slowly, so that no one sample of hands decides what is believed.
        while self._sessions and self._played < WARM_UP_HANDS + 30 * block**0.7:
            self._tables, self._played = [next(hands) for hands in self._sessions], self._played + 1
        # A tournament is a session of its own, and only the statistics outlast it.
        return [table.memory(whole=not self._plan.level_hands) for table in self._tables]

    def _session(self, side: int) -> Iterator[MatchTable]:
        """Yields the table after each hand."""
        plan = self._plan
        table = MatchTable(plan, side, 0, None)
        for number in count(-1, -1):
            if plan.level_hands:
                table = MatchTable(plan, side, 0, table.memory(whole=False))
                yield from (table for _ in tournament_hands(plan, table, number, f"w{number}"))
            else:
                hand = table.begin(plan.cash_deal(number, button=~number), f"w{number}")
                hand.play_out()
                table.finish(hand)
                yield table
