"""The Improve view and the search for a rule's spot, in a browser and below it."""

import multiprocessing
import re
import time

import pytest

import ohscript
from ohscript.analysis.match.entrants import enter
from ohscript.studio import improve
from tests.browser import visiting
from tests.studio.bots import BROKEN_BOT, FLOP_LINE
from tests.studio.pages import action, expect, held_back, leave, open_view, press, save, spot_text
from tests.studio.serving import running

# Heads-up against a player who always folds, it gives up its small blind for nothing.
TIMID = """##f$preflop##
WHEN AmountToCall = 0 Check FORCE
WHEN Others Fold FORCE
""" + "".join(f"##f${street}##\nWHEN Others Fold FORCE\n" for street in ("flop", "turn", "river"))
BOLD = TIMID.replace("WHEN Others", "WHEN AmountToCall < 1 RaisePot FORCE\nWHEN Others", 1)
HEADS_UP = {"opponents": ["always-fold"], "game": "nl-holdem", "seats": 2}


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setattr(improve.os, "cpu_count", lambda: 1)


def finished(ask, tool, **fields):
    run = ask("improve-start", tool=tool, **fields)["runs"][tool]
    while run["state"] == "running":
        time.sleep(0.1)
        run = ask("improve-progress")["runs"][tool]
    return run


def test_from_a_leak_to_a_proven_edit(window, bot):
    save(bot, TIMID)
    window.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with running(bot) as address, visiting(window, f"{address}?view=improve") as page:
        page.get_by_label("six-max").uncheck()
        page.get_by_label("always-fold").check()
        page.get_by_label("Seats").select_option("2")
        page.get_by_label("How many to play").fill("1000")
        press(page, "Find leaks")
        expect(page.locator(".leak h2").first).to_contain_text("bot.ohf:3")
        expect(page.locator(".running")).to_be_hidden()
        page.locator(".leak").get_by_role("button", name="Copy").first.click()
        rule = page.evaluate("navigator.clipboard.readText()")
        assert rule == page.locator(".leak pre").first.inner_text()
        assert bot.read_text() == TIMID
        assert list(bot.parent.iterdir()) == [bot]

        save(bot, f"// two\n// lines\n{TIMID}")
        expect(page.locator(".leak").first).to_contain_text("Paste above line 5")
        page.get_by_role("button", name="Open the rule and the spot").first.click()
        expect(page.locator(".why h3")).to_have_text("Why bot.ohf:5 decides")
        expect(action(page)).to_have_text("Fold")

        save(bot, BOLD)
        expect(page.locator(".version")).to_have_text("version 3")
        open_view(page, "Improve")
        press(page, "Compare")
        page.get_by_label("How many to play").fill("1000000000")
        page.locator(".improve form .primary").click()
        # Every second hand wins the big blind, where it lost the small one.
        expect(page.locator(".finding")).to_contain_text(re.compile(r"is better than .*: \+75\.0"))
        expect(page.locator(".banded .band")).to_be_attached()
        expect(page.locator(".difference tbody tr")).to_contain_text(["bot.ohf:3 preflop"])

        page.get_by_role("button", name="Open the rule and the spot").click()
        expect(action(page)).to_have_text("Raise to 3 bb")
        page.go_back()
        press(page, "Stop")
        expect(page.locator(".result-of-run")).to_contain_text("Stopped: this is the result so far")
        assert not multiprocessing.active_children()
        page.reload()
        expect(page.locator(".finding")).to_contain_text("+75.0")
        leave(page)


def test_a_comparison_is_that_of_match_and_its_interval_narrows(bot, ask):
    old, stamp = ohscript.load(bot), ask("formula", seen="")["stamp"]
    save(bot, bot.read_text().replace("AA KK", "AA KK QQ JJ"))
    ask("formula", seen=stamp)
    table = {"seats": 3, "stack": "40", "rake": 5, "rake_cap": 2.5}
    run = finished(ask, "compare", opponents=["always-call"], game="nl-holdem", hands=1500, **table)
    expected = ohscript.match([old, bot, "always-call"], 1500, compare=True, **table).difference
    difference = run["result"]["rows"][-1]
    assert (difference["bb_per_100"], difference["ci95"]) == (expected.bb_per_100, expected.ci95)
    assert run["trend"][-1] == [1500, expected.bb_per_100, expected.ci95]
    assert run["trend"][0][2] > 2 * expected.ci95


