"""What known hands are worth once the betting is over."""

from collections.abc import Sequence

from ohscript.cards import DECK_MASK, CardMask
from ohscript.native import showdowns
from ohscript.native.hands import Hands
from ohscript.native.library import check_cards, check_disjoint
from ohscript.native.showdowns import RULES, ShowdownTally
from ohscript.native.versus import ranges_preflop


def allin_shares(
    game: str, hands: Sequence[CardMask], board: CardMask = 0, dead: CardMask = 0
) -> list[float]:
    """Each hand's exact share of one pot, over all runouts of a hold'em or Omaha board.

    For a side pot, give the hands that contest it, and the others that are known as `dead`.
    """
    rules, taken = RULES[game], dead
    check_cards(board, 0, rules.board_size, "a board")
    for cards in (board, *hands):
        check_disjoint(taken, cards)
        taken |= cards
    if len(hands) == 1:
        return [1.0]
    tally = ShowdownTally()
    players = [Hands.of(rules.hole_size, [(hand, 1)]) for hand in hands]
    if game != "holdem" or board:
        boards = Hands.completions(board, DECK_MASK & ~taken, rules.board_size - board.bit_count())
        showdowns.enumerate_deals(tally, game, players, boards)
    elif len(hands) == 2 and not dead:
        ranges_preflop(tally, *players)
    else:
        showdowns.known_preflop(tally, hands, dead)
    return [tally.results(player).equity for player in range(len(hands))]
