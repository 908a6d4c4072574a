"""Plays a record through the betting rules, into a `Hand`."""

from collections.abc import Generator

from ohscript.cards import Card, card_name
from ohscript.errors import HistoryError
from ohscript.game.betting import Betting
from ohscript.game.hand import Hand
from ohscript.game.host import NO_HOST, Host
from ohscript.game.moves import BOARD, CALL, CHECK, FOLD, PREFLOP, RAISE, RIVER, Post
from ohscript.game.table import NO_CHAIR
from ohscript.histories.money import Amount, money_text
from ohscript.histories.record import (
    ADD,
    CUT_OFF,
    DOES_NOT_ADD_UP,
    HOUSE,
    MATCH,
    OTHER_GAME,
    TO,
    BadHand,
    Record,
)
from ohscript.histories.seating import PLAYABLE, set_table
from ohscript.histories.winnings import checked_winnings, payout, whole_chips

_GAME_NAMES = {
    "omaha5": "five-card Omaha",
    "omaha5_hilo": "five-card Omaha",
    "omaha6": "six-card Omaha",
    "omaha6_hilo": "six-card Omaha",
    "novelty": "this room's own variant",
    "shortdeck": "short-deck hold'em",
}


def building(record: Record) -> Generator[None, None, Hand]:
    """Returns the hand, or raises an `Error` that says why formulas cannot be run on it.

    It pauses between its stages, so that many hands can go through them together.
    """
    if record.fault:
        raise BadHand(*record.fault)
    if record.variant and record.variant not in PLAYABLE:
        game = _GAME_NAMES.get(record.variant, record.variant)
        raise BadHand(OTHER_GAME, f"formulas cannot play {game}")
    if not record.finished and not record.may_stop_early:
        raise BadHand(CUT_OFF, "the text stops before the hand ends")
    if record.unread_line:
        raise HistoryError(f"this line is not understood: `{record.unread_line[:200]}`")
    if not record.variant:
        raise HistoryError("the text does not say which game this is")
    record.check_length()
    table, chairs, chip = set_table(record)
    betting = Betting(table)
    yield
    uncalled, before_turns = _play(record, betting, chairs, chip)
    yield
    if not record.may_stop_early and not betting.finished:
        _check_nothing_is_due(betting)
    won = checked_winnings(record, betting, chairs, chip, uncalled)
    winnings = won and {chair: amount // chip for chair, amount in won.items() if amount > 0}
    is_uneven = won and winnings and sum(winnings.values()) * chip != sum(won.values())
    if won and is_uneven:
        winnings = whole_chips(won, betting, chip)
    indexes = None
    if record.action_indexes:
        first = len(betting.log) - len(record.action_indexes)
        indexes = dict(enumerate(record.action_indexes, first))
    hand = Hand(
        betting,
        _holes(record, chairs, table.variant.hole_size),
        winnings,
        hero=table.name_at(chairs[""]) if record.hero == "" in chairs else record.hero,
        host=Host(**record.host) if record.host else NO_HOST,
        action_indexes=indexes,
    )
    hand.before_turns = before_turns
    if record.side_deals or is_uneven:
        hand.side_deals, hand.payout = record.side_deals, payout(record, won or {}, chairs)
    if record.other_boards:
        hand.other_boards = tuple(record.other_boards.values())
    if record.hero is None and len(record.own_cards) == table.variant.hole_size:
        hand.own_cards = record.own_cards
    return hand


def _play(
    record: Record, betting: Betting, chairs: dict[str, int], chip: Amount
) -> tuple[dict[int, int], dict[int, Betting]]:
    """Makes every move. Returns the chips that nobody called, and the table at hero's turns."""
    before_turns, hero = {}, record.hero
    uncalled: dict[int, int] = {}
    act = betting.act
    for kind, name, amount in record.events:
        chair = chairs.get(name, NO_CHAIR)
        if chair == NO_CHAIR and name != HOUSE:
            raise HistoryError(f"`{name}` plays, but has no seat")
        if name == hero and type(kind) is not Post:
            before_turns[len(betting.log)] = betting.copy()
        if kind is FOLD:
            # Rooms also log folds by players who hold no cards, or have already won.
            if chair == betting.actor or (betting.playing >> chair & 1 and betting.contested):
                act(chair, FOLD, lenient=True)
        elif type(kind) is Post:
            betting.post(kind, chair, amount // chip)
        elif kind is BOARD:
            if betting.largest_bet:
                _note_uncalled(betting, uncalled)
            shown = len(betting.board)
            betting.deal(record.board[shown : shown + amount], lenient=True)
        elif kind is CHECK:
            if betting.balances[chair] or betting.largest_bet:  # some rooms check for an all-in
                act(chair, CHECK, lenient=True)
        elif kind is MATCH:
            act(chair, CALL if betting.to_call(chair) else CHECK, lenient=True)
        elif kind is TO or kind is ADD or kind is CALL:
            bet = betting.bets[chair]
            total = amount // chip + (0 if kind is TO else bet)
            due = bet + betting.to_call(chair)
            if total > due and kind is not CALL:
                if betting.actor == NO_CHAIR:
                    _check_first_action(betting, chair)
                act(chair, RAISE, total, lenient=True)
            elif total == due or _calls_a_short_blind(betting, total):
                act(chair, CALL, total, lenient=True)
            else:
                paid, owed = money_text((total - bet) * chip), money_text((due - bet) * chip)
                raise BadHand(DOES_NOT_ADD_UP, f"{name} puts in {paid} where a call is {owed}")
    if betting.largest_bet:
        _note_uncalled(betting, uncalled)
    return uncalled, before_turns


def _check_first_action(betting: Betting, chair: int) -> None:
    """Acting again in a round that has closed means that a street's line is missing."""
    for move in betting.log:
        if (move.chair, move.street) == (chair, betting.street) and not isinstance(move.kind, Post):
            name = betting.table.name_at(chair)
            raise HistoryError(f"{name} bets after the betting round is over")


def _calls_a_short_blind(betting: Betting, total: int) -> bool:
    """Rooms differ on what it costs to call a big blind who is all in for less."""
    return betting.street == PREFLOP and betting.largest_bet <= total <= betting.table.big_blind


def _note_uncalled(betting: Betting, uncalled: dict[int, int]) -> None:
    chair, excess = betting.uncalled()
    if excess:
        uncalled[chair] = uncalled.get(chair, 0) + excess


def _check_nothing_is_due(betting: Betting) -> None:
    for chair in betting.order:
        if betting.waiting >> chair & 1 and betting.bets[chair] < betting.largest_bet:
            name = betting.table.name_at(chair)
            raise BadHand(DOES_NOT_ADD_UP, f"the hand ends while {name} still faces a bet")
    if betting.street != RIVER:
        raise BadHand(CUT_OFF, "the text ends before the river, with several players in the hand")


def _holes(record: Record, chairs: dict[str, int], size: int) -> dict[int, tuple[Card, ...]]:
    holes = {}
    seen = list(record.board)
    if record.hero in record.holes and record.hero not in chairs:
        raise HistoryError(f"`{record.hero}` is dealt cards, but has no seat")
    for name, cards in record.holes.items():
        if len(cards) > size:
            raise HistoryError(f"{name} holds {len(cards)} cards in a game of {size}")
        if len(cards) == size and name in chairs:
            holes[chairs[name]] = cards
            seen += cards
    if len(set(seen)) < len(seen):
        twice = next(card for card in seen if seen.count(card) > 1)
        raise HistoryError(f"{card_name(twice)} is dealt twice")
    return holes
