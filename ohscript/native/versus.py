"""Hold'em, one against one: results by the opponent's holding, and the preflop table."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ohscript.cards import CardMask
from ohscript.errors import FileError
from ohscript.files import read_bytes
from ohscript.native.hands import Hands
from ohscript.native.library import check_cards, check_hole_and_board, ffi, lib, path
from ohscript.native.showdowns import ShowdownTally

TABLE_FILE = Path(__file__).with_name("preflop.bin")
TABLE_BYTES: int = lib.OHS_PREFLOP_TABLE_BYTES
# Holdings by how they stand against hero: over all runouts, then on the board as it is now.
GROUPS = ("", "hi", "ti", "lo", "hinow", "tinow", "lonow")


class HoldingGroup(NamedTuple):
    """Some of the opponent's holdings, and how often hero wins, ties and loses against them."""

    hands: float
    win: float
    tie: float
    loss: float


class Versus:
    """Hero's exact results against each holding that one opponent can have."""

    def __init__(self, hole: CardMask, board: CardMask, *, portable: bool = False) -> None:
        check_cards(hole, 2, 2, "a hand")
        check_cards(board, 3 if board else 0, 5, "a board")
        check_hole_and_board(hole, board)
        self._found = ffi.new("ohs_versus *")
        table = ffi.NULL if board else preflop_table()
        lib.ohs_versus_all(path(portable), table, hole, board, self._found)

    def group(self, name: str) -> HoldingGroup:
        return _shares(self._found.groups[GROUPS.index(name)])

    def against(self, hands: Hands) -> HoldingGroup:
        """By weight, over those of the hands whose cards are free."""
        _check_holdem(hands)
        return _shares(lib.ohs_versus_range(self._found, hands.struct))


def ranges_preflop(tally: ShowdownTally, first: Hands, second: Hands) -> None:
    """Play two hold'em ranges on every board, with no dead cards."""
    _check_holdem(first)
    _check_holdem(second)
    lib.ohs_ranges_preflop(preflop_table(), first.struct, second.struct, tally.struct)


def fill_preflop_table(table: bytearray, hole: CardMask) -> None:
    """Compute the entries for one hand that `table` still lacks."""
    check_cards(hole, 2, 2, "a hand")
    if len(table) != TABLE_BYTES:
        raise ValueError(f"the preflop table has {TABLE_BYTES} bytes")
    lib.ohs_fill_preflop_table(path(False), hole, ffi.from_buffer("uint8_t[]", table))


@cache
def preflop_table() -> Any:
    data = read_bytes(TABLE_FILE, 1 << 20)
    if len(data) != TABLE_BYTES:
        raise FileError(f"{TABLE_FILE} is damaged; install ohscript again")
    return ffi.from_buffer("uint8_t[]", data)


def _shares(sums: Any) -> HoldingGroup:
    deals = sums.wins + sums.ties + sums.losses or 1
    return HoldingGroup(sums.hands, sums.wins / deals, sums.ties / deals, sums.losses / deals)


def _check_holdem(hands: Hands) -> None:
    if hands.size != 2:
        raise ValueError(f"hold'em hands have 2 cards, not {hands.size}")
