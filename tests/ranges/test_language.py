"""Rules of the range language. Counts come from counting by hand."""

import pickle
import tracemalloc
from itertools import product
from math import comb, perm

import pytest

from ohscript.errors import CardError, RangeError
from ohscript.ranges.counting import ordered
from ohscript.ranges.range import Range, exact_cards
from ohscript.ranges.reading import Definition


def refusal(text, game="holdem", **options):
    with pytest.raises(RangeError) as caught:
        len(Range(text, game, **options))
    return caught.value


def test_a_pair_never_holds_one_card_twice():
    assert sorted(Range("55")) == ["5c5s", "5d5c", "5d5s", "5h5c", "5h5d", "5h5s"]


@pytest.mark.parametrize(
    ("text", "game", "count", "dialect"),
    [
        ("KTo+", "holdem", 36, "common"),
        ("A5s-A2s", "holdem", 16, "common"),
        ("KAo-QAo", "holdem", 24, "common"),
        ("8Ts+", "holdem", 8, "common"),
        ("55-", "holdem", 24, "generic"),
        ("QQ+\r\nAKs,\r\n\r\nAKo\r\n", "holdem", 34, "common"),
        ("(\nAA\nKK\n)\n!s\n@50", "holdem", 6, "generic"),
        (" COMMON = t8+", "holdem", 32, "common"),
        ("AA\u00a0KK\tQQ", "holdem", 18, "classic"),
        ("*:4/0", "plo4", 4 * comb(13, 4), "common"),
        ("AKQJ:ds", "plo8", 36, "common"),
        ("*:monotone", "bigo", 4 * comb(13, 5), "common"),
        ("*", "plo6", comb(52, 6), "generic"),
        ("*******", "stud", comb(52, 2) * perm(50, 5), "generic"),
        ("xxxxxxx", "razz", 4 * comb(13, 2) * perm(11, 5), "generic"),
        ("{$L$L$L$L$L$L$L}", "stud8", perm(8, 7) * 4**7 // 2, "generic"),
        ("*|*|*|*|AA", "stud", 12 * comb(50, 2) * perm(48, 3), "generic"),
        ("KQ98732", "dead", 4**7, "generic"),
    ],
)
def test_count(text, game, count, dialect):
    hands = Range(text, game)
    assert (len(hands), hands.dialect) == (count, dialect)


def test_rank_variables_take_few_steps(monkeypatch):
    monkeypatch.setattr(ordered, "MAX_STEPS", 30_000)
    # P L O Ex *c L N: the five other cards that may be clubs hold 5/4 of one on average.
    assert len(Range("ploexcln", "stud")) == perm(13, 5) * 3 * 4**3 * 12 * (13 - 5 / 4)
    # *s E Us *h *d R Ac, by the suits of R and of E.
    ways = 0
    for r_suit, e_suit in product("shdc", repeat=2):
        spades = 12 - (r_suit == "s")
        holes = comb(spades, 2) - comb(spades - 10, 2) if e_suit == "s" else spades * 10
        hearts, diamonds = (13 - (r_suit + e_suit).count(suit) for suit in "hd")
        ways += holes * hearts * diamonds
    assert len(Range("seushdraw", "stud")) == perm(12, 2) * ways


def test_counting_has_a_limit_and_listing_has_none(monkeypatch):
    monkeypatch.setattr(ordered, "MAX_STEPS", 0)
    assert "steps; use fewer variables" in refusal("RONPEFG", "dead", dead="As7h2d").message
    assert len(list(Range("RsOsRhNd", "stud"))) == perm(13, 3)


@pytest.mark.parametrize(
    ("text", "game", "kind", "marked", "corrected"),
    [
        ("AKs, zz, QQ", "holdem", "unsupported", "zz", None),
        ("QQ+,A10s", "holdem", "syntax", "A10s", "QQ+,ATs"),
        ("AA;KK", "holdem", "syntax", ";", "AA,KK"),
        ("A5s–A2s", "holdem", "syntax", "–", "A5s-A2s"),
        ("AA,(KK,QQ", "holdem", "syntax", "(KK,QQ", "AA,(KK,QQ)"),
        ("!AA", "holdem", "syntax", "!", "*!AA"),
        ("15", "holdem", "syntax", "15", "15%"),
        ("generic=AKo", "holdem", "too-long", "AKo", "generic=AxKy"),
        ("T8+", "holdem", "ambiguous", "T8+", "T8-T9"),
        ("KK,Axs", "holdem", "ambiguous", "Axs", "KK,AxKx-Ax2x"),
        ("AKs,KKs", "holdem", "family-suffix", "KKs", "AKs,KK"),
        ("common=AKs,Ax", "holdem", "retired-wildcard", "Ax", "common=AKs,A*"),
        ("AKs,As", "holdem", "too-short", "As", "AKs,**:As"),
        ("AKs,AsQ", "holdem", "syntax", "AsQ", "AKs,AQ:As"),
        ("AKs-QJo", "holdem", "bad-span", "AKs-QJo", "AKs-QJs"),
        ("T9s-", "holdem", "bad-span", "T9s-", "T9s-32s"),
        ("5-10%6h", "holdem", "bad-percent", "5-10%6h", "5%-10%6h"),
        ("20%-10%", "holdem", "bad-percent", "20%-10%", "10%-20%"),
        ("-5%", "holdem", "bad-percent", "-", None),
        ("20%tp", "plo4", "bad-percent", "20%tp", "20%$tp"),
        ("20%es", "plo4", "unsupported", "20%es", "20%vr"),
        ("common=AA@0.5", "holdem", "bad-weight", "@0.5", "common=AA@50"),
        ("generic=AA@50,KK", "holdem", "bad-weight", "KK", "generic=AA@50,KK@100"),
        ("(AA@50,KK@9)@5", "holdem", "bad-weight", "@5", None),
        ("A:(AA@50)", "holdem", "bad-weight", "(AA@50)", None),
        ("$BK", "holdem", "unknown-name", "$BK", "$B K"),
        ("AA:ss", "plo4", "ambiguous", "ss", "AA:singlesuited"),
        ("AAds", "plo4", "ambiguous", "AAds", "AA:ds"),
        ("AAxx", "plo4", "ambiguous", "AAxx", "AA**"),
        ("AA AKs", "plo4", "ambiguous", "AA AKs", "AA,AxKx"),
        ("AA:ds KK:ds", "plo4", "syntax", " ", "AA:ds,KK:ds"),
        ("AA:ds:unpared", "plo4", "bad-qualifier", "unpared", "AA:ds:unpaired"),
        ("AA:ds+", "plo4", "bad-qualifier", "ds+", "AA:ds"),
        ("common=AsKh", "plo5", "too-short", "AsKh", "common=AsKh***"),
        ("[AK]Q", "stud", "syntax", "AK", "[A,K]Q"),
        ("KJ84:xx", "stud", "length-mismatch", "xx", "KJ84:xx**"),
        ("(AA|K)", "stud", "syntax", "|", None),
        ("AAKK|QQJJ", "stud", "too-long", "AAKK|QQJJ", None),
        ("AAK@50", "stud", "unsupported", "@50", None),
        ("common=AAK", "stud", "unsupported", "common", None),
    ],
)
def test_an_error_has_a_kind_a_place_and_a_spelling_that_works(text, game, kind, marked, corrected):
    error = refusal(text, game)
    start, end = error.position, error.position + error.length
    assert (error.kind, text[start:end]) == (kind, marked)
    if corrected:
        assert text[:start] + error.suggestion + text[end:] == corrected
        Range(corrected, game)


def test_an_ambiguity_gives_both_readings():
    message = refusal("T8+").message
    assert "T8, J9, QT, KJ, AQ (write `generic=T8+`)" in message
    assert "T8, T9 (write `common=T8+`)" in message


def test_the_deciding_word_is_named():
    assert Range("T8+,AKs").notes == ("read in the common dialect because of `AKs`",)
    assert "generic dialect because of `$2g`" in Range("$2g:ss", "plo4").notes[0]
    assert "because of `AKs`" in refusal("AKs,$B$B").message
    assert Range("QQ+,AK").notes == ()


def test_a_span_with_spaces_is_not_misread_in_silence():
    assert refusal("55 - 99").kind == "ambiguous"
    assert "runs down to 22" in Range("55 - 99, AKs").notes[1]


def test_definitions():
    defs = {"Suited": ":xx", "big": "[$F,A]", "top": "AKs QQ", "light": "AA@10,KK@20"}
    assert len(Range("$BIG$big$suited", defs=defs)) == 4 * comb(4, 2)
    assert len(Range("AK!$suited", defs=defs)) == 12
    assert len(Range("$top", dialect="generic", defs=defs)) == 10
    assert Range("$light!(As,Ks),QQ", defs=defs).total_weight == 3 * 10 + 3 * 20 + 6 * 100
    assert refusal("$big+", defs=defs).kind == "bad-span"
    assert refusal("$suted", defs=defs).suggestion == "$Suited"
    assert refusal("AA", defs={"b": "KK"}).kind == "unsupported"
    assert refusal("AK$c", defs={"c": ":xx,RR"}).kind == "syntax"
    inner = refusal("KK,$bad", defs={"bad": "A10"})
    assert (inner.position, inner.message) == (3, "in `$bad`: a ten is written `T`; write `AT`")


def test_a_saved_range_keeps_its_game_and_ranking():
    saved = {"aces": Definition("AA", "plo4"), "top": Range("10%", ranking="equity")}
    assert len(Range("$aces", "plo8", defs=saved)) == 6961
    assert refusal("$aces", "plo5", defs=saved).kind == "game-mismatch"
    assert set(Range("$top", defs=saved)) == set(Range("10%vr")) != set(Range("10%"))


@pytest.mark.parametrize(
    ("text", "game", "dead", "reason"),
    [
        ("AK!A:KK", "holdem", "", "exclusion"),
        ("AK:QQ!A", "holdem", "", "intersection"),
        ("(AA:KK)!A,QQ:JJ", "holdem", "", "intersection"),
        ("AA!K@5", "holdem", "AsAhAd", "blockers"),
        ("0%", "holdem", "As", "impossible"),
        ("AA|K!K", "stud", "", "exclusion"),
        ("AA|AA|A", "stud", "", "impossible"),
        ("AA|A", "stud", "AsAh", "blockers"),
    ],
)
def test_empty_reason(text, game, dead, reason):
    assert Range(text, game, dead=dead).empty_reason == reason


def test_a_card_that_is_also_on_the_board_is_named():
    assert "Ah appears twice" in Range("AhKd", board="Ah7c2s").explain_empty()
    assert len(Range("KK", board="Kc7d2h")) == 3
    assert refusal("AA", board="Ah7c2s", dead="Ah").kind == "duplicate-card"
    assert refusal("AA", board="AhAh2s").kind == "duplicate-card"


def test_board_and_dead_cards_must_be_exact():
    assert len(Range("AA", board="a♠ 10♥ 2♦", dead="(Ah)")) == 1
    assert refusal("AA", board="AsKd").kind == "needs-board"
    assert refusal("AA", dead="generic=As,Kd").kind == "unsupported"
    assert refusal("AA", board="AsKdQh2c3c4c").kind == "too-long"
    assert exact_cards("K72", "board") is None


def test_membership():
    assert "khAH" in Range("AKs")
    assert "AhKh" not in Range("AKs", dead="Kh")
    assert "AhKhQh" not in Range("*")
    assert "AhAdKs2c3c" in Range("AAK", "stud")
    assert "AhKsAd" not in Range("AAK", "stud")
    with pytest.raises(CardError):
        assert "AKs" in Range("AKs")


def test_long_listings_must_be_streamed():
    hands = Range("*", "plo6")
    with pytest.raises(RangeError, match="too-many"):
        hands.weights()
    assert next(iter(hands)) == "AhAdAcAsKhKd"
    assert len(next(iter(Range("*******", "stud")))) == 14


def test_testing_a_hand_builds_no_table():
    hands = Range("(AAKK,RRON:xxxyyy)!2", "plo6")
    tracemalloc.start()
    is_in = "AsAhKsKh9d3c" in hands
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert is_in
    assert peak < 100_000


def test_a_range_can_go_to_another_process():
    hands = Range("$x@40,10%", board="Ks7h2d", defs={"x": "72o"}, ranking="equity")
    assert pickle.loads(pickle.dumps(hands)).weights() == hands.weights()


@pytest.mark.parametrize(("game", "count"), [("holdem", 6), ("stud", 300)])
def test_nesting_works_up_to_its_limit(game, count):
    def nested(depth):
        return "AA:AA,*:(" * depth + "AA" + ")" * depth

    def chain(depth):
        return {f"n{i}": f"AA:AA,*:$n{i + 1}" for i in range(1, depth)} | {f"n{depth}": "AA"}

    for hands in (Range(nested(100), game), Range("$n1", game, defs=chain(100))):
        assert len(hands) == count
        assert "KhKdKs"[: 2 * hands.size] not in hands
    assert "limit of 100" in refusal(nested(101), game).message
    assert "limit of 100" in refusal("$n1", game, defs=chain(101)).message
    assert refusal("$n1", game, defs=chain(1500) | {"n1500": "$n1"}).kind == "recursive-name"


def test_size_limits():
    def doubling(times):
        return {f"n{i}": f"$n{i + 1},$n{i + 1}" for i in range(times)} | {f"n{times}": "AA"}

    hands = Range("$n0", defs=doubling(18))
    assert (len(hands), "KsKh" in hands) == (6, False)
    assert "limit of 10 MB" in refusal("$n0", defs=doubling(40)).message
    assert "limit of 1 MB" in refusal("AA," * 400_000).message
    assert len(Range("*" + "!KK" * 1500)) == 1320
