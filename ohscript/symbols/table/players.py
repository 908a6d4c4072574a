"""Players and opponents."""

from collections.abc import Callable

from ohscript.game.table import MAX_CHAIRS
from ohscript.symbols.context import Context
from ohscript.symbols.registry import Unit, declare, symbol
from ohscript.symbols.table.seating import (
    ANY_CHAIRS,
    OPPONENT_COUNT,
    active,
    bit,
    opponents,
    seated,
    seating,
)


def _declare_set(word: str, chairs: Callable[[Context], int], who: str, least: int = 0) -> None:
    """The set of chairs and its size, each with hero and without."""

    def others(spot: Context) -> int:
        return chairs(spot) & ~(1 << spot.hero)

    declare(
        f"nplayers{word}",
        lambda spot: chairs(spot).bit_count(),
        f"Players {who}, you included.",
        Unit.COUNT,
        (least, 2 if word == "blind" else MAX_CHAIRS),
    )
    declare(
        f"nopponents{word}",
        lambda spot: others(spot).bit_count(),
        f"Opponents {who}.",
        Unit.COUNT,
        (max(0, least - 1), 2 if word == "blind" else MAX_CHAIRS - 1),
    )
    for group, read in (("players", chairs), ("opponents", others)):
        doc = f"The chairs that `n{group}{word}` counts: bit 0 is chair 0."
        declare(f"{group}{word}bits", read, doc, Unit.BITS, ANY_CHAIRS)


def _all_in(spot: Context) -> int:
    betting = spot.betting
    empty = sum([1 << chair for chair in betting.order if not betting.balances[chair]])
    return empty & betting.playing & active(spot)


def _blinds(spot: Context) -> int:
    return bit(seating(spot).small_blind) | bit(seating(spot).big_blind)


_declare_set("seated", seated, "at the table, dealt in or not", 2)
_declare_set("active", active, "seated and not sitting out")
_declare_set("dealt", lambda spot: spot.betting.dealt, "dealt into this hand", 2)
_declare_set("playing", lambda spot: spot.betting.playing, "who hold cards, all in or not", 1)
_declare_set("allin", _all_in, "who are all in and not sitting out")
_declare_set("blind", _blinds, "who posted the small or the big blind", 1)


@symbol("bblindbits", Unit.BITS, (1, bit(MAX_CHAIRS - 1)))
def big_blind_bit(spot: Context) -> int:
    """The bit of the big blind's chair."""
    return bit(seating(spot).big_blind)


@symbol("nopponentschecking", Unit.COUNT, OPPONENT_COUNT)
def opponents_without_bet(spot: Context) -> int:
    """Opponents who hold cards and have no bet on this street, whether or not they have acted."""
    bets = spot.betting.bets
    return [bets[chair] for chair in opponents(spot)].count(0)


@symbol("nopponentsbetting", Unit.COUNT, OPPONENT_COUNT)
def opponents_with_bet(spot: Context) -> int:
    """Opponents with chips in on this street: blinds, callers and those who then folded too."""
    bets = spot.betting.bets
    return len(bets) - bets.count(0) - (bets[spot.hero] > 0)


@symbol("nopponentsfolded", Unit.COUNT, OPPONENT_COUNT)
def opponents_folded(spot: Context) -> int:
    """Opponents who have folded in this hand."""
    return len(spot.betting.order) - 1 - len(opponents(spot))


@symbol("nplayerscallshort", Unit.COUNT, OPPONENT_COUNT)
def players_short(spot: Context) -> int:
    """Players who hold cards and have not matched the bet, you and all-in players included."""
    betting = spot.betting
    bets = [betting.bets[chair] for chair in betting.order if betting.playing >> chair & 1]
    return len(bets) - bets.count(max(bets))


@symbol("issittingout", Unit.TRUTH)
def sitting_out(spot: Context) -> bool:
    """Your seat is marked as sitting out."""
    return not active(spot) >> spot.hero & 1


@symbol("issittingin", Unit.TRUTH)
def sitting_in(spot: Context) -> bool:
    """Your seat is not marked as sitting out."""
    return not sitting_out(spot)
