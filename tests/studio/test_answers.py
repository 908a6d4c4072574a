import httpx
import pytest

from ohscript import load, loads
from ohscript.authoring import poker_words
from ohscript.authoring.symbol_reference import search
from ohscript.errors import FileError
from ohscript.studio.first_spot import spot_for
from ohscript.studio.pins import Pins
from ohscript.studio.question import PageQuestion, Withdrawn
from ohscript.studio.server import ANSWERERS
from ohscript.studio.workspace import Workspace
from tests.studio.bots import BOT, BROKEN_BOT, CALL_LINE, RAISE_LINE
from tests.studio.serving import running

POCKET_PAIR = "6max; BTN 5h5d; UTG raise 3"


def pinned(ask, *expressions):
    for text in expressions:
        ask("pin", text=text, pinned=True)
    return ask("watches", spot="AhKh")["pins"]


def saved(ask, bot, text):
    seen = ask("formula", seen="")["stamp"]
    bot.write_text(text, encoding="utf-8")
    return ask("formula", seen=seen)


def marked(text, marks):
    lines = text.split("\n")
    return {lines[line - 1][start - 1 : end - 1]: truth for line, start, _, end, truth in marks}


def test_the_page_gets_its_colours_from_the_lexer(ask, bot):
    text = "skipped\n##f$flop##\nWHEN call > 1 /* a\nb */ Call FORCE"
    [file] = saved(ask, bot, text)["files"]
    lines = text.split("\n")
    pieces = [
        (lines[at - 1][column - 1 :][:size], css) for at, column, size, css in file["colours"]
    ]
    assert pieces == [
        *(("skipped", "comment"), ("##f$flop##", "header"), ("WHEN", "keyword"), ("1", "literal")),
        *(("/* a", "comment"), ("b */", "comment"), ("Call", "act"), ("FORCE", "keyword")),
    ]


def test_each_condition_that_ran_has_its_value(ask, bot):
    marks = ask("decision", spot=POCKET_PAIR)["marks"][str(bot)]
    assert marks["rules"] == [[RAISE_LINE, False], [CALL_LINE, True]]
    # `Raises <= 1` comes after a false term of an AND, so it is not read.
    expected = {"listBig": False, "AmountToCall <= 3": True, "PairInHand": True}
    assert marked(BOT, marks["terms"]) == expected
    assert [(line, value) for line, _, value in marks["values"]] == [(CALL_LINE, "3")]
    assert marks["results"] == [[4, "Call"]]


def test_expressions_are_marked_as_rules_are(ask, bot):
    text = "##f$call##\ncall > 9 ? 0 :\n  !ispair ? 0 :\n  (issuited || rankhiplayer == 5)\n"
    saved(ask, bot, text)
    decision = ask("decision", spot=POCKET_PAIR)
    assert (decision["kind"], decision["rules"][-1]["line"]) == ("call", 4)
    expected = {"call > 9": False, "!ispair": False, "issuited": False, "rankhiplayer == 5": True}
    assert marked(text, decision["marks"][str(bot)]["terms"]) == expected


def test_a_formula_that_fails_still_shows_its_symbols(ask, bot):
    saved(ask, bot, "##f$preflop##\nf$loop\n##f$loop##\nf$loop + 1\n")
    assert "calls itself" in ask("decision", spot=POCKET_PAIR)["error"]
    good, endless, misspelt = pinned(ask, "bblind", "f$loop", "prwn")
    assert good["value"] == "$2 (1bb)"
    assert "calls itself" in endless["error"]
    assert "prwin" in misspelt["error"]


def test_one_pin_does_not_change_the_next(ask):
    pins = pinned(ask, "me_st_x_5", "me_re_x", "10 ** 400")
    assert pins[1]["value"] == "0"


def test_a_broken_formula_can_be_opened_and_mended(bot):
    bot.write_text(BROKEN_BOT, encoding="utf-8")
    with running(bot) as address, httpx.Client(trust_env=False, verify=False, timeout=60) as client:

        def ask(name, **fields):
            return client.post(f"{address}api/{name}", json=fields).raise_for_status().json()

        first = ask("formula", seen="")
        assert (first["version"], first["errors"][0]["line"]) == (0, RAISE_LINE)
        assert ask("hands") == {"views": None}
        assert ask("lint")["count"] == 0
        for name in ("decision", "chart"):
            assert ask(name, spot="AhKh") == {"error": "the formula has not loaded yet"}
        assert saved(ask, bot, BOT)["errors"] == []
        assert ask("decision", spot="AhKh")["kind"] == "raise"


