"""Hero's chances against random hands, for many hole cards on one board.

Each hand takes the C core only microseconds, so the work around the calls is done once for all.
"""

from collections.abc import Sequence

from ohscript.cards import DECK_MASK, CardMask
from ohscript.errors import CardError
from ohscript.native.library import check_cards, check_disjoint, ffi, lib, path
from ohscript.native.showdowns import BATCH, MOST_PLAYERS

# Ctrl-C is noticed between calls into C.
TRIALS_A_CALL = 1 << 18
# From this many hands on, it is quicker to rank all holdings on each runout.
_MANY_HANDS = 80

Chances = tuple[float, float, float]  # to win, tie and lose

_TALLY, _JOB = ffi.typeof("ohs_tally *"), ffi.typeof("ohs_sampling *")


def sampled(
    holes: Sequence[CardMask], seeds: Sequence[int], board: CardMask, opponents: int, trials: int
) -> list[Chances]:
    """Hold'em or Omaha high, by the number of hole cards. Each hand has a 64-bit seed."""
    size = holes[0].bit_count()
    _check(holes, size, board, 0)
    if size not in (2, 4, 5, 6) or not 0 < opponents < MOST_PLAYERS or trials < 1:
        raise ValueError(f"cannot run {trials} trials of {size} cards against {opponents}")
    if (needed := size * (opponents + 1) + 5) > 52:
        raise CardError(f"the deal needs {needed} cards, and the deck has 52")
    job, tally, code = ffi.new(_JOB), ffi.new(_TALLY), path(False)
    job.game, job.hole_size = lib.OHS_HOLDEM if size == 2 else lib.OHS_OMAHA, size
    job.players, job.tallied, job.seat_by_seat = opponents + 1, 1, True
    job.seats[opponents + 1].known = board
    seat, sums, found = job.seats[0], tally.players[0], []
    for seat.known, seed in zip(holes, seeds, strict=True):
        tally.deals = sums.wins = sums.ties = 0
        for done in range(0, trials, TRIALS_A_CALL):
            count = min(trials - done, TRIALS_A_CALL)
            lib.ohs_sample(code, job, count, 2 * count + BATCH, seed ^ done, tally)
        wins, ties, deals = sums.wins, sums.ties, tally.deals
        found.append((wins / deals, ties / deals, (deals - wins - ties) / deals))
    return found


def exact(holes: Sequence[CardMask], board: CardMask, opponents: int) -> list[Chances]:
    """Hold'em against one or two, on every runout from the flop on."""
    _check(holes, 2, board, 3)
    if opponents not in (1, 2):
        raise ValueError(f"cannot count deals for {opponents} opponents")
    if opponents == 1 and len(holes) >= _MANY_HANDS:
        return _all_at_once(holes, board)
    tally, code = ffi.new(_TALLY), path(False)
    sums, found = tally.players[0], []
    for hole in holes:
        tally.deals = sums.wins = sums.ties = 0
        lib.ohs_against_random(code, hole, board, 0, opponents, False, 1.0, tally)
        wins, ties, deals = sums.wins, sums.ties, tally.deals
        found.append((wins / deals, ties / deals, (deals - wins - ties) / deals))
    return found


def _all_at_once(holes: Sequence[CardMask], board: CardMask) -> list[Chances]:
    results = ffi.new("ohs_matchup[]", len(holes))
    lib.ohs_all_against_random(path(False), list(holes), len(holes), board, results)
    counts = ffi.unpack(ffi.cast("uint32_t *", results), 3 * len(holes))
    deals = sum(counts[:3])
    shares = [count / deals for count in counts]
    return list(zip(shares[::3], shares[1::3], shares[2::3], strict=True))


def _check(holes: Sequence[CardMask], size: int, board: CardMask, least_board: int) -> None:
    check_cards(board, least_board, 5, "a board")
    taken = board | ~DECK_MASK
    for hole in holes:
        if hole & taken or hole.bit_count() != size:
            check_cards(hole, size, size, "a hand")
            check_disjoint(hole, board)
