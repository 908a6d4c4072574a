"""Worked examples of the built-in card symbols."""

import pytest

import ohscript
from tests.card_symbols.looks import card_symbols, quiet_session, reader, state_of

look = reader()


@pytest.mark.parametrize(
    ("hand", "board", "pokerval", "pcbits"),
    [
        ("Kd7c", "", 0x000D7000, 0b11000),
        ("8s8d", "", 0x01088000, 0b11000),
        ("Qh4c", "Qs9d2c", 0x010CC942, 0b10010),
        ("5h5c", "JsJd9c9h2s", 0x020BB995, 0b00001),
        ("Kh3c", "8s8d8c", 0x040888D3, 0b00010),
        ("Ah9c", "2s3d4c5h", 0x08054321, 0b00001),
        ("9h2c", "5s6d7c8h9s", 0x08098765, 0b10000),
        ("6h6c", "TsTdTc6s", 0x200AAA66, 0b00011),
        ("9h8h", "7h6h5h", 0x80098765, 0b11000),
    ],
)
def test_pokerval_and_the_cards_that_play(hand, board, pokerval, pcbits):
    seen = look(hand, board)
    assert (seen["pokerval"], seen["pcbits"]) == (pokerval, pcbits)
    assert seen["npcbits"] == pcbits.bit_count()


@pytest.mark.parametrize(
    ("hand", "board", "expected"),
    [
        ("Ah2d", "KhQd3s", "nsuited=2 tsuit=1 nsuitedcommon=1 tsuitcommon=1 trank=14 nranked=1"),
        ("Ah2d", "KhQd3s", "nstraight=3 nstraightfill=2 nstraightflush=2 nstraightflushfill=3"),
        ("9h8d", "7c6s5h4d3c", "nstraight=5 nstraightcommon=5 ishistraight=1"),
        ("Ah2d", "", "isconnector=0 tsuitcommon=2 nstraightcommon=0 nstraightfillcommon=5"),
        ("7h2c", "AsKdQs", "nouts=6 ncardsbetter=25 nhandshi=928 nhandsti=9 nhands=1081"),
        ("Kh9c", "Ks9d2s", "nouts=4 ncardsbetter=0 ishandup=1 ishandupcommon=0"),
        ("Kh9c", "Ks9d9s", "nutfullhouseorfourofakind=2 nutfullhouseorfourofakind_ntotal=2"),
        ("Kh9c", "Ks9d9s2c", "ishandup=0 isfullhouse=1 istwopair=0"),
        ("AsKs", "QsJsTs", "isroyalflush=1 isstraightflush=1 isflush=0 isstraight=0"),
        ("AsKs", "", "handrank169=8 handrank2652=92 handrank1326=46 handrankp=1326"),
        ("4s4d", "", "ishipair=1 ispair=1 rankbitspoker=17 nouts=2"),
        ("4s4d", "Kc9h5d", "islopair=1 ismidpair=0 ishipair=0"),
        ("As2d", "Kc9h9d5c", "ismidpair=1"),
        ("Kh2h", "Ah9h5h", "ishiflush=1 srankhi=14 srankhiplayer=13 sranklocommon=5"),
        ("Ah9c", "2h3d4c5s", "rankhipoker=5 ranklopoker=2 rankbitspoker=62 rankhi=14"),
        ("Ah9h", "2h3d4c5s", "srankbitspoker=6 suitbitsplayer0=16898 suitbitscommon9=0"),
        ("As2h", "2dKc9h", "$$pc0=51 $$pc1=0 $$cc0=13 $$cc4=254 $$pr3=-1 $$CS1=2 $$PC0=51"),
        ("AsKs", "", "$AK=1 $ka=1 $AKs=1 $AKo=0 $AKos=1 $AX=1 $K=1 $XXs=1 $AA=0 $X=0 $s=0"),
        ("AsAd", "", "$AAo=1 $AAs=0 $AX=1 $XXo=1 $AAz=0"),
        ("AsKs", "", "hand$AKo=1 hand$AX=1 hand$suited=1 hand$KsA=1 hand$AhK=0 hand$AA=0"),
        ("2s3s", "AhKh7c2c", "board$AKsuited=0 board$72SUITED=1 board$7c2suited=0 board$KhA=1"),
        ("AsKd", "7c7d7h", "board$777=1 board$77=1 board$7777=0"),
        ("AsKd", "7c7d2h", "board$777=0 board$77=1"),
        ("AsKd", "7c7d7h7s", "board$7777=1 board$77777=0"),
        ("AhKdQc2s", "Th9h8h3h", "isomaha=1 ishicard=1 isflush=0 nhands=946 nsuitedcommon=4"),
        ("AhAdAcKh", "", "isonepair=1 ishipair=1 nhands=1128 hand$AAA=1 hand$Ksuited=1"),
    ],
)
def test_worked_example(hand, board, expected):
    seen = look(hand, board)
    names = [pair.partition("=")[0] for pair in expected.split()]
    assert " ".join(f"{name}={seen[name]:.0f}" for name in names) == expected


