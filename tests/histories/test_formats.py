"""The registry of formats, and files that mix them."""

from itertools import permutations

import pytest

from ohscript.errors import FileError
from ohscript.histories import Reading, Skip, phh_text
from scripts.write_format_table import PAGE, with_current_formats
from tests.histories.rooms import ROOMS, ohh
from tests.histories.writing import STARS, everything, one, whole

TEXTS = {
    **ROOMS,
    "ohh": ohh(1.25),
    "phh": phh_text(one(STARS), 1),
    "acpc": "STATE:7:r300c/cr700f:2c3c|AhKd/Ks7d2d:-300|300:First|Second\n",
}
UNKNOWN = STARS.replace("PokerStars Hand #101:", "Deal 7 at Lucky's:")
FULL_TILT = STARS.replace("PokerStars Hand", "Full Tilt Poker Game")


def test_the_table_of_formats_is_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == with_current_formats(page), "run `python scripts/write_format_table.py`"


def test_any_format_can_follow_any_other():
    alone = {name: whole(one(text)) for name, text in TEXTS.items()}
    for first, second in permutations(TEXTS, 2):
        hands = everything(f"{TEXTS[first]}\n{TEXTS[second]}")
        assert [isinstance(hand, Skip) for hand in hands] == [False, False], (first, second)
        assert list(map(whole, hands)) == [alone[first], alone[second]], (first, second)
        assert hands[1].line > TEXTS[first].count("\n") - 1


def test_two_pokernow_logs_in_one_pipe():
    other = ROOMS["pokernow"].replace("Hero @ a", "Ann @ z")
    assert [hand.hero for hand in everything(ROOMS["pokernow"] + other)] == ["Hero", "Ann"]


@pytest.mark.parametrize("name", TEXTS)
def test_an_unknown_header_between_two_hands_is_reported(name):
    text = TEXTS[name].rstrip() + "\n\n"
    first, stray, last = everything(f"{text}{UNKNOWN}\n{STARS}")
    assert (whole(first), whole(last)) == (whole(one(text)), whole(one(STARS)))
    assert (stray.kind, stray.line) == ("unreadable", text.count("\n") + 1)
    assert "`Deal 7 at Lucky's:" in stray.message


def test_an_unknown_hand_at_the_top_is_reported():
    assert [isinstance(item, Skip) for item in everything(UNKNOWN + STARS)] == [True, False]


def test_a_hand_that_is_only_quoted_is_no_hand():
    quoted = TEXTS["phh"] + f"_source = '''\n{STARS}'''\n# PokerStars Hand #5: a comment\n"
    chat = STARS.replace("Small: folds", 'Big said, "<session>"\nSmall: folds')
    assert one(quoted).id == one(chat).id == "101"


def test_a_long_line_of_json_may_quote_a_header():
    for filler in ('"a": 1,', '"a": "b", "c":1,'):
        note = f'{filler * 99} "_from": "PokerStars Hand #5: x", "game_number"'
        assert one(TEXTS["ohh"].replace('"game_number"', note)).id == "101"


def test_strict_fails_on_a_file_that_is_refused(cli, tmp_path):
    (tmp_path / "a.txt").write_text(STARS)
    (tmp_path / "b.txt").write_text("Hand#123 - Paris -- $1/$2 NL Hold'em\n")
    status, _, err = cli("hands", tmp_path, "--strict")
    assert (status, "histories of Cake Poker" in err) == (1, True)


def test_a_room_that_is_not_read_is_refused_by_name(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(FULL_TILT * 3)
    with pytest.raises(FileError, match="does not read the histories of Full Tilt Poker"):
        list(Reading([path]))
    _, refused, _ = everything(STARS + FULL_TILT * 3 + STARS)
    assert (refused.kind, "Full Tilt Poker" in refused.message) == ("other room", True)
