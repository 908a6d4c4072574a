"""The page, in a browser."""

import re
from urllib.parse import quote, urlsplit

import pytest

from tests.browser import LAPTOP, visiting
from tests.studio.bots import (
    BOT,
    BROKEN_BOT,
    CALL_LINE,
    CALLING_BOT,
    FLOP_LINE,
    FOLD_LINE,
    MARKUP,
    RAISE_LINE,
)
from tests.studio.pages import (
    action,
    expect,
    in_address,
    leave,
    open_view,
    press,
    save,
    spot_text,
)
from tests.studio.serving import running

VIEWS = ("Decision", "Symbols", "Chart", "Hands", "Ranges", "Improve")


@pytest.fixture
def page(window, address):
    """At the first spot: the button has AhKh, and faces a raise to 3."""
    with visiting(window, address):
        expect(action(window)).to_have_text("Raise to 9 bb")
        yield window
    window.evaluate("localStorage.clear()")
    leave(window)
    window.unroute_all()


def test_text_table_and_address_follow_each_other(page):
    spot_text(page).fill("9max; CO 5s5d; UTG raise 2")
    expect(action(page)).to_have_text("Call 2 bb")
    expect(page.locator(".spot .seat")).to_have_count(9)
    expect(page.get_by_label("Hero's position")).to_have_value("CO")
    assert in_address(page, "spot") == "9max; CO 5s5d; UTG raise 2"

    page.get_by_label("Players", exact=True).select_option("4")
    expect(spot_text(page)).to_have_value("4max 100bb; CO 5s5d")
    page.locator(".spot .seat").get_by_label("5 of spades").click()
    press(page, "queen of clubs")
    press(page, "jack of clubs")
    expect(action(page)).to_have_text("Fold")
    press(page, "Raise to")
    expect(action(page)).to_have_text("Not hero's turn")
    press(page, "Call 3 bb")
    expect(page.locator(".turn")).to_contain_text("SB to act")
    press(page, "Skip to hero")
    press(page, "Deal the flop…")
    page.keyboard.type("qh7h2c")
    played = "4max 100bb; CO QcJc; CO raise 3, BTN call; Qh7h2c"
    expect(spot_text(page)).to_have_value(played)
    expect(action(page)).to_have_text("Bet 8 bb")  # a pot of 7.5, rounded to whole blinds

    press(page, "BTN call")
    expect(page.locator(".turn")).to_contain_text("BTN to act")
    page.go_back()
    expect(spot_text(page)).to_have_value(played)
    page.reload()
    expect(action(page)).to_have_text("Bet 8 bb")

    spot_text(page).fill("6max; BTN AhKh; UTG rase 3")
    expect(page.locator(".fault")).to_contain_text("did you mean raise")
    expect(page.locator(".spot .pot")).to_have_text("Pot 7.5 bb")
    assert in_address(page, "spot") == played


def test_why_and_why_not(page):
    spot_text(page).fill("6max; BTN 5h5d; UTG raise 3")
    decider, why = page.locator(".row.decider"), page.locator(".why")
    expect(decider).to_have_id(f"line-{CALL_LINE}")
    # The line has a character that JavaScript counts as two.
    expect(decider.locator(".yes")).to_have_text(["AmountToCall", " <= ", "3", "PairInHand"])
    expect(decider.locator(".value")).to_have_text(["3"])
    expect(page.locator(f"#line-{RAISE_LINE} .no")).to_have_text(["listBig"])
    expect(why).to_contain_text("AmountToCall is 3bb")

    page.locator(f"#line-{RAISE_LINE}").click()
    expect(why).to_contain_text("55 is not on the list")
    page.keyboard.press("ArrowDown")
    expect(why).to_contain_text(f"Why bot.ohf:{CALL_LINE} decides")
    page.keyboard.press("ArrowDown")
    expect(why).to_contain_text(f"Why bot.ohf:{FOLD_LINE} does not fire")
    expect(why).to_contain_text(f"The rule on line {CALL_LINE} answers first")
    page.keyboard.press("ArrowDown")
    expect(why).to_contain_text(f"Why bot.ohf:{FLOP_LINE} does not fire")
    expect(why).to_contain_text("it is for the flop")
    page.keyboard.press("Escape")
    expect(why.locator("h3")).to_have_text("Why")


