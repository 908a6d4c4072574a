import pytest

from ohscript.language import parse_expression, parse_formula, tree
from tests.language.shapes import findings, shape, shapes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a || b ^^ c && d | e ^ f & g", "(a || (b ^^ (c && (d | (e ^ (f & g))))))"),
        ("a & b == c < d << e + f * g", "(a & (b == (c < (d << (e + (f * g))))))"),
        ("a - b + c", "(a - b + c)"),
        ("a Or b aNd NOT c xor d BitAnd e MOD f", "(a || ((b && (! c)) ^^ (d & (e mod f))))"),
        ("NOT a > 1", "((! a) > 1)"),
        ("! ~ ` ln - a", "(! ~ bitcount ln - a)"),
        ("ln 2 ** 3", "(ln (2 ** 3))"),
        ("a ** -b ** c", "(a ** - b ** c)"),
        ("-2 ** 2", "(-2 ** 2)"),
        ("- 2 ** 2", "(- (2 ** 2))"),
        ("0 -2 ** 2", "(0 - (2 ** 2))"),
        ("5--3", "(5 - -3)"),
        ("a ? b : c ? d : e", "(a ? b : c ? d : e)"),
        ("a ? b ? c : d : e", "(a ? (b ? c : d) : e)"),
        ("{[a] + (b)}", "[([a] + [b])]"),
        ("a = b", "(a == b)"),
        ("7 % 4", "(7 mod 4)"),
        ("0x1F + 0b11 + 0o17 + 0q13", "(31 + 3 + 15 + 7)"),
        ("010 + .5 + 17. + 1e-3", "(10 + 0.5 + 17 + 0.001)"),
        ("0x1e+1", "(30 + 1)"),
        ("a = 2and b > 25or c", "(((a == 2) && (b > 25)) || c)"),
        ("1 /*/ + 2 */ + 3 // + 4", "(1 + 3)"),
        ("Order + Nothing + handrank169 + inflated", "(Order + Nothing + handrank169 + inflated)"),
        ("1\u00a0+\t2\x1a", "(1 + 2)"),
        ("hand = A K suited OR Board == q7", "(hand$AKsuited || board$q7)"),
        ("hand=Asuited AND In bigblind", "(hand$Asuited && InBigBlind)"),
        ("WHEN a < 40% b Call FORCE", "WHEN (a < (40 percent b)) fixed Call"),
        ("WHEN Bet = Raise Allin FORCE", "WHEN (Bet == Raise) fixed RaiseMax"),
        ("WHEN a RaiseBy 20 + 30% FORCE", "WHEN a raise_by_percent (20 + 30)"),
        ("WHEN a RaiseBy 50% 8 FORCE", "WHEN a raise_by (50 percent 8)"),
        ("WHEN a RaiseTo 3 FORCE WHEN b", "WHEN a raise_to 3; WHEN b"),
        ("when a set user_x when b return Call force", "WHEN a set user_x; WHEN b return Call"),
        ("WHEN hand = AK SET user_x", "WHEN hand$AK set user_x"),
    ],
)  # fmt: skip
def test_grouping(text, expected):
    parsed = parse_expression(text)
    assert parsed.diagnostics == ()
    assert shape(parsed.sections[0].tree) == expected


def test_a_node_knows_its_text_and_place():
    text = "##notes##\nx\n##f$a##\n// why\nWHEN a /* so */ AND\n  hand = A K Call FORCE\n"
    section = parse_formula(text, "bot.ohf").definitions["f$a"]
    rule = section.tree.rules[0]
    assert (section.line, section.position(rule.start)) == (3, (5, 1))
    assert section.text(rule.condition) == "a AND hand = A K"
    found = section.diagnostic(section.uses("hand$AK")[0], "code", "message")
    assert (found.file, found.line, found.column, found.length) == ("bot.ohf", 6, 3, 10)
    assert [comment.text for comment in section.comments()] == [" why", " so "]


def test_names_are_known_without_the_tree():
    section = parse_expression("WHEN a AND user_x SET user_y WHEN a Bet FORCE").sections[0]
    assert (section.reads, section.sets) == (("a", "user_x", "Raise"), ("user_y",))
    assert "tree" not in vars(section)


@pytest.mark.parametrize("link", ["a || ", "a + ", "a ? 1 : ", "! ", "2 ** ", "WHEN a Call FORCE "])
def test_a_long_chain_is_one_flat_node(link):
    last = "WHEN b" if link.startswith("WHEN") else "b"
    root = parse_expression(link * 3000 + last).sections[0].tree
    assert len(root.operators if link == "! " else tree.children(root)) >= 3000


@pytest.mark.parametrize(("opener", "closer"), [("(", ")"), ("a ? ", " : 0"), ("[a ? ", " : 0]")])
def test_nesting_has_a_limit(opener, closer):
    assert parse_expression(opener * 200 + "1" + closer * 200).diagnostics == ()
    [found] = parse_expression(opener * 201 + "1" + closer * 201).diagnostics
    assert (found.code, "200" in found.message) == ("too-deep", True)


def test_sections_have_kinds_and_the_later_of_two_counts():
    text = "// bot\n##2020-01-02 03:04:05##\n##Notes##\n(é\n##f$a##\n1\n##listx##\nAA\n##f$a## \n2"
    parsed = parse_formula(text)
    kinds = ["text", "text", "function", "list", "function"]
    assert [section.kind for section in parsed.sections] == kinds
    assert shapes(text) == {"f$a": "2", "listx": ""}


def test_the_watch_list_only_warns():
    text = "##f$debug##\n 0.5 = 50% pot // half\nno sign\n= 1 +\n=\n= a == b\n"
    section = parse_formula(text).sections[0]
    assert [section.text(watch) for watch in section.tree.expressions] == ["50% pot", "a == b"]
    assert shapes(text) == {"f$debug": "(50 percent pot); (a == b)"}
    assert [found.line for found in findings(text, "warning")] == [4]
    assert not section.broken
