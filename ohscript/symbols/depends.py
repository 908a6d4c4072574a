"""What a symbol's value depends on. That decides where the value may be kept and reused.

A symbol that needs only the betting is worked out once for all deals that are bet the same way,
and one that needs only the cards once for all turns of a street. A declaration includes what the
symbol reads through other symbols. A test reads each symbol with everything else taken away.
"""

from enum import IntFlag


class Depends(IntFlag):
    NOTHING = 0
    BETTING = 1  # the table, the stacks, the host's fields and the actions so far
    BOARD = 2
    HOLE = 4
    SUITS = 8  # before the flop it tells AhKh from AsKs, or from KhAh
    NAMES = 16  # who sits in which chair
    SEED = 32  # sampled, but the same for the same cards
    CHANCE = 64  # drawn anew for each hand
    EARLIER_TURNS = 128  # hero's, in this hand
    EARLIER_HANDS = 256
    FORMULA = 512  # its functions and lists, which `uses` names
    EFFECT = 1024  # reading it does something, so no read may be skipped


(
    BETTING,
    BOARD,
    HOLE,
    SUITS,
    NAMES,
    SEED,
    CHANCE,
    EARLIER_TURNS,
    EARLIER_HANDS,
    FORMULA,
    EFFECT,
) = Depends
CARDS = HOLE | BOARD
EXACT_CARDS = CARDS | SUITS
SESSION = BETTING | EARLIER_HANDS
