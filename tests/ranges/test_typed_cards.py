"""Cards as people type them: read as meant, or refused."""

import pytest

from ohscript import Range, equity
from ohscript.errors import RangeError


@pytest.mark.parametrize(
    "board", ["Qh, 7h, 2c", "qh 7h 2c", "Qh,7h,2c,", "Q♥; 7♥; 2♣", "Qh\n7h\n2c"]
)
def test_separated_cards_are_that_board(board):
    assert equity(["AhKh", "QQ+"], board=board) == equity(["AhKh", "QQ+"], board="Qh7h2c")
    assert len(Range("QQ", board=board)) == 3


def test_a_turn_may_follow_its_flop_and_dead_cards_may_have_commas():
    assert len(Range("99", board="Qh7h2c, 9d")) == 3
    assert len(Range("AA,KK", dead="As, Kd")) == 6


@pytest.mark.parametrize(
    ("board", "count"),
    [("Qh7h2c, Qs7s2c", 2), ("generic=Qh7g2c", None), ("K72", 64), ("K72:xyz", 24), ("KKR", 288)],
)
def test_a_range_of_boards_is_still_one(board, count):
    (note,) = equity(["AhAd", "JhJd"], board=board, trials=100, exact=False).notes
    assert f"one of its {count or ''}" in note


@pytest.mark.parametrize(
    ("question", "kind", "marked"),
    [
        ({"board": "Qh7g2c"}, "ambiguous", "g"),
        ({"board": "Qg7g2c"}, "ambiguous", "g"),
        ({"board": "Qh, 7g, 2c"}, "ambiguous", "g"),
        ({"board": "Qh, 7, 2c"}, "ambiguous", "Qh, 7, 2c"),
        ({"board": "Q, 7, 2"}, "ambiguous", "Q, 7, 2"),
        ({"board": "Qh7n2c"}, "ambiguous", "n"),
        ({"board": "K72r"}, "ambiguous", "K72r"),
        ({"board": "Kxx"}, "ambiguous", "Kxx"),
        ({"board": "Qh, 7h"}, "too-short", "Qh, 7h"),
        ({"board": "Qh, 7h, Qh"}, "duplicate-card", "Qh, 7h, Qh"),
        ({"board": "Qh7h, 2c9d"}, "ambiguous", "Qh7h, 2c9d"),
        ({"dead": "2c3c, 4d5d"}, "ambiguous", "2c3c, 4d5d"),
        ({"dead": "2v"}, "ambiguous", "v"),
        ({"players": ["AW", "JJ"]}, "ambiguous", "W"),
        ({"players": ["KK,AL", "JJ"]}, "ambiguous", "L"),
        ({"players": ["Ah, Kh", "JJ"]}, "ambiguous", "Ah, Kh"),
        ({"players": ["AhKh7g", "JJ"], "game": "plo4"}, "ambiguous", "g"),
    ],
)
def test_a_slip_is_refused_at_its_place(question, kind, marked):
    with pytest.raises(RangeError) as caught:
        equity(**{"players": ["AsKs", "JJ"], **question})
    error = caught.value
    assert (error.kind, error.text[error.position :][: error.length]) == (kind, marked)


def test_variables_that_are_meant_are_read():
    assert len(Range("generic=AW")) == len(Range("AW", dialect="generic")) == 198
    assert len(Range("AR")) == 192
    assert len(Range("AwKw")) == 4