@pytest.mark.parametrize(
    ("given", "opponents"), [(-3, 1), (2.9, 2), (40, 22), (float("inf"), 22), (float("nan"), 1)]
)
def test_the_number_of_opponents_is_truncated_and_clamped(given, opponents):
    pins = {"f$prwin_number_of_opponents": given}
    seen = quiet_session().look(state_of("7h2c", "AsKdQs"), pins)
    assert seen["handrankp"] == pytest.approx(2652 / (1 + opponents))
    assert seen["prwinnow"] == pytest.approx((144 / 1081) ** opponents)
    assert seen["prlosnow"] == pytest.approx(1 - (153 / 1081) ** opponents)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("$AKQ", "hand$AKQ"),
        ("hand$10", "T for ten"),
        ("hand$AKs", "hand$AKsuited"),
        ("board$AKQs", "board$QsAK"),
        ("mh_kickerbetter", "NumberOfBetterKickers"),
        ("mh_3straight01", "outdated"),
    ],
)
def test_a_bad_name_is_refused_with_advice(name, advice):
    with pytest.raises(ohscript.FormulaError) as refusal:
        ohscript.loads(f"##f$test##\n{name}\n")
    assert advice in str(refusal.value)


def warnings_of(expression, state):
    heard = []
    session = ohscript.loads("##f$test##\n1\n").session(on_warning=heard.append)
    assert [session.evaluate(expression, state) for _ in range(2)] == [0, 0]
    return [warning.message for warning in heard]


@pytest.mark.parametrize("name", ["$A10", "$X", "board$AhKsuited"])
def test_a_pattern_that_is_never_true_says_so(name):
    (message,) = warnings_of(name, state_of("AsTs", "AhKh2h"))
    assert f"`{name}` is never true" in message


@pytest.mark.parametrize(
    "name",
    """pokervalplayer pcbits npcbits isconnector ispair issuited rankbitspoker srankhipoker nsuited
    tsuit nranked trank nstraight nstraightflushfill nouts ncardsbetter $AX handrank169 handrankp
    nutfullhouseorfourofakind""".split(),  # noqa: SIM905
)
def test_a_holdem_symbol_warns_once_in_omaha_and_reads_0(name):
    (message,) = warnings_of(name, state_of("AsKsKdQd", "Kh7s7c"))
    assert name in message


@pytest.mark.parametrize("hand", ["AsKd", "AsKdQcJc"])
@pytest.mark.parametrize("board", ["", "9h9d9c", "9h9d9c9s", "9h9d9c2s2h", "5h6h7h8h9h"])
def test_every_symbol_stays_in_bounds_without_hole_cards(hand, board):
    seen = quiet_session().look(state_of(hand, board).replace(cards=""))
    for symbol in card_symbols():
        if not (symbol.holdem_only and len(hand) == 8):
            assert symbol.bounds[0] <= seen[symbol.name] <= symbol.bounds[1], symbol.name
    for name in ("pcbits", "npcbits", "handrank169", "handrank1000", "$XX", "$XXs", "HaveNuts"):
        assert seen[name] == 0, name


def test_no_cards_at_all():
    seen = quiet_session().look(state_of("AsKd").replace(cards=""))
    names = ("pokerval", "ishicard", "tsuit", "nstraight", "nstraightflush", "nstraightfill")
    assert [seen[name] for name in names] == [0, 1, 2, 1, 1, 5]
