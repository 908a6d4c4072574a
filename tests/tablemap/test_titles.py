"""From a window title to stakes, and from a map to what a formula reads."""

import json
from decimal import Decimal

import pytest

import ohscript
from ohscript.tablemap import load_tablemap
from ohscript.tablemap.titles import cleaned, match, read_stakes
from tests.table_symbols.helpers import expect, state_of
from tests.tablemap.test_files import table_map


def summary(stakes):
    amounts = (stakes.small_blind, stakes.big_blind, stakes.big_bet, stakes.ante)
    return (stakes.limit, *map(float, amounts))


@pytest.mark.parametrize(
    ("title", "clean"),
    [
        ("Table 1/2 [000123]", "Table 1/2"),
        ("€0,25/£0,50 2 ¢", "$0.25/$0.50 2c"),
        ("  a \t b\xa0 7 500 1 2345", "a b 7500 1 2345"),
        (",1,500 1.234,5 1,000,000 a,b", "1500 1234.5 1000000 a,b"),
        ("<font size=2>Table 7</font>1/2 <b>", "1/2 <b>"),
    ],
)
def test_cleaning(title, clean):
    assert cleaned(title) == clean


@pytest.mark.parametrize(
    ("title", "pattern", "expected"),
    [
        ("Kitchen 4 - No Limit $0,25/$0,50", "^* - ^L ^s/^b", ("nl", 0.25, 0.5, 1, 0)),
        (
            "Cup - Level IV 1 500/3k ante 300",
            "^*Level ^R ^s/^b ante ^a",
            (None, 1500, 3000, 6000, 300),
        ),
        ("Cup - Level I 10/20", "^*Level ^R ^s/^b ante ^a", (None, 10, 20, 40, 0)),
        ("Limit 2¢/4¢", "^L ^v/^V", ("fl", 0.01, 0.02, 0.04, 0)),
        ("NL 1K/2K", "^L ^s/^b", (None, 0, 0, 0, 0)),
        ("pot-limit 30/70", "^L ^v/^V", ("pl", 30, 70, 140, 0)),
        ("FL 1m 5m", "^L ^s ^B", ("fl", 1e6, 2e6, 5e6, 0)),
        ("9.5 7,000 1/2", "^f ^d ^L^s/^b^* ante ^a", (None, 1, 2, 4, 0)),
    ],
)
def test_patterns(title, pattern, expected):
    assert summary(read_stakes([(pattern, title)])) == expected


def test_tournament_fields_and_the_hand_number():
    stakes = read_stakes([("#^h ^y x^Z = ^z", "#12-345 $5 x3 = $15")])
    assert stakes[5:] == (5, 15, 3, "12345")
    assert match("^d/", "1.5/") is None


def test_the_first_pattern_to_give_a_value_wins_and_no_limit_is_a_value():
    found = table_map(
        *("s$c0limits ^s/^b(^a)", "s$ttlimits9 ^*, ^L ^s/^b", "s$ttlimits ^L^*x^b"),
        "s$ttlimits0 ^a!",
    )
    stakes = found.stakes("NL, FL 1/2 x8", {"c0limits": "3/6(0.5)"})
    assert summary(stakes) == ("nl", 1, 8, 16, 0.5)


def test_which_titles_a_map_fits():
    found = table_map("s$titletext", "s$titletext9 Hold'em", "s$!titletext0 Lobby")
    titles = ("", "NL Hold'em", "NL hold'em", "Hold'em Lobby")
    assert list(map(found.fits, titles)) == [True, True, False, False]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Kitchen - No Limit $0.25/$0.50", ("nl", 0.25, 0.5, 1, 0)),
        ("Kitchen - Pot Limit Omaha - $1/$2", ("pl", 1, 2, 4, 0)),
        ("Kitchen - $2/$4 USD - Limit Hold'em", ("fl", 1, 2, 4, 0)),
        ("Cup - Limit - Blinds 25/50 ante 5", ("fl", 25, 50, 100, 5)),
        ("NL 5/10", ("nl", 5, 10, 20, 0)),
        ("Pluto - Flamingo - 1/2", (None, 1, 2, 4, 0)),
    ],
)
@pytest.mark.parametrize("name", ["heads-up", "6max", "9max"])
def test_the_titles_that_shipped_maps_read(name, title, expected):
    assert summary(load_tablemap(name).stakes(title)) == expected


def applied(spot, title):
    return load_tablemap("9max").apply(state_of(spot, title=title))


def test_a_map_supplies_its_settings():
    found = table_map("s$nchairs 8", "s$sitename Den", "s$network HOME", "s$ispopup yes")
    expect(
        found.apply(state_of("AhKh")), "nchairs=8 sitename$den=1 network$home=1 ispopup=1 islobby=0"
    )


def test_a_typed_spot_keeps_its_big_blinds_at_the_titles_stakes():
    state = applied(
        "6max UTG=10; BTN AhKh; UTG all-in, CO call", "Cup - Buy-in $11 - Blinds 25/50 Ante 5"
    )
    expect(
        state,
        """sblind=25 bblind=50 ante=5 call=495 pot=30+75+2*495 balance=4995 buyin=11
        istournament=1 OpponentIsAllin=1 nchairs=9""",
    )
    assert ohscript.GameState.from_json(state.to_json()) == state
    expect(applied("AhKh on Qs7d2c3c", "Limit 1¢/2¢"), "isfl=1 sblind=0.005 bet=0.02 pot=0.02")


def test_stakes_that_the_state_names_win_over_the_title():
    expect(applied("6max fl 5/10; BTN AhKh", "NL 25/50"), "isfl=1 bblind=10")
    recorded = json.loads(state_of("AhKh", title="PL 25/50").to_json()) | {"hand": "7"}
    expect(load_tablemap("6max").apply(ohscript.GameState.from_json(recorded)), "isnl=1 bblind=2")


@pytest.mark.parametrize("title", ["Limit 2/4", "NL 5/2"])
def test_a_spot_that_the_title_makes_impossible_is_refused(title):
    with pytest.raises(ohscript.Error, match="at the stakes of the title"):
        applied("6max; BTN AhKh; UTG raise 3", title)


@pytest.mark.parametrize(
    ("title", "reason"),
    [
        ("NL 9/9999999999999", "999999999999900.00 is not an amount that can be on a table"),
        ("NL 0.$0000000000001/0.$0000000000002", "more than 12 decimals"),
    ],
)
def test_blinds_too_large_or_fine_for_a_table_are_refused(title, reason):
    with pytest.raises(ohscript.Error, match=reason):
        applied("AhKh", title)


@pytest.mark.parametrize(("method", "typed"), [("1", 12), ("2", 16), ("3", 18), ("7", 12)])
def test_bet_size_conventions(method, typed):
    found = table_map(f"s$betsizeinterpretationmethod {method}")
    assert found.typed_amount(state_of("2max; BB AhKh; BTN raise 3"), Decimal(18)) == typed