def test_a_range_may_be_a_list_of_the_formula_or_omaha(ask):
    held = ask("range", range="$listBig", game="holdem", board="As7d2c")
    assert held["combos"] == 3 + 6 + 12
    omaha = ask("range", range="AAAA", game="plo4", board="")
    assert (omaha["combos"], omaha["grid"]) == (1, None)
    found = ask("equity", ranges=["KhKd", "AA,AKs,KQs"], game="holdem", board="2c7d9hJs3s")
    assert found["equity"] == pytest.approx([0.4, 0.6])  # 4 of 10 live combos lose to kings


@pytest.mark.parametrize(
    ("text", "board", "offers"),
    [
        ("AW", "", ["generic=AW"]),
        ("AKs, AW", "", []),  # and not a spelling of every ace
        ("AA", "K72r", ["K72:xyz", "generic=K72r"]),
        ("AA:0,5", "", ["AA:0.5"]),  # no pattern has a weight like that
    ],
)
def test_what_is_offered_for_a_slip_can_be_read(ask, text, board, offers):
    assert [*ask("range", range=text, game="holdem", board=board)["offers"].values()] == offers


def test_an_empty_range_says_why_in_plain_words(ask):
    [note] = ask("range", range="AhKd", game="holdem", board="Ah7c2s")["notes"]
    assert note == "no hand is left: Ah appears twice, in the hand and on the board"


def test_a_lone_number_in_a_condition_is_shown_once_with_its_unit(bot, ask):
    saved(ask, bot, "##f$preflop##\nWHEN AmountToCall Call FORCE\n")
    [term] = ask("decision", spot="6max; BTN AhKh")["reasons"][0]["terms"]["shown"]
    assert (term["truth"], term["value"], term["facts"]) == (None, "1bb", [])


def test_long_work_stops_when_nobody_waits_for_it(bot):
    with Workspace(bot) as workspace:
        question = PageQuestion(workspace, {"spot": "AhKh", "seen": workspace.now.stamp})
        question.withdrawn.set()
        for name in ("chart", "formula"):
            with pytest.raises(Withdrawn):
                ANSWERERS[name](question)


@pytest.mark.parametrize(
    ("formula", "game"),
    [
        (BOT, "6max 100bb;"),
        ("##f$flop##\n// spot: 4max FL; CO AhKh => fold\nWHEN Others Fold FORCE", "4max FL"),
        ("##listA##\nAAKK\n##f$flop##\nWHEN listA Call FORCE", "PLO "),
        ("##f$flop##\nWHEN Double_Suited Call FORCE", "PLO "),
        ("##f$flop##\nWHEN isomaha AND Double_Suited Call FORCE", "6max 100bb;"),
        ("##f$flop##\nWHEN HaveNutLow Call FORCE", "PLO8"),
        ("##f$flop##\nWHEN icm_callwin > icm_fold Call FORCE", "prizes"),
        ("##f$call##\nispair", "FL"),
        ("##f$call##\nispair\n##f$betsize##\n3", "6max 100bb;"),
    ],
)
def test_it_opens_on_a_spot_of_the_formulas_game(bot, formula, game):
    bot.write_text(formula, encoding="utf-8")
    assert game in spot_for(load(bot))


def test_a_data_folder_that_cannot_be_made_is_named(bot, monkeypatch):
    monkeypatch.setenv("OHSCRIPT_DATA_DIR", str(bot))
    with pytest.raises(FileError, match="pins cannot be kept in"):
        Pins(bot).change("prwin", pinned=True)
    assert bot.read_text(encoding="utf-8") == BOT


def test_every_poker_word_leads_to_something_that_can_be_read():
    session = loads(BOT).session()
    for words, names in poker_words.NAMES.items():
        leading = search([words])[: len(names) + 1]
        assert set(names) <= {name for entry in leading for name in entry.names}, words
        for name in names:
            session.evaluate(name, POCKET_PAIR)
