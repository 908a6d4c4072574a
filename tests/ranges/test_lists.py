import subprocess
import sys
from itertools import permutations

import pytest

from ohscript.cards import DECK, mask_of, parse_cards
from ohscript.errors import RangeError
from ohscript.language import read_formula
from ohscript.language.lists import list_text
from ohscript.ranges.lists import load_lists
from ohscript.ranges.range import Range
from tests.support import OPENHOLDEM, needs_openholdem


def one_list(body):
    lists, findings = load_lists({"listX": body})
    return lists["listX"], findings


def holds(hands, hole, board=""):
    return hands.holds(parse_cards(hole), parse_cards(board))


def marked(body, findings):
    return [(f.severity, f.code, body[f.start : f.end]) for f in findings]


@pytest.mark.parametrize(
    ("body", "yes", "no"),
    [
        ("2ao tJS AAs", ["Ah2d", "JcTc", "AsAd"], ["Ah2h", "JcTd", ""]),
        ("AK", ["AsKd", "AsKs2s3s"], ["AsKs"]),
        ("AA,AK", ["AsKs", "AsKd", "AsAh2c3c4c5c"], ["KsKd", ""]),
        ("QQ AKs", ["QsQh2c3c", "2c3cAhKh9d"], ["AhKd2c3c"]),
        ("(A, ss):15%!AA", ["AhKd", "KsQs"], ["AhAd", "KhQh", "7s2s"]),
        ("AA@1,KK", ["AsAh"], ["QsQh"]),
        ("!RR", ["AsKh", "AsKh2c3c"], ["AsAh", "AsAh2c3c"]),
        ("", [], ["AsAh", "AsAh2c3c"]),
    ],
)
def test_holds(body, yes, no):
    hands, _ = one_list(body)
    assert [hole for hole in (yes + no) * 2 if holds(hands, hole)] == yes * 2


@pytest.mark.parametrize(
    ("body", "names_no_suit"),
    [
        *(("AxKx, 99-55", True), ("15%", True), ("$s:A*", True), ("A*@40, KK", True)),
        *(("AhKh", False), ("A*!*s", False), ("QQ, AhKh@50", False), ("xx!dd", False)),
    ],
)
def test_a_list_answers_by_starting_hand_only_where_all_combos_agree(body, names_no_suit):
    hands, _ = one_list(body)
    weights = dict(hands.combos())
    assert hands.names_no_suit == names_no_suit
    for hole in permutations(DECK, 2):
        assert hands.share(hole) == weights.get(mask_of(hole), 0) / 100


def test_classic_lists_need_neither_numpy_nor_lark():
    program = (
        "import sys; from ohscript.ranges.lists import load_lists;"
        "hands = load_lists({'list1': 'AA AKs AK AA'})[0]['list1'];"
        "assert hands.holds((12, 28)) and hands.holds((12, 28, 0, 1));"
        "assert len(hands.combos()) == 22;"
        "assert not {'numpy', 'lark'} & set(sys.modules);"
        "assert load_lists({'list2': 'AA:ds'})[0]['list2'].holds((12, 28, 0, 16));"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("\nAA KK\nAKs", []),
        ("\nAA AK AQ", [("warning", "bare-hand", "AK")]),
        ("K9o AA 9Ko", [("warning", "duplicate-hand", "9Ko")]),
        ("QQ+,AK,qq+", [("warning", "duplicate-hand", "qq+")]),
        ("QQ+\n AJs+", [("note", "range-dialect", "AJs")]),
        ("AA KK\nAKs OJS", [("error", "unsupported", "OJS")]),
        ("AA KK A10s", [("error", "syntax", "A10s")]),
        ("AAKK:ds, AKQJ:dubblesuited", [("error", "bad-qualifier", "dubblesuited")]),
        ("AAKKQQJ", [("error", "too-long", "AAKKQQJ")]),
        ("AAKK$ds", []),
        ("T8+", [("warning", "omaha-only", "T8+")]),
        ("AA Ax", [("note", "range-dialect", "Ax")]),
        ("AA As", [("warning", "omaha-only", "As")]),
    ],
)
def test_findings(body, expected):
    assert marked(body, one_list(body)[1]) == expected


def test_a_bare_hand_is_offered_both_spellings():
    assert "`AKs AKo`" in one_list("ak")[1][0].help


def test_a_list_says_when_it_is_not_valid_in_the_game():
    hands, _ = one_list("KK,AAKK")
    assert holds(hands, "KsKh2c3c")
    with pytest.raises(RangeError, match="`listX` is not valid in hold'em") as caught:
        holds(hands, "KsKh")
    assert (caught.value.kind, caught.value.position) == ("too-long", 3)


def test_lists_use_each_other():
    bodies = {"listBig": "AA KK AK", "listOpen": "$listbig,QQ", "listRest": "A*!$LISTOPEN"}
    lists, _ = load_lists(bodies)
    assert len(lists["listOpen"].combos()) == 30
    assert holds(lists["listRest"], "AsKs")
    assert not holds(lists["listRest"], "AsKd")
    assert lists["listRest"].uses == {"listOpen"}


def test_names_that_differ_in_case_stay_apart():
    lists, findings = load_lists(
        {"listA": "KK+", "lista": "22-33", "listB": "$lista", "listC": "$LISTA"}
    )
    assert [holds(lists[name], "AsAh") for name in ("listA", "lista", "listB")] == [
        True,
        False,
        False,
    ]
    assert [(found.file, found.code) for found in findings] == [("listC", "ambiguous")]


def test_a_cycle_is_an_error_in_each_of_its_lists():
    _, findings = load_lists({"listA": "AA,$listB", "listB": "$listA"})
    assert [(f.file, f.code, f.start) for f in findings] == [
        ("listA", "recursive-name", 3),
        ("listB", "recursive-name", 0),
    ]


def test_categories_follow_the_board():
    hands, _ = one_list("toppair+,flushdraw")
    assert holds(hands, "KhQd", "Ks7s2d")
    assert not holds(hands, "KhQd", "Ks7s2dAc")
    with pytest.raises(RangeError, match="before the flop"):
        holds(hands, "KhQd")


def test_combos():
    board = parse_cards("AsAh2c")
    assert one_list("AA@30,AsKs")[0].combos("holdem", board) == [(mask_of(parse_cards("AdAc")), 30)]
    assert one_list("AA")[0].combos("holdem", board) == [(mask_of(parse_cards("AdAc")), 100)]


@needs_openholdem
def test_every_list_of_the_public_bots_loads_and_agrees_with_its_range():
    bodies = {
        list_text(section)
        for file in OPENHOLDEM.rglob("*.o[hp][fp]*")
        if not file.name.startswith("Error_") and b"##list" in file.read_bytes()
        for section in read_formula(file).sections
        if section.kind == "list"
    }
    assert len(bodies) > 400
    for index, body in enumerate(sorted(bodies)):
        hands, findings = one_list(body)
        assert not [found for found in findings if found.severity == "error"], body
        if index % 10 == 0:
            assert sorted(hands.combos()) == [
                (mask, 100) for mask in sorted(Range(body, dialect="list").combos()[0].tolist())
            ]
