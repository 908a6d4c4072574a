"""One hand as its room wrote it: what a reader fills in and the builder plays out."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from ohscript.cards import DECK, Card, card_name, parse_cards
from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, Action, Dealing, Post
from ohscript.histories.money import ONE, Amount

# Why a hand is skipped.
CUT_OFF = "cut off"
CANCELLED = "cancelled"
OTHER_GAME = "other game"
OTHER_ROOM = "other room"
DOES_NOT_ADD_UP = "does not add up"
UNREADABLE = "unreadable"
NOT_A_HISTORY = "not a history"  # a whole file
SKIP_KINDS = (
    CUT_OFF,
    CANCELLED,
    OTHER_GAME,
    OTHER_ROOM,
    DOES_NOT_ADD_UP,
    UNREADABLE,
    NOT_A_HISTORY,
)

# No real hand comes near these. They keep the time spent on a damaged one short.
MOST_EVENTS, MOST_SEATS = 1000, 30

HOUSE = "\0house"  # deals the board, and posts the money that a room adds to a pot


class Put(StrEnum):
    """Chips put in, where the amount decides what they are."""

    ADD = "add"  # the amount is added to the player's bet
    TO = "to"  # the amount is the player's total on this street
    MATCH = "match"  # a check or a call, with no amount
    BOTH_BLINDS = "both blinds"  # a post: one big blind of it is live, and the rest dead


ADD, TO, MATCH, BOTH_BLINDS = Put

# What, who, and the amount. A post or a call adds its amount. A deal's is its number of cards.
Event = tuple[Action | Post | Dealing | Put, str, Amount]


class BadHand(HistoryError):
    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class RawHand(NamedTuple):
    """One hand's text, cut from its file and not yet parsed. It pickles."""

    format: str  # empty if this is no hand but a fault, which `text` describes
    text: str
    file: str
    line: int
    context: str = ""  # what the rest of the file says about the hand


class Record:
    """Readers set only what the text says. The class's values stand for "not said"."""

    source = ("", "")  # the format and the text that were read
    id = ""
    variant = ""  # holdem, omaha, omaha_hilo; or a game that is only listed, such as omaha5
    limit = ""  # nl, pl, fl
    small_blind: Amount = 0  # without a big blind here, the posts give both
    big_blind: Amount = 0
    states_blinds = False  # in fixed limit too, where most rooms give the bets instead
    big_bet: Amount = 0
    ante: Amount = 0
    chip: Amount = ONE  # or smaller, if the amounts need it
    raise_caps = (3, 4)
    full_blind = True
    chairs = 0
    button: int | None = None  # a seat number
    # Set by formats that also give the button and the posts exactly. Else, those who post or act.
    dealt: Sequence[str] | None = None
    hero: str | None = None
    board: tuple[Card, ...] = ()  # the first, if there are several
    other_boards: Mapping[str, tuple[Card, ...]] = {}  # by the run's name, such as "second"
    second_board_at: int | None = None  # a place among the events
    own_cards: tuple[Card, ...] = ()  # of whoever saved the log, named or not
    action_indexes: Sequence[int] = ()  # in PHH `actions`, of each event after the posts

    finished = False  # the text goes on to the hand's end
    may_stop_early = False  # the format allows a hand without an end
    fault: tuple[str, str] | None = None  # the kind of skip and the reason, if a reader knows one
    unread_line = ""  # the first that is not understood, and that may move chips or cards

    # The room's own sums, against which the actions are checked.
    total_pot: Amount | None = None  # before rake
    rake: Amount | None = None  # with jackpot fees
    listed_fees: Amount | None = None  # in place of `rake`, where the room may take more
    withheld: Amount = 0  # house money that is in the pot, but not in the winnings
    cash_outs: Mapping[str, Amount] = {}  # the part of `won` that comes from side deals
    returned: Amount | None = None  # uncalled bets
    uncalled_inside: bool | None = False  # whether the sums hold the uncalled bet; None: either
    side_deals = False  # cash-outs or insurance: the winnings need not make the pot
    rounding: Amount = 0  # how far off the sums may be

    def __init__(self) -> None:
        self.seats: dict[str, tuple[int, Amount | None]] = {}  # number and stack, by name
        self.away: set[str] = set()  # marked as sitting out, whether dealt in or not
        self.all_in: set[str] = set()  # gives the stack of a player without a seat line
        self.events: list[Event] = []
        self.holes: dict[str, tuple[Card, ...]] = {}
        self.won: dict[str, Amount] = {}
        self.host: dict[str, Any] = {}  # fields of `Host`

    def seat(self, number: int, name: str, stack: Amount | None) -> None:
        if name in self.seats:
            raise HistoryError(f"two seats have the name `{name}`")
        if len(self.seats) == MOST_SEATS:
            raise HistoryError(f"it has more than {MOST_SEATS} seats")
        self.seats[name] = (number, stack)

    def check_length(self) -> None:
        if len(self.events) > MOST_EVENTS:
            raise HistoryError(f"it has more than {MOST_EVENTS:,} actions")

    def deal(self, cards: tuple[Card, ...]) -> None:
        """Add board cards, which may be those of several streets."""
        while cards:
            street = cards[: 1 if self.board else 3]
            self.events.append((BOARD, HOUSE, len(street)))
            self.board += street
            cards = cards[len(street) :]

    def show(self, name: str, cards: tuple[Card, ...]) -> None:
        """Note hole cards. A player may show fewer than they hold."""
        if len(cards) > len(self.holes.get(name, ())):
            self.holes[name] = cards

    def win(self, name: str, amount: Amount) -> None:
        self.won[name] = self.won.get(name, 0) + amount

    def cash_out(self, name: str, amount: Amount) -> None:
        """Money from a cash-out or from insurance. A premium is negative."""
        self.side_deals = True
        self.cash_outs = {**self.cash_outs, name: self.cash_outs.get(name, 0) + amount}
        self.win(name, amount)


_CARDS = {card_name(card): card for card in DECK}
_PAIRS = re.compile("..?", re.DOTALL).findall


@lru_cache(maxsize=4096)
def cards(text: str) -> tuple[Card, ...]:
    """A card that is written twice is left for the builder to find."""
    try:
        return tuple(map(_CARDS.__getitem__, text.split() if " " in text else _PAIRS(text)))
    except KeyError:
        return parse_cards(text)


def told_apart(names: list[str]) -> list[str]:
    """Where a name repeats, every player's gets their number."""
    if len(set(names)) == len(names):
        return names
    return [f"{name} (p{number})" for number, name in enumerate(names, 1)]


def hole_size(variant: str) -> int:
    if variant.startswith("omaha"):
        return 5 if "5" in variant else 6 if "6" in variant else 4
    return 2
