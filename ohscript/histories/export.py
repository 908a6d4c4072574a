"""From a hand, played or skipped, back to a record in which nothing is left unsaid."""

from copy import copy

from ohscript.game.hand import Hand
from ohscript.game.host import NO_HOST
from ohscript.game.moves import BOARD, RAISE
from ohscript.game.table import NO_CHAIR
from ohscript.histories.money import ONE
from ohscript.histories.record import ADD, HOUSE, Record
from ohscript.histories.seating import dealt_in, stable_id
from ohscript.histories.stream import Skip


def full_record(item: Hand | Skip) -> Record:
    """Its `dealt` runs from the button's left, and its winnings hold no uncalled bet."""
    return _of_hand(item) if isinstance(item, Hand) else _of_skip(item)


def _of_hand(hand: Hand) -> Record:
    table, record = hand.table, Record()
    chip = record.chip = int(table.unit * ONE)
    names = {chair: table.name_at(chair) for chair, seat in enumerate(table.seats) if seat}
    record.id, record.hero = hand.id, hand.hero
    record.source, record.own_cards = hand.source, hand.own_cards
    record.variant, record.limit = table.variant.value, table.limit.value
    record.small_blind, record.big_blind = table.small_blind * chip, table.big_blind * chip
    record.ante, record.big_bet = table.ante * chip, table.big_bet * chip
    record.raise_caps, record.full_blind = table.raise_caps, table.full_blind
    record.chairs, record.button = len(table.seats), table.button + 1
    record.dealt, record.board = hand.players, hand.betting.board
    for chair, seat in enumerate(table.seats):
        if seat:
            record.seat(chair + 1, names[chair], seat.stack * chip)
            if seat.sitting_out:
                record.away.add(names[chair])
    for move in hand.betting.log:
        kind, name = move.kind, HOUSE if move.chair == NO_CHAIR else names[move.chair]
        if kind is BOARD:
            record.events.append((BOARD, HOUSE, len(move.cards)))
        else:
            record.events.append((ADD if kind is RAISE else kind, name, move.paid * chip))
    record.holes = {names[chair]: tuple(cards) for chair, cards in hand.holes.items()}
    record.won = {names[chair]: chips * chip for chair, chips in hand.winnings.items()}
    record.finished = hand.betting.finished
    record.side_deals = hand.side_deals
    _add_payout(record, hand, names)
    record.host = {
        name: value
        for name, value, unsaid in zip(NO_HOST._fields, hand.host, NO_HOST, strict=True)
        if value != unsaid
    }
    return record


def _add_payout(record: Record, hand: Hand, names: dict[int, str]) -> None:
    payout, rake = hand.payout, hand.rake
    if payout.winnings:
        record.won = {names[c]: int(won * ONE) for c, won in payout.winnings.items() if won > 0}
    record.cash_outs = {name: int(paid * ONE) for name, paid in hand.cash_outs.items()}
    record.listed_fees = None if rake is None else int(rake * ONE)
    record.withheld = int(payout.withheld * ONE)
    record.other_boards = {str(run): board for run, board in enumerate(hand.other_boards, 2)}


def _of_skip(skip: Skip) -> Record:
    record = copy(skip.record or Record())
    record.id = stable_id(record) if record.events else record.id
    record.fault = (skip.kind, skip.message)
    dealt, button = dealt_in(record), record.button or 0
    dealt.sort(key=lambda name: (record.seats[name][0] <= button, record.seats[name][0]))
    record.dealt, record.won = dealt, {}
    return record
