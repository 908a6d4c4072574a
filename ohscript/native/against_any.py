"""Hero's chances against random hands."""

from collections.abc import Sequence

from ohscript.cards import DECK_MASK, CardMask
from ohscript.errors import CardError
from ohscript.native.library import check_cards, check_disjoint, ffi, lib, path
from ohscript.native.showdowns import MOST_PLAYERS

# Ctrl-C is noticed between calls into C.
TRIALS_A_CALL = 1 << 18

Chances = tuple[float, float, float]  # to win, tie and lose

_PATH, _NOT_CARDS = path(False), ~DECK_MASK


def sampled(hole: CardMask, board: CardMask, opponents: int, trials: int, seed: int) -> Chances:
    """Hold'em or Omaha high, by the number of hole cards. The seed has 64 bits."""
    size = hole.bit_count()
    _check(hole, size, board, 0)
    if size not in (2, 4, 5, 6) or not 0 < opponents < MOST_PLAYERS or trials < 1:
        raise ValueError(f"cannot run {trials} trials of {size} cards against {opponents}")
    if (needed := size * (opponents + 1) + 5) > 52:
        raise CardError(f"the deal needs {needed} cards, and the deck has 52")
    wins = ties = deals = 0.0
    for done in range(0, trials, TRIALS_A_CALL):
        count = min(trials - done, TRIALS_A_CALL)
        found = lib.ohs_sampled_chances(_PATH, hole, board, opponents, count, seed ^ done)
        wins, ties, deals = wins + found.wins, ties + found.ties, deals + found.hands
    return wins / deals, ties / deals, (deals - wins - ties) / deals


def exact(hole: CardMask, board: CardMask, opponents: int) -> Chances:
    """Hold'em against one or two, on every runout from the flop on."""
    _check(hole, 2, board, 3)
    if opponents not in (1, 2):
        raise ValueError(f"cannot count deals for {opponents} opponents")
    found = lib.ohs_exact_chances(_PATH, hole, board, opponents)
    deals = found.hands
    return found.wins / deals, found.ties / deals, found.losses / deals


def all_against_one(holes: Sequence[CardMask], board: CardMask) -> list[Chances]:
    """As `exact` for each. It ranks all holdings on each runout, however few are asked about."""
    for hole in holes:
        _check(hole, 2, board, 3)
    results = ffi.new("ohs_matchup[]", len(holes))
    lib.ohs_all_against_random(_PATH, list(holes), len(holes), board, results)
    counts = ffi.unpack(ffi.cast("uint32_t *", results), 3 * len(holes))
    deals = sum(counts[:3])
    shares = [count / deals for count in counts]
    return list(zip(shares[::3], shares[1::3], shares[2::3], strict=True))


def _check(hole: CardMask, size: int, board: CardMask, least_board: int) -> None:
    is_counted = hole.bit_count() == size and least_board <= board.bit_count() <= 5
    if not is_counted or hole & board or (hole | board) & _NOT_CARDS:
        check_cards(board, least_board, 5, "a board")
        check_cards(hole, size, size, "a hand")
        check_disjoint(hole, board)
