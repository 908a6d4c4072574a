"""The words and amounts of spot text, shared by its reader and its writer."""

import re
from decimal import Decimal

from ohscript.errors import StateError
from ohscript.game.moves import Post
from ohscript.game.table import Table, number_text

NUMBER = r"(?:\d{1,18}(?:\.\d{0,12})?|\.\d{1,12})"
AMOUNT = rf"(?:[$€£]{NUMBER}|{NUMBER}(?: ?bb\b)?)"
POSITION = r"[a-z]+(?:\+?\d)?"

DEFAULT_BLINDS = (Decimal(1), Decimal(2))
DEFAULT_DEPTH = 100
# After a move, it means "as played": out of turn, or against the rules.
# As the last part, it means that hero now acts out of turn.
AS_PLAYED = "!"
# At the end, it means that nobody else has acted, so it may not be hero's turn.
STOP = "..."
# `draw 7` gives the hand other random draws. The two words together are then its id.
DRAW = "draw"

POST_WORDS = {
    Post.ANTE: "ante",
    Post.TABLE_ANTE: "table-ante",
    Post.DEAD: "dead",
    Post.SMALL_BLIND: "small-blind",
    Post.BIG_BLIND: "big-blind",
    Post.STRADDLE: "straddle",
    Post.EXTRA_BLIND: "post",
}


def default_chairs(players: int) -> tuple[int, ...]:
    """Chairs in deal order: the small blind is in chair 0, heads-up too."""
    return (1, 0) if players == 2 else tuple(range(players))


def read_amount(text: str, table: Table) -> int:
    """Chips, from big blinds (`2.5`, `2.5bb`) or from money (`$5`)."""
    if not re.fullmatch(AMOUNT, text, re.IGNORECASE):
        raise StateError(f"`{text}` is not an amount: write big blinds (2.5) or money ($5)")
    if text[0] in "$€£":
        return table.chips(Decimal(text[1:]))
    return table.nearest_chips(Decimal(text.lower().rstrip("b ")) * table.money(table.big_blind))


def amount_text(chips: int, table: Table, suffix: str = "") -> str:
    """In big blinds where two decimals say it exactly, and otherwise in money."""
    hundredths, rest = divmod(100 * chips, table.big_blind)
    if rest:
        return f"${number_text(table.money(chips))}"
    whole, cents = divmod(hundredths, 100)
    return (f"{whole}.{cents:02}".rstrip("0") if cents else str(whole)) + suffix
