import pytest

import ohscript
from ohscript import GameState
from ohscript.analysis.diff.random_hands import TABLES, random_hand
from ohscript.authoring.explain.why import explain
from ohscript.authoring.explain.why_not import why_not
from ohscript.language import tree
from ohscript.runtime.rules import steps_of

BOT = """
    ##f$preflop##
    WHEN hand$QQ SET user_queens
    WHEN Raises = 0
        WHEN listGood AND (InBigBlind OR StackSize > 50) AND log$opening RaiseTo 2.7 FORCE
        WHEN Others Fold FORCE
    WHEN hand$KK RaiseMax FORCE
    WHEN Others
        WHEN f$cheap AND ispair Call FORCE
        WHEN hand$99 RaisePot FORCE
    ##f$cheap##
    AmountToCall <= 10% StackSize
    ##f$flop##
    WHEN user_queens RETURN f$plan FORCE
    ##f$plan##
    WHEN HaveOverPair RaiseMax FORCE
    ##f$spare##
    1
    ##listGood##
    AA KK QQ AKs
"""
SCRIPT = """
    ##f$raise##
    ispair ? {
        rankhiplayer > 10 ? 1 :
        rankhiplayer > 8 ? call < 4 :
        0 } :
    0
    ##f$call##
    rankhiplayer == ace
    || issuited && isconnector
"""
RAISED = "6max; BTN {}; UTG raise 3"


def flat(terms):
    for term in terms["shown"]:
        yield term["text"], term["value"], term["facts"]
        yield from flat(term["because"])


def ask(cli, write, spot, *words, bot=BOT):
    result = cli("decide", write("bot.ohf", bot), "--spot", spot, *words, "--format", "json")
    assert result.status == 0, result.err
    return result.rows[0]


def test_why_reads_as_rules_and_values(cli, write):
    result = cli("decide", write("bot.ohf", BOT), "--spot", "6max; BTN AhKh", "--why")
    rule = "WHEN listGood AND (InBigBlind OR StackSize > 50) AND log$opening RaiseTo 2.7 FORCE"
    assert result.out.splitlines() == [
        "raise to 5 (2.5bb)",
        f"  bot.ohf:4: {rule}",
        "  adjusted: 2.7bb is rounded to 2.5bb",
        "  log: opening",
        "",
        "bot.ohf:3, in f$preflop",
        "    3 | WHEN Raises = 0",
        "      |   yes  Raises = 0   (Raises is 0)",
        f"    4 | {rule}",
        "      |   yes  listGood   (AKs is on the list)",
        "      |   yes  StackSize > 50   (StackSize is 100bb)",
    ]


def test_why_opens_the_functions_that_a_rule_reads(cli, write):
    (reason,) = ask(cli, write, RAISED.format("5h5d"), "--why")["why"]
    assert reason["rule"]["line"] == 8
    assert list(flat(reason["terms"])) == [
        ("f$cheap", 1, []),
        (
            "AmountToCall <= 10% StackSize",
            1,
            ["AmountToCall is 3bb", "StackSize is 100bb", "10% StackSize is 10"],
        ),
        ("ispair", 1, []),
    ]


def test_why_says_where_a_variable_was_set_and_which_back_up_is_played(cli, write):
    row = ask(cli, write, "2max; BTN QhQd; BTN call; 2c3d8s: BB all-in", "--why")
    assert row["action"] == "call"
    assert "hero cannot raise" in row["adjustments"][0]
    assert [reason["rule"]["line"] for reason in row["why"]] == [13, 15]
    assert next(flat(row["why"][0]["terms"]))[2] == ["set by bot.ohf:2, in the preflop betting"]


@pytest.mark.parametrize(
    ("spot", "remark"),
    [
        (RAISED.format("7h2d"), "no rule of f$preflop answers"),
        ("QhQd on AcKd8s", "no rule of f$plan answers"),
        ("QhQd on AcKd8s2c", "the formula has no f$turn"),
    ],
)
def test_why_says_which_function_had_no_answer(cli, write, spot, remark):
    assert any(remark in reason["remark"] for reason in ask(cli, write, spot, "--why")["why"])


def test_why_marks_a_pinned_function(cli, write):
    (reason,) = ask(cli, write, RAISED.format("5h5d"), "--why", "--set", "f$cheap=1")["why"]
    assert next(flat(reason["terms"])) == ("f$cheap", 1, ["pinned"])


def test_why_in_oh_script(cli, write):
    remark, reason = ask(cli, write, "7h6h", "--why", bot=SCRIPT)["why"]
    assert remark["remark"] == "f$raise is false, so it comes to f$call"
    assert reason["rule"]["line"] == 9
    assert [text for text, *_ in flat(reason["terms"])] == ["issuited", "isconnector"]