def test_symbols_pins_and_debug(page):
    open_view(page, "Symbols")
    expect(page.locator(".debug .reading")).to_have_text(["AmountToCall * 26"])
    page.get_by_label("Search symbols").fill("PotSize")
    first = page.locator(".symbol").first
    expect(first.locator(".reading").first).to_contain_text("PotSize4.5bb")
    expect(first.locator(".doc")).to_contain_text("big blinds")
    press(page, "Pin PotSize")
    page.get_by_label("Expression to pin").fill("Raises + 10")
    page.keyboard.press("Enter")
    pinned = page.locator(".pins .reading b")
    expect(pinned).to_have_text(["4.5bb", "11"])

    spot_text(page).fill("6max; BTN AhKh")
    expect(pinned).to_have_text(["1.5bb", "10"])
    expect(first.locator(".reading").first).to_contain_text("PotSize1.5bb")
    page.reload()
    press(page, "Unpin PotSize")
    expect(pinned).to_have_text(["10"])


def test_the_chart_opens_a_hand_by_keyboard_or_click(page):
    page.keyboard.press("3")
    grid = page.get_by_role("group", name="Starting hands")
    expect(grid.locator(".is-raise span")).to_have_text(["AA", "AKs", "AKo", "KK"])
    expect(grid.locator(".is-call")).to_have_count(11)
    expect(grid.locator(".is-fold")).to_have_count(169 - 4 - 11)
    expect(page.locator(".parts")).to_contain_text("28 combos")

    grid.get_by_role("button", name="KK").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(spot_text(page)).to_have_value(re.compile("BTN Q.Q.; UTG raise 3"))
    expect(page.locator(".row.decider")).to_have_id(f"line-{CALL_LINE}")
    page.go_back()
    grid.get_by_role("button", name="72o").click()
    expect(page.locator(".row.decider")).to_have_id(f"line-{FOLD_LINE}")


def test_hands_start_at_a_disagreement(page):
    open_view(page, "Hands")
    expect(page.locator(".totals")).to_contain_text("2 hands, 2 decisions")
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.locator(".verdict strong")).to_have_text(["Fold", "Raise to 9 bb"])
    press(page, "Step on (Right arrow)")
    expect(page.locator(".verdict")).to_contain_text(f"{MARKUP} played")
    page.keyboard.press("ArrowLeft")
    press(page, "Open at the table")
    expect(spot_text(page)).to_have_value("3max chip 1 100bb; BTN AsKd")
    expect(page.locator(".row.decider")).to_be_visible()


def test_ranges(page):
    open_view(page, "Ranges")
    mine, other = (page.get_by_label(name, exact=True) for name in ("Range", "Against"))
    other.fill("AA,AKs,KQs")
    expect(page.locator(".range.second .in")).to_have_text(["AA", "AKs", "KQs"])
    expect(page.locator(".range.second .about")).to_contain_text("14 combos")
    mine.fill("KhKd")
    page.get_by_label("Board", exact=True).fill("2c7d9hJs3s")
    expect(page.locator(".range.first .part-in")).to_have_text(["KK"])
    expect(page.locator(".equity strong")).to_have_text(["40.00%", "60.00%"])
    assert in_address(page, "against") == "AA,AKs,KQs"
    other.fill("AKs, j+j, QQ")
    expect(page.locator(".range.second .error mark")).to_have_text("j")
    expect(page.locator(".equity strong")).to_have_count(0)


