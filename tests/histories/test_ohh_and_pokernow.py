"""Open Hand History and PokerNow logs, as other programs and spreadsheets leave them."""

import csv
import io
from datetime import datetime

import pytest

from ohscript.histories import ohh_text, phh_text
from tests.histories.rooms import POKERNOW, ohh, pokernow
from tests.histories.writing import changed, facts, one, skip_of, whole

OHH = ohh(1.25)


@pytest.mark.parametrize(("verb", "written"), [("Fold", "FOLD"), ("Post SB", "post_sb")])
def test_an_action_in_another_case(verb, written):
    assert whole(one(changed(OHH, verb, written))) == whole(one(OHH))


def test_an_unknown_action_skips_the_hand():
    assert "`Timeout` is not an action" in skip_of(changed(OHH, "Fold", "Timeout")).message


def test_flags():
    host = one(changed(OHH, '"MTT"', '"STT", "flags": ["SNG", "DON"]')).host
    assert (host.double_or_nothing, host.rush) == (True, False)
    host = one(changed(OHH, '"site_name"', '"flags": ["FAST"], "site_name"')).host
    assert (host.double_or_nothing, host.rush) == (False, True)


@pytest.mark.parametrize(
    "written",
    [
        '"2017-12-31T21:45:00Z"',
        '"2017-12-31T21:45:00.52"',
        '"2017-12-31T21:45Z"',
        '"20171231T214500Z"',
        '"2017-12-31T13:45:00-08:00"',
        '"31/12/2017 21:45:00"',
        '"12/31/2017 9:45:00 PM"',
        "1514756700",
    ],
)
def test_dates(written):
    text = changed(OHH, '"site_name"', f'"start_date_utc": {written}, "site_name"')
    assert one(text).host.time == datetime(2017, 12, 31, 21, 45)
    assert '"start_date_utc": "2017-12-31T21:45:00Z"' in ohh_text(one(text))


@pytest.mark.parametrize("order", ["17000000000{:04}", "1.7E+14"])
@pytest.mark.parametrize("direction", ["as saved", "reversed", "by time", "by time, falling"])
def test_a_log_that_a_spreadsheet_sorted(order, direction):
    entries = enumerate(POKERNOW.splitlines())
    rows = [(text, f"2024-03-09T20:00:0{n // 5}.000Z", order.format(n)) for n, text in entries]
    rows = rows if direction == "reversed" else rows[::-1]
    if "time" in direction:
        rows.sort(key=lambda row: row[1], reverse="falling" in direction)
    file = io.StringIO()
    csv.writer(file).writerows([("entry", "at", "order"), *rows])
    assert whole(one(file.getvalue())) == whole(one(pokernow(POKERNOW)))


def test_a_log_whose_times_have_an_offset():
    log = changed(pokernow(POKERNOW), "T20:", "T15:", "000Z", "000-05:00")
    assert one(log).host.time == datetime(2024, 3, 9, 20)


def test_the_cards_of_an_owner_who_never_shows():
    hand = one(pokernow(changed(POKERNOW, '"Hero @ a" shows a A♥.\n', "")))
    for copy in (hand, one(phh_text(hand)), one(ohh_text(hand))):
        assert (facts(copy)["hero"], facts(copy)["hero_cards"]) == (None, ["Ah", "Kd"])