def test_exploit_shows_what_pays_and_opens_it(window, bot):
    save(bot, TIMID)
    with running(bot) as address, visiting(window, "about:blank") as page:
        with held_back(page, "improve-choices"):
            page.goto(f"{address}?view=improve&tool=exploit")
            expect(page.get_by_role("button", name="Measure")).to_be_disabled()
        page.get_by_label("How many to play").fill("300")
        press(page, "Measure")
        # It wins the small blind in one hand, and with any raise the big blind in the next.
        expect(page.locator(".finding")).to_contain_text("wins at least 75.0")

        with held_back(page, "spot"):
            page.get_by_role("button", name="Open the rule and the spot").first.click()
            open_view(page, "Ranges")
        expect(page.locator(".ranges-view")).to_be_visible()
        open_view(page, "Improve")
        page.get_by_role("button", name="Open the rule and the spot").first.click()
        expect(page.locator(".why h3")).to_have_text("Why bot.ohf:3 decides")
        leave(page)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tool": "compare"}, "nothing has been saved"),
        ({"opponents": []}, "at least one opponent"),
        ({"opponents": ["random", "always-call"]}, "need a table of 3 seats"),
        ({"stack": "1oo"}, "a stack is"),
        ({"hands": 0}, "above 0"),
        ({"tool": "exploit", "game": "pl-omaha"}, "only cash games of"),
    ],
)
def test_a_run_that_cannot_be_played_is_refused(ask, fields, cause):
    assert cause in ask("improve-start", **{"tool": "leaks", **HEADS_UP, **fields})["error"]
    assert ask("improve-progress") == {"runs": {}}


def test_a_broken_save_is_not_measured_as_the_version_before_it(bot, ask):
    stamp = ask("formula", seen="")["stamp"]
    save(bot, BROKEN_BOT)
    ask("formula", seen=stamp)
    assert "does not load" in ask("improve-start", tool="leaks", **HEADS_UP)["error"]


def test_an_opponent_is_picked_and_never_named_as_a_file(bot, client):
    question = HEADS_UP | {"tool": "leaks", "opponents": [str(bot)]}
    assert client.post("api/improve-start", json=question).status_code == 400


def test_one_run_at_a_time_which_ends_with_the_studio(window, bot):
    rival = bot.with_name("rival.ohf")
    save(rival, TIMID)
    with running(bot, opponents=enter([rival])) as address:
        window.goto(f"{address}?view=improve")
        expect(window.get_by_label("rival")).to_be_checked()
        press(window, "Find leaks")
        expect(window.get_by_role("button", name="Stop")).to_be_visible()
        again = window.request.post(
            f"{address}api/improve-start", data=HEADS_UP | {"tool": "leaks"}
        )
        assert "under way" in again.json()["error"]
        assert multiprocessing.active_children()
        leave(window)
    assert not multiprocessing.active_children()


def test_a_rule_that_did_not_fire_leads_to_a_spot_where_it_does(window, bot, address):
    with visiting(window, address) as page:
        page.locator(f"#line-{FLOP_LINE}").click()
        before = spot_text(page).input_value()
        press(page, "Find a spot where it does")
        expect(page.locator(".why h3")).to_have_text(f"Why bot.ohf:{FLOP_LINE} decides")
        assert ohscript.evaluate("HaveTopPair", spot_text(page).input_value())
        page.go_back()
        expect(spot_text(page)).to_have_value(before)

        save(bot, f"##f$unused##\nWHEN PairInHand Call FORCE\n{TIMID}")
        page.locator("#line-2", has_text="PairInHand").click()
        expect(page.locator(".why h3")).to_contain_text("bot.ohf:2")
        press(page, "Find a spot where it does")
        expect(page.locator(".finder")).to_contain_text("never fire: nothing that plays calls")
        leave(page)
