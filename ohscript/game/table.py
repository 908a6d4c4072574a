"""What is fixed when a hand begins. Money is a whole number of the table's `unit`."""

from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import NamedTuple

from ohscript.errors import StateError

MAX_CHAIRS = 10
NO_CHAIR = -1
CENT = Decimal("0.01")
SMALLEST_UNIT = Decimal("1e-12")
# Formulas compute in doubles, which hold whole numbers exactly up to here.
MAX_CHIPS = 2**53

# Makes a named tuple from all its fields, in half the time of its own constructor.
new_tuple = tuple.__new__


class Variant(StrEnum):
    HOLDEM = "holdem"
    OMAHA = "omaha"
    OMAHA_HILO = "omaha_hilo"

    @property
    def hole_size(self) -> int:
        return 2 if self == "holdem" else 4


# What ranges and odds call each variant.
GAME_NAMES = {Variant.HOLDEM: "holdem", Variant.OMAHA: "plo4", Variant.OMAHA_HILO: "plo8"}


class Limit(StrEnum):
    NO_LIMIT = "nl"
    POT_LIMIT = "pl"
    FIXED_LIMIT = "fl"


LIMIT_TITLES = {
    Limit.NO_LIMIT: "No-limit",
    Limit.POT_LIMIT: "Pot-limit",
    Limit.FIXED_LIMIT: "Fixed-limit",
}
GAME_TITLES = {Variant.HOLDEM: "hold'em", Variant.OMAHA: "Omaha", Variant.OMAHA_HILO: "Omaha hi/lo"}


class Seat(NamedTuple):
    name: str
    stack: int  # before antes and blinds
    dealt: bool = True
    sitting_out: bool = False


class Table(NamedTuple):
    seats: tuple[Seat | None, ...]  # by chair; None is an empty chair
    button: int  # may be an empty chair
    small_blind: int
    big_blind: int
    ante: int = 0  # as announced; the log has what each player paid
    unit: Decimal = CENT
    variant: Variant = Variant.HOLDEM
    limit: Limit = Limit.NO_LIMIT
    hand_id: str = ""
    # House rules.
    big_bet: int = 0  # of fixed limit; 0 is twice the big blind
    raise_caps: tuple[int, int] = (3, 4)  # fixed limit's bets and raises: preflop, later streets
    full_blind: bool = False  # a big blind who is all in for less must still be called in full

    def bet_size(self, street: int) -> int:
        """The smallest opening bet of a street, preflop being 1."""
        if street > 2 and self.limit is Limit.FIXED_LIMIT:
            return self.big_bet or 2 * self.big_blind
        return self.big_blind

    def name_at(self, chair: int) -> str:
        seat = self.seats[chair]
        return (seat and seat.name) or f"seat {chair + 1}"

    def money(self, chips: int) -> Decimal:
        return chips * self.unit

    def chips(self, money: Decimal) -> int:
        """An amount of money in chips, which must be whole."""
        chips = self.nearest_chips(money)
        if self.money(chips) != money:
            raise StateError(f"{money} is not a multiple of the smallest chip, {self.unit}")
        return chips

    def nearest_chips(self, money: Decimal) -> int:
        if not money.is_finite() or not 0 <= money < self.money(MAX_CHIPS):
            raise StateError(f"{money} is not an amount that can be on a table")
        return int((money / self.unit).to_integral_value(ROUND_HALF_UP))

    def deal_order(self) -> tuple[int, ...]:
        """The chairs dealt in, from the button's left. Refuses a table that cannot be played."""
        seats, button = self.seats, self.button
        if not 2 <= len(seats) <= MAX_CHAIRS:
            raise StateError(f"a table has 2 to {MAX_CHAIRS} chairs, not {len(seats)}")
        if not 0 <= button < len(seats):
            raise StateError(f"the button is at chair {button}, which the table does not have")
        if self.big_blind <= 0:
            raise StateError("the big blind must be above 0")
        if self.small_blind > self.big_blind:
            raise StateError("the small blind is larger than the big blind")
        early: list[int] = []
        late: list[int] = []
        for chair, seat in enumerate(seats):
            if seat and seat.dealt:
                if seat.stack <= 0:
                    raise StateError(f"{self.name_at(chair)} is dealt in without chips")
                (early if chair > button else late).append(chair)
        if len(early) + len(late) < 2:
            raise StateError("a hand needs at least two players")
        return (*early, *late)


def number_text(number: Decimal) -> str:
    """Plain digits, without an exponent or trailing zeros."""
    return f"{number.normalize():f}"


def money_text(amount: Decimal) -> str:
    """As `number_text`, but 0.5 is 0.50."""
    text = number_text(amount)
    return f"{text}0" if text[-2:-1] == "." else text
