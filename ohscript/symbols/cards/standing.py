"""Outs, and the hands that beat yours."""

from ohscript import native
from ohscript.symbols.cards.handrank import OPPONENTS, opponents
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import BOARD, CARDS, FORMULA
from ohscript.symbols.registry import Unit, symbol

HOLDINGS = (0, 1326)
NO_FULL_HOUSE = 999


@symbol("ncommoncardsknown", Unit.CARDS, (0, 5), BOARD)
def board_size(spot: Context) -> int:
    """How many board cards are dealt."""
    return len(spot.board)


@symbol("ncardsknown", Unit.CARDS, (0, 9), CARDS)
def known_cards(spot: Context) -> int:
    """How many cards you can see: your hole cards and the board."""
    return len(spot.hole) + len(spot.board)


@symbol("ncardsunknown", Unit.CARDS, (43, 52), CARDS)
def unknown_cards(spot: Context) -> int:
    """How many cards you cannot see."""
    return 52 - known_cards(spot)


@symbol("nouts", Unit.CARDS, (0, 52), CARDS, holdem_only=True)
def outs(spot: Context) -> int:
    """Unseen cards that lift your hand to a higher category, and above the board's own. It is
    generous: 72 on AKQ has six. 0 on the river."""
    return native.nouts(spot.hole_mask, spot.board_mask)


@symbol("ncardsbetter", Unit.CARDS, (0, 52), CARDS, holdem_only=True)
def better_single_cards(spot: Context) -> int:
    """Unseen cards that beat you on their own, together with the board."""
    return native.ncardsbetter(spot.hole_mask, spot.board_mask)


@fact
def standing(spot: Context) -> tuple[int, int, int]:
    """How many holdings beat hero, tie with him and lose to him."""
    return native.nhands(spot.hole_mask, spot.board_mask, omaha=spot.omaha)


@symbol("nhands", Unit.COUNT, (903, 1326), CARDS)
def holdings(spot: Context) -> int:
    """How many two-card holdings an opponent could have."""
    unseen = unknown_cards(spot)
    return unseen * (unseen - 1) // 2


@symbol("nhandshi", Unit.COUNT, HOLDINGS, CARDS)
def better_holdings(spot: Context) -> int:
    """Two-card holdings that beat you on this board."""
    return standing(spot)[0]


@symbol("nhandsti", Unit.COUNT, HOLDINGS, CARDS)
def equal_holdings(spot: Context) -> int:
    """Two-card holdings that tie with you on this board."""
    return standing(spot)[1]


@symbol("nhandslo", Unit.COUNT, HOLDINGS, CARDS)
def worse_holdings(spot: Context) -> int:
    """Two-card holdings that you beat on this board."""
    return standing(spot)[2]


@symbol("prwinnow", Unit.SHARE, depends=CARDS | FORMULA, uses=(OPPONENTS,))
def chance_ahead(spot: Context) -> float:
    """The chance that you are ahead of `f$prwin_number_of_opponents` random hands right now,
    with no more cards to come."""
    return (worse_holdings(spot) / holdings(spot)) ** opponents(spot)


@symbol("prlosnow", Unit.SHARE, depends=CARDS | FORMULA, uses=(OPPONENTS,))
def chance_behind(spot: Context) -> float:
    """The chance that one of `f$prwin_number_of_opponents` random hands beats you right now."""
    _, equal, worse = standing(spot)
    return 1 - ((equal + worse) / holdings(spot)) ** opponents(spot)


@symbol("nutfullhouseorfourofakind", Unit.NUMBER, (1, NO_FULL_HOUSE), CARDS, holdem_only=True)
def full_house_place(spot: Context) -> int:
    """Your place among the full houses and quads that are possible: 1 is the best. 999 if your
    hand is neither."""
    return native.nut_full_house(spot.hole_mask, spot.board_mask)[0]


@symbol("nutfullhouseorfourofakind_ntotal", Unit.COUNT, (0, 15), CARDS, holdem_only=True)
def possible_full_houses(spot: Context) -> int:
    """How many different full houses and quads are possible, yours included. 0 if your hand is
    neither."""
    return native.nut_full_house(spot.hole_mask, spot.board_mask)[1]
