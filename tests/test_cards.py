import pytest

from ohscript.cards import cards_text, hand_class, parse_cards
from ohscript.errors import CardError


@pytest.mark.parametrize("text", ["ThKs", "th ks", "10h, Ks", "10♥K♠", "TH\u00a0KS"])
def test_cards_are_read_as_people_write_them(text):
    assert cards_text(parse_cards(text)) == "ThKs"


@pytest.mark.parametrize(("text", "cause"), [("AhAh", "twice"), ("AhKx", "`Kx`"), ("AhK", "`K`")])
def test_bad_cards_name_the_cause(text, cause):
    with pytest.raises(CardError, match=cause):
        parse_cards(text)


@pytest.mark.parametrize(("text", "name"), [("KdAs", "AKo"), ("2h7h", "72s"), ("9c9d", "99")])
def test_hand_class(text, name):
    assert hand_class(*parse_cards(text)) == name
