"""Sampled and exact showdowns. Each function adds its results to a `ShowdownTally`."""

from collections.abc import Sequence
from typing import NamedTuple

from ohscript.cards import CardMask
from ohscript.errors import CardError
from ohscript.native.hands import Hands
from ohscript.native.library import check_cards, check_disjoint, ffi, lib, path

MOST_PLAYERS: int = lib.OHS_MOST_PLAYERS
MOST_TALLIED: int = lib.OHS_MOST_TALLIED
BATCH: int = lib.OHS_BATCH
_CACHE_LINE = 64


class ShowdownRules(NamedTuple):
    code: int
    hole_size: int  # at the showdown
    board_size: int
    hi_lo: bool = False


RULES = {
    "holdem": ShowdownRules(lib.OHS_HOLDEM, 2, 5),
    "plo4": ShowdownRules(lib.OHS_OMAHA, 4, 5),
    "plo5": ShowdownRules(lib.OHS_OMAHA, 5, 5),
    "plo6": ShowdownRules(lib.OHS_OMAHA, 6, 5),
    "plo8": ShowdownRules(lib.OHS_OMAHA_HI_LO, 4, 5, hi_lo=True),
    "bigo": ShowdownRules(lib.OHS_OMAHA_HI_LO, 5, 5, hi_lo=True),
    "stud": ShowdownRules(lib.OHS_STUD, 7, 0),
    "stud8": ShowdownRules(lib.OHS_STUD_HI_LO, 7, 0, hi_lo=True),
    "razz": ShowdownRules(lib.OHS_RAZZ, 7, 0),
}


class Results(NamedTuple):
    """One player's means over the deals. In hi/lo, `win` and `tie` are of the high hand."""

    equity: float
    win: float
    tie: float
    scoop: float
    low_win: float
    low_tie: float


class ShowdownTally:
    __slots__ = ("struct",)

    def __init__(self) -> None:
        self.struct = ffi.new("ohs_tally *")

    @property
    def deals(self) -> float:
        """The sum of their weights."""
        deals: float = self.struct.deals
        return deals

    def results(self, player: int) -> Results:
        sums, deals = self.struct.players[player], self.struct.deals
        return Results(
            sums.share / (deals * lib.OHS_POT),
            sums.wins / deals,
            sums.ties / deals,
            sums.scoops / deals,
            sums.low_wins / deals,
            sums.low_ties / deals,
        )

    def swap(self, first: int, second: int) -> None:
        if first != second:
            sums = self.struct.players
            kept = ffi.new("ohs_player_tally *", sums[first])
            sums[first] = sums[second]
            sums[second] = kept[0]

    def odds(self) -> tuple[float, float, float]:
        """How often the first player wins, ties and loses."""
        sums, deals = self.struct.players[0], self.struct.deals
        wins, ties = sums.wins, sums.ties
        return wins / deals, ties / deals, (deals - wins - ties) / deals

    def variance(self, player: int) -> float:
        """Of a player's share of the pot in one sampled deal."""
        sums, deals = self.struct.players[player], self.struct.deals
        spread: float = sums.squares / deals - (sums.share / deals) ** 2
        return max(0.0, spread) / float(lib.OHS_POT**2)


class SampledSeat(NamedTuple):
    """Known cards or a list of hands. Whatever cards are still missing are dealt at random."""

    known: CardMask = 0
    hands: Hands | None = None
    is_dealt: bool = False  # the hands are deals already made, to be used once each


EMPTY_SEAT = SampledSeat()


