"""Who wins what when the betting is over: side pots, split pots and odd chips."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ohscript import native
from ohscript.cards import Card, mask_of, rank_of
from ohscript.errors import StateError
from ohscript.game.betting import Betting
from ohscript.game.moves import Post
from ohscript.game.table import NO_CHAIR, Variant

# These go into the main pot, and are no stake of the player who pays them.
_FOR_THE_TABLE = (Post.DEAD, Post.TABLE_ANTE)


class Pot(NamedTuple):
    amount: int
    chairs: tuple[int, ...]  # who can win it, from the button's left


def stakes(betting: Betting) -> list[int]:
    """What each chair has lost to the pot, its uncalled bet not counted."""
    seats = zip(betting.table.seats, betting.balances, strict=True)
    paid = [seat.stack - balance if seat else 0 for seat, balance in seats]
    chair, excess = betting.uncalled()
    paid[chair] -= excess
    return paid


def pots(betting: Betting) -> list[Pot]:
    """The main pot, then the side pots. Uncalled bets are in none."""
    live, dead = stakes(betting), 0
    for move in betting.log:
        if type(move.kind) is not Post:
            break
        if move.kind in _FOR_THE_TABLE:
            dead += move.paid
            if move.chair != NO_CHAIR:
                live[move.chair] -= move.paid
    players = [chair for chair in betting.order if betting.playing >> chair & 1]
    levels = sorted({live[chair] for chair in players})
    found, taken = [], 0
    for level in levels:
        # The last pot also takes what folded players put in above every live stake.
        so_far = dead + sum(live if level == levels[-1] else [min(paid, level) for paid in live])
        if so_far > taken:
            found.append(Pot(so_far - taken, tuple(c for c in players if live[c] >= level)))
        taken = so_far
    return found


def settle(betting: Betting, holes: Mapping[int, Sequence[Card]]) -> dict[int, int]:
    """The chips that each winner takes from the pots. A player without known cards has mucked."""
    if not betting.finished:
        raise StateError("the hand is not over")
    if not betting.contested:
        return {betting.playing.bit_length() - 1: betting.pot - betting.uncalled()[1]}
    variant, board = betting.table.variant, betting.board
    shown = {c: holes[c] for c in betting.order if betting.playing >> c & 1 and holes.get(c)}
    highs = {chair: high_value(variant, hole, board) for chair, hole in shown.items()}
    lows = {}
    if variant is Variant.OMAHA_HILO:
        lows = {chair: low for chair, hole in shown.items() if (low := low_value(hole, board))}

    # Pots with the same winners are shared out as one, so that odd chips do not add up.
    shares: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = {}
    for amount, chairs in pots(betting):
        high = chairs if len(chairs) == 1 else _best(highs, chairs)
        if not high:
            raise StateError("nobody in a contested pot shows their cards")
        winners = (high, _best(lows, chairs))
        shares[winners] = shares.get(winners, 0) + amount
    winnings: dict[int, int] = {}
    for (high, low_winners), amount in shares.items():
        low_half = amount // 2 if low_winners else 0
        for chairs, chips in ((high, amount - low_half), (low_winners, low_half)):
            for place, chair in enumerate(chairs):
                each, odd = divmod(chips, len(chairs))
                winnings[chair] = winnings.get(chair, 0) + each + (0 if place else odd)
    return winnings


def _best(values: Mapping[int, int], chairs: tuple[int, ...]) -> tuple[int, ...]:
    best = max((values[chair] for chair in chairs if chair in values), default=-1)
    return tuple(chair for chair in chairs if values.get(chair) == best)


def high_value(variant: Variant, hole: Sequence[Card], board: Sequence[Card]) -> int:
    if variant is Variant.HOLDEM:
        return native.pokerval(mask_of(hole) | mask_of(board))
    return native.omaha_pokerval(mask_of(hole), mask_of(board))


def low_value(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """The strength of the best eight-or-better low, or 0. As bits, a smaller low is less."""

    def low_bits(cards: Sequence[Card]) -> set[int]:
        return {1 << rank_of(card) % 14 for card in cards if rank_of(card) % 14 <= 8}

    lows = [
        sum(two) | sum(three)
        for two in combinations(low_bits(hole), 2)
        for three in combinations(low_bits(board).difference(two), 3)
    ]
    return 512 - min(lows, default=512)
