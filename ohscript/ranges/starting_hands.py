"""The 169 starting hands as a 13x13 grid: pairs on the diagonal, suited hands above it."""

from ohscript.cards import RANK_LETTERS

_RANKS = RANK_LETTERS[::-1]

HAND_ROWS = tuple(
    tuple(
        2 * row if i == j else f"{row}{column}s" if i < j else f"{column}{row}o"
        for j, column in enumerate(_RANKS)
    )
    for i, row in enumerate(_RANKS)
)
HANDS = tuple(hand for row in HAND_ROWS for hand in row)
