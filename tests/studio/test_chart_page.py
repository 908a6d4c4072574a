"""The Chart view, in a browser."""

import re
from contextlib import contextmanager
from urllib.parse import quote

import pytest

from tests.browser import LAPTOP, chromium, visiting
from tests.studio.serving import running

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

BOT = """##f$preflop##
WHEN hand$AA AND randomhand < 0.02 Call FORCE
WHEN hand$AA OR hand$KK OR hand$QQ RaiseTo 3 FORCE
WHEN hand$JJ AND randomhand < 0.5 RaiseTo 3 FORCE
WHEN Others Fold FORCE
##f$flop##
WHEN hand$AA BetPot FORCE
WHEN hand$KK BetHalfPot FORCE
WHEN Others Check FORCE
##f$turn##
WHEN hand$AA BetPot FORCE
##f$river##
WHEN Others BetThirdPot FORCE
"""
FLOP = "hu; BTN AhAd; BTN raise 3, BB call; 9h7h2c"


@pytest.fixture(scope="module")
def chart_of(tmp_path_factory):
    path = tmp_path_factory.mktemp("chart") / "bot.ohf"
    path.write_text(BOT, encoding="utf-8")
    with chromium() as browser, running(path) as address:
        page = browser.new_page(viewport=LAPTOP)

        @contextmanager
        def chart_of(spot):
            with visiting(page, f"{address}?view=chart&spot={quote(spot)}"):
                yield page
            page.goto("about:blank")

        yield chart_of


def hand(page, name):
    return page.locator(f".chart-view .hand-grid button[value='{name}']")


def style(locator, name):
    return locator.evaluate("(one, name) => getComputedStyle(one).getPropertyValue(name)", name)


def test_sizes_have_their_own_colours_and_a_hand_is_filled_as_far_as_it_arrives(chart_of):
    with chart_of(FLOP) as page:
        labels = ["Bet 6 bb (100% pot)", "Bet 3 bb (50% pot)", "Check"]
        expect(page.locator(".part .heading b:not(.figure)")).to_have_text(labels)
        assert len({style(hand(page, name), "--fill") for name in ("AA", "KK", "QQ")}) == 3
        assert style(hand(page, "JJ"), "background-size") == "100% 50%"
        expect(hand(page, "TT")).to_have_accessible_name("TT: does not get here")
        expect(page.locator(".makeup").last).to_have_text("Made 100.0% overpair 9")

        page.get_by_label("Also hands that do not get here").check()
        expect(hand(page, "TT")).to_have_accessible_name("TT: check 100.0%")


def test_a_size_of_odd_cents_is_in_big_blinds_too(chart_of):
    # A third of the pot of $13 is $4.33, which is no whole hundredth of the $2 blind.
    with chart_of("6max; BTN QhQd; CO raise 2.5, BTN call; 9h7h2c; 3d; 4s") as page:
        page.get_by_label("Also hands that do not get here").check()
        expect(page.locator(".part .heading b").first).to_have_text("Bet 2.17 bb (33% pot)")


def test_hands_that_the_default_bot_plays_are_marked(chart_of):
    with chart_of(f"{FLOP}; 3d") as page:
        # Only queens and jacks check the flop, and no rule of the turn is for them.
        expect(page.locator(".by-default-bot span")).to_have_text(["QQ", "JJ"])
        hand(page, "QQ").hover()
        expect(page.locator(".way").first).to_contain_text("the default bot played")


def test_each_way_of_a_random_rule_opens_that_way(chart_of):
    with chart_of("hu; BTN AhAd") as page:
        for link, action in (("Call", "Call"), ("Raise to 3 bb", "Raise to 3 bb")):
            page.locator(".way").get_by_role("button", name=link).click()
            expect(page.locator(".outcome .action")).to_contain_text(action)
            page.keyboard.press("3")


def test_all_flops_by_texture_lead_to_each_flop(chart_of):
    with chart_of(FLOP) as page:
        page.get_by_role("button", name="All flops").click()
        page.get_by_label("Flops", exact=True).fill("A7q")
        page.keyboard.press("Enter")
        expect(page.locator(".chart-summary")).to_contain_text("standing for 64")
        page.get_by_role("button", name="monotone").click()
        flop = page.locator(".detail button").inner_text()
        page.locator(".detail button").click()
        assert flop[::2] == "AQ7"
        expect(page.get_by_label("Spot", exact=True)).to_have_value(re.compile(flop))

        page.keyboard.press("3")
        page.get_by_label("Flops", exact=True).fill("Qh7g2c")
        page.keyboard.press("Enter")
        expect(page.locator(".chart-panel").get_by_role("alert")).to_contain_text("Qh7g2c")


def test_omaha_is_charted_by_shapes(chart_of):
    with chart_of("6max plo; BTN AhAdKhKd") as page:
        expect(page.locator(".chart-summary")).to_contain_text("10,000 sampled hands")
        page.get_by_label("Only these hands").fill("QQ:ds")
        page.keyboard.press("Enter")
        expect(page.locator(".part")).to_have_count(2)
        page.get_by_role("button", name="KK-JJ").click()
        expect(page.locator(".way")).to_contain_text("bot.ohf:3")