def test_a_save_reaches_every_view(page, bot):
    page.evaluate("window.neverReloaded = true")
    page.locator(f"#line-{FOLD_LINE}").click()
    save(bot, f"\n\n{CALLING_BOT}")
    expect(action(page)).to_have_text("Call 3 bb")
    expect(page.locator(".row.decider")).to_have_id(f"line-{RAISE_LINE + 2}")
    expect(page.locator(".why")).to_contain_text(f"Why bot.ohf:{FOLD_LINE + 2} does not fire")

    save(bot, BROKEN_BOT)
    banner = page.get_by_role("alert").filter(has_text="bot.ohf has 1 error")
    expect(banner).to_contain_text(f"bot.ohf:{RAISE_LINE}:18")
    expect(banner).to_contain_text("version 2, the last that loaded")
    expect(page.locator(".row.decider")).to_contain_text("Call FORCE")
    spot_text(page).fill("6max; BTN AhKh; UTG raise 4")
    expect(action(page)).to_have_text("Call 4 bb")

    open_view(page, "Chart")
    expect(page.locator(".hand-grid .is-call")).to_have_count(4)
    save(bot, BOT)
    expect(page.locator(".hand-grid .is-raise")).to_have_count(4)
    expect(banner).to_be_hidden()

    def changes(view, shown, before, text, after):
        open_view(page, view)
        expect(page.locator(shown).last).to_have_text(before)
        save(bot, text)
        expect(page.locator(shown).last).to_have_text(after)

    changes("Symbols", ".debug b", "8", BOT.replace("* 2", "* 5"), "20")
    changes("Hands", ".verdict strong", "Raise to 9 bb", CALLING_BOT, "Call")
    open_view(page, "Ranges")
    page.get_by_label("Range", exact=True).fill("$listBig")
    changes("Ranges", ".range.first b", "28 combos", BOT.replace("AA KK", "AA"), "22 combos")
    assert page.evaluate("window.neverReloaded")


def test_users_text_stays_text(page, bot, address):
    expect(page.locator("#line-5")).to_contain_text(MARKUP)
    save(bot, BOT.replace("WHEN Others Fold", f"WHEN {MARKUP} Fold"))
    expect(page.locator(".banner pre").first).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    page.goto(f"{address}?view=symbols&spot={quote(MARKUP)}")
    expect(page.locator(".fault")).to_contain_text(MARKUP)
    page.get_by_label("Expression to pin").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".pins .reading > code")).to_have_text(MARKUP)
    assert page.locator("img").count() == 0


def test_no_view_takes_input_before_there_is_a_spot(page):
    held = []
    page.route("**/api/spot", lambda route: held.append(route))
    with page.expect_request("**/api/spot"):
        page.reload()
    expect(page.locator(".view")).to_have_count(len(VIEWS))
    expect(page.locator(".view:visible")).to_have_count(0)


def test_it_fits_a_laptop_in_both_themes(page):
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    press(page, "Dark theme")
    page.reload()
    expect(action(page)).to_be_visible()
    assert page.evaluate(background) != light
    for key, view in enumerate(VIEWS, 1):
        page.keyboard.press(str(key))
        expect(page.get_by_role("tab", selected=True)).to_have_text(view)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        assert size == [*LAPTOP.values()]


def test_a_long_formula_draws_only_what_is_near_the_screen(window, bot):
    filler = "".join(f"// A remark of some length, number {number}\n" for number in range(7000))
    library = bot.with_name("library.ohf")
    save(library, f"##f$deep##\n{filler}WHEN Others Call FORCE\n")
    save(
        bot,
        "##f$preflop##\nWHEN Raises > 9 AND Raises < 2 Fold FORCE\n"
        "WHEN Others RETURN f$deep FORCE\n",
    )
    with running(bot, [library]) as address, visiting(window, address) as page:
        expect(page.locator("#line-7002.decider")).to_be_in_viewport()
        assert page.locator(".row").count() < 400
        page.get_by_label("Find text").fill("number 3500")
        expect(page.locator("#line-3502 .found")).to_be_in_viewport()
        page.get_by_role("button", name="1 warning").click()
        press(page, "bot.ohf:2")
        expect(page.locator("#line-2 .warning")).to_be_in_viewport()
        expect(page.locator(".why")).to_contain_text("Its condition is false")
        leave(page)


def test_the_page_outlives_the_server(window, bot):
    save(bot, BROKEN_BOT)
    with running(bot) as address:
        window.goto(address)
        expect(window.locator(".banners")).to_contain_text("No version has loaded yet")
        expect(action(window)).to_have_text("No decision")
    stopped = window.locator(".banner").filter(has_text="not running")
    expect(stopped).to_be_visible()
    save(bot, BOT)
    with running(bot, port=urlsplit(address).port):
        expect(window.locator(".row.decider")).to_have_id(f"line-{RAISE_LINE}")
        expect(stopped).to_be_hidden()
        leave(window)
