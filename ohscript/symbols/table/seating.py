"""Who sits where. Sets of chairs are bit masks."""

from functools import lru_cache

from ohscript.game.moves import STRADDLE, Post
from ohscript.game.table import MAX_CHAIRS, NO_CHAIR
from ohscript.symbols.context import Context, fact

CHAIRS = range(MAX_CHAIRS)
ANY_CHAIR = (0, MAX_CHAIRS - 1)
CHAIR_OR_NONE = (NO_CHAIR, MAX_CHAIRS - 1)
ANY_CHAIRS = (0, (1 << MAX_CHAIRS) - 1)
OPPONENT_COUNT = (0, MAX_CHAIRS - 1)
NOT_NEGATIVE = (0, float("inf"))


class Seating:
    """Hands with the same players dealt in and the same blinds share one."""

    __slots__ = ("big_blind", "by_position", "order", "small_blind")

    def __init__(self, order: tuple[int, ...], small_blind: int, big_blind: int) -> None:
        self.order, self.small_blind, self.big_blind = order, small_blind, big_blind
        if big_blind == NO_CHAIR:
            # The ante took that player's last chip, so the history shows no blind.
            self.big_blind = order[0] if small_blind == NO_CHAIR else self.after(small_blind)
        # The big blind, the small blind, and back from the button. Heads-up, two are one chair.
        earlier = map(self.before_button, range(1, MAX_CHAIRS - 2))
        self.by_position = (self.big_blind, small_blind, order[-1], *earlier)

    def after(self, chair: int) -> int:
        """The next chair that was dealt in."""
        return self.order[(self.order.index(chair) + 1) % len(self.order)]

    @property
    def under_the_gun(self) -> int:
        return self.after(self.big_blind) if len(self.order) > 2 else NO_CHAIR

    def before_button(self, places: int) -> int:
        """The chair dealt that many places before the last, unless it is a blind."""
        chair = self.order[-1 - places] if places < len(self.order) else NO_CHAIR
        return NO_CHAIR if chair in (self.small_blind, self.big_blind) else chair


_shared_seating = lru_cache(maxsize=256)(Seating)


def seating(spot: Context) -> Seating:
    betting = spot.betting
    return _shared_seating(betting.order, betting.small_blind_chair, betting.big_blind_chair)


def seated(spot: Context) -> int:
    return sum([1 << chair for chair, seat in enumerate(spot.table.seats) if seat])


def active(spot: Context) -> int:
    seats = enumerate(spot.table.seats)
    return sum([1 << chair for chair, seat in seats if seat and not seat.sitting_out])


@fact
def opponents(spot: Context) -> list[int]:
    """Those who hold cards, lowest chair first."""
    others = spot.betting.playing & ~(1 << spot.hero)
    return [chair for chair in range(others.bit_length()) if others >> chair & 1]


def bit(chair: int) -> int:
    return 0 if chair == NO_CHAIR else 1 << chair


def place_among(spot: Context, chairs: int, chair: int) -> int:
    """How many of `chairs` come up to and including `chair`, from the button's left."""
    first, through = spot.table.button + 1, (2 << chair) - 1
    if chair >= first:
        return ((chairs & through) >> first).bit_count()
    return (chairs >> first).bit_count() + (chairs & through).bit_count()


def starting_chips(spot: Context, chair: int) -> int:
    seat = spot.table.seats[chair]
    return seat.stack if seat else 0


def preflop_order(spot: Context) -> tuple[int, ...]:
    """The chairs dealt in, ending with the big blind or, if there is one, the last straddler."""
    order, last = spot.betting.order, seating(spot).big_blind
    for move in spot.betting.log:
        if type(move.kind) is not Post:
            break
        if move.kind is STRADDLE:
            last = move.chair
    first = order.index(last) + 1
    return order[first:] + order[:first]


def behind_preflop(spot: Context) -> tuple[int, ...]:
    """The chairs after hero's in the preflop order."""
    acting = preflop_order(spot)
    return acting[acting.index(spot.hero) + 1 :]