def sample(
    tally: ShowdownTally,
    game: str,
    players: Sequence[SampledSeat],
    board: SampledSeat,
    dead: SampledSeat,
    trials: int,
    seed: int,
    *,
    attempts: int | None = None,
    seat_by_seat: bool = False,
    tallied: int | None = None,
    portable: bool = False,
) -> int | None:
    """Play `trials` deals, or fewer if the `attempts` at picking hands that fit run out.

    On a clash all hands are picked again, or with `seat_by_seat` only the later one. A seat with
    no hand that fits then takes any cards; the first such seat is returned.
    """
    rules = RULES[game]
    tallied = len(players) if tallied is None else tallied
    if not 1 <= tallied <= min(len(players), MOST_TALLIED) or len(players) > MOST_PLAYERS:
        raise ValueError(f"cannot tally {tallied} of {len(players)} players")
    attempts = 2 * trials + BATCH if attempts is None else attempts
    if not 0 <= trials < 1 << 48 or not 0 <= attempts < 1 << 64:
        raise ValueError(f"cannot run {trials} trials in {attempts} attempts")
    job = ffi.new("ohs_sampling *")
    job.game, job.hole_size = rules.code, rules.hole_size
    job.players, job.tallied, job.seat_by_seat = len(players), tallied, seat_by_seat
    dead_size = dead.hands.size if dead.hands else dead.known.bit_count()
    _check_deck_suffices(len(players) * rules.hole_size + rules.board_size + dead_size)
    sizes = [*[rules.hole_size] * len(players), rules.board_size, dead_size]
    known = 0
    for index, seat in enumerate((*players, board, dead)):
        if seat.hands is not None:
            fewest = attempts if seat.is_dealt else 0 if seat_by_seat else 1
            if seat.known or not 0 < seat.hands.size <= sizes[index] or seat.hands.count < fewest:
                raise ValueError(f"the hands of seat {index} do not suit this deal")
            job.seats[index].range, job.seats[index].is_dealt = seat.hands.struct[0], seat.is_dealt
        elif seat.known:
            check_cards(seat.known, 0, sizes[index], "a board" if seat is board else "a hand")
            check_disjoint(known, seat.known)
            known |= seat.known
            job.seats[index].known = seat.known
    starved: int = lib.ohs_sample(
        path(portable), job, trials, attempts, seed % (1 << 64), tally.struct
    )
    return None if starved < 0 else starved


def enumerate_deals(
    tally: ShowdownTally,
    game: str,
    players: Sequence[Hands],
    boards: Hands,
    taken: CardMask = 0,
    weight: float = 1,
    *,
    portable: bool = False,
) -> None:
    """Play every combination of whole hands without a `taken` card on every whole board."""
    rules = RULES[game]
    _check_players(len(players))
    check_cards(taken, 0, 52, "the deck")
    if boards.size != rules.board_size or any(hands.size != rules.hole_size for hands in players):
        raise ValueError("hands and boards must be whole")
    width = min(BATCH, -(-boards.count // 16) * 16)
    words = sum(hands.count for hands in players) * width * lib.OHS_SCRATCH_WORDS
    # Loads that straddle two cache lines would cost twice.
    space = ffi.new("uint16_t[]", words + _CACHE_LINE // 2)
    scratch = space + -int(ffi.cast("uintptr_t", space)) % _CACHE_LINE // 2
    lib.ohs_enumerate(
        path(portable),
        rules.code,
        [hands.struct[0] for hands in players],
        len(players),
        taken,
        boards.struct.hands,
        boards.count,
        weight,
        scratch,
        tally.struct,
    )


def known_preflop(
    tally: ShowdownTally,
    hands: Sequence[CardMask],
    dead: CardMask = 0,
    weight: float = 1,
    *,
    portable: bool = False,
) -> None:
    """Play known hold'em hands on every board."""
    _check_players(len(hands))
    check_cards(dead, 0, 52, "the deck")
    taken = dead
    for hand in hands:
        check_cards(hand, 2, 2, "a hand")
        check_disjoint(taken, hand)
        taken |= hand
    _check_deck_suffices(taken.bit_count() + 5)
    lib.ohs_known_preflop(path(portable), list(hands), len(hands), dead, weight, tally.struct)


def against_random(
    tally: ShowdownTally,
    hole: CardMask,
    board: CardMask,
    opponents: int,
    dead: CardMask = 0,
    weight: float = 1,
    *,
    tally_opponents: bool = True,
    portable: bool = False,
) -> None:
    """Play a hold'em hand against one or two random hands, on every runout from the flop on."""
    check_cards(hole, 2, 2, "a hand")
    check_cards(board, 3, 5, "a board")
    check_cards(dead, 0, 52, "the deck")
    check_disjoint(hole, board)
    check_disjoint(hole | board, dead)
    if opponents not in (1, 2):
        raise ValueError(f"cannot count deals for {opponents} opponents")
    _check_deck_suffices(dead.bit_count() + 7 + 2 * opponents)
    lib.ohs_against_random(
        path(portable), hole, board, dead, opponents, tally_opponents, weight, tally.struct
    )


def _check_players(count: int) -> None:
    if not 1 <= count <= MOST_TALLIED:
        raise ValueError(f"a showdown takes 1 to {MOST_TALLIED} players, not {count}")


def _check_deck_suffices(cards: int) -> None:
    if cards > 52:
        raise CardError(f"the deal needs {cards} cards, and the deck has 52")