@pytest.mark.parametrize(
    ("bot", "spot", "line", "cause", "words", "term"),
    [
        (BOT, RAISED.format("7h2d"), 8, "false", "is false", ("ispair", 0)),
        (BOT, "6max 20bb; BTN AhKh", 4, "false", "is false", ("StackSize > 50", 0)),
        (BOT, RAISED.format("9h9d"), 9, "earlier", "line 8", ("hand$99", 1)),
        (BOT, RAISED.format("5h5d"), 9, "earlier", "line 8", ("hand$99", 0)),
        (BOT, RAISED.format("KhKd"), 6, "block", "Indentation", ("Raises = 0", 0)),
        (BOT, "6max 20bb; BTN KhKd", 6, "earlier", "Indentation", ("hand$KK", 1)),
        (BOT, RAISED.format("5h5d"), 8, "fired", "leads to this decision", ("ispair", 1)),
        (BOT, "QhQd", 2, "fired", "SET", ("hand$QQ", 1)),
        (BOT, "KhKd on 2c3d8s", 15, "not-called", "f$plan", ("user_queens", 0)),
        (BOT, "KhKd", 15, "not-called", "it is for the flop", None),
        (BOT, "KhKd", 17, "not-called", "no function that decides", None),
        (BOT + "##f$plan##\n    0", "KhKd", 15, "replaced", "defined again", None),
        (SCRIPT, "7h6h", 4, "block", "line 2", ("ispair", 0)),
        (SCRIPT, "7h7d", 4, "false", "is false", ("rankhiplayer > 8", 0)),
        (SCRIPT, "QhQd", 4, "earlier", "line 3", ("rankhiplayer > 10", 1)),
        (SCRIPT, RAISED.format("9h9d"), 4, "false", "makes f$raise false", ("call < 4", 0)),
        (SCRIPT, "AhAd", 8, "fired", "but bot.ohf:2 decides", ("rankhiplayer == ace", 1)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_why_not(cli, write, bot, spot, line, cause, words, term):
    bot = bot.replace("\n##", "\n    ##")
    (miss,) = ask(cli, write, spot, "--why-not", line, bot=bot)["why_not"]
    assert miss["cause"] == cause
    assert words in miss["summary"]
    terms = [found[:2] for reason in miss["reasons"] for found in flat(reason["terms"])]
    assert term in terms if term else not terms


def test_why_not_in_a_library(cli, write):
    write("base.ohf", "##DefaultPreflop##\nWHEN ispair Call FORCE")
    words = "--library", "base.ohf", "--why-not", "base.ohf:2"
    assert ask(cli, write, RAISED.format("7h2d"), *words)["why_not"][0]["cause"] == "false"


@pytest.mark.parametrize(
    ("place", "cause"),
    [("19", "nearest is on line 17"), ("0", "no rule"), ("x.ohf:2", "not one of"), ("x", "number")],
)
def test_why_not_needs_a_rule(cli, write, place, cause):
    result = cli("decide", write("bot.ohf", BOT), "--spot", "AhKh", "--why-not", place)
    assert result.status == 2
    assert cause in result.err


def test_a_long_explanation_fits_a_screen_unless_all_is_asked_for(cli, write):
    rules = "".join(f"WHEN f$a{n} Call FORCE\n" for n in range(60))
    functions = "".join(f"##f$a{n}##\npot > {n + 10} OR call > {n + 10}\n" for n in range(60))
    text = f"##f$preflop##\n{rules}WHEN Others Fold FORCE\n{functions}"
    words = "decide", write("bot.ohf", text), "--spot", "AhKh"
    assert len(cli(*words, "--why").out.splitlines()) <= 30
    assert cli(*words, "--why", "--full").out.count(" no  ") == 180


def test_explaining_leaves_the_session_as_it_was():
    session = ohscript.loads("##f$preflop##\nWHEN 1 SET me_inc_n\nWHEN 1 Call FORCE").session()
    explain(session, GameState.parse("AhKh"))
    why_not(session, GameState.parse("AhQh"), 3)
    assert session.evaluate("me_re_n", GameState.parse("AhJh")) == 0


def test_why_not_agrees_with_the_rules_that_really_fired():
    strategy = ohscript.load("six-max")
    sections = strategy.program.files[-1].definitions.values()
    rules = [
        (section.name, index, section.position(step.start)[0])
        for section in sections
        if isinstance(section.tree, tree.WhenRules)
        for index, step in enumerate(steps_of(section.tree))
    ]
    turns = [turn for number in range(3) for turn in random_hand(TABLES, 0, number).all_turns()]
    for turn in turns[::3]:
        session = strategy.session()
        fired = set(session.preview(turn.state).turn.trail)
        for name, index, line in rules:
            cause = why_not(session, turn.state, line).cause
            assert (cause == "fired") == ((name, index) in fired), (str(turn.state), line)


@pytest.mark.parametrize(
    ("text", "line"),
    [("##f$call##\n$AA || $AK || $KK", 2), ("##f$swag##\n6\n##f$call##\n0", 1)],
    ids=["a later rule of the line", "a generated function"],
)
def test_why_not_agrees_with_the_line_that_decided(text, line):
    session, state = ohscript.loads(text).session(), ohscript.GameState.parse("AhKh")
    found = why_not(session, state, line)
    assert (found.decision.rule.line, found.cause) == (line, "fired")
