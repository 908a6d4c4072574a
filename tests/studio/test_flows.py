"""What a player does at the table and in the small views, in one browser with one studio."""

import re
from urllib.parse import urlencode, urlsplit

import pytest

from ohscript import GameState
from ohscript.analysis.replay import ReplayOptions
from ohscript.play.driver import Heroes
from tests.browser import HALF_SCREEN, LAPTOP, visiting
from tests.studio.bots import BOT, CALL_LINE, FOLD_LINE, HISTORY
from tests.studio.pages import (
    action,
    expect,
    leave,
    open_view,
    press,
    save,
    spot_text,
)
from tests.studio.serving import running

OPENED = "6max 100bb; BTN AhKh; UTG raise 3"
CALLED = f"{OPENED}, BTN call"
FLOP = f"{CALLED}; Qh7h2c"
TURN_RULES = """
##f$turn##
WHEN Others SET userSeen
WHEN userSeen AND balance_dealerchair > f$share RaiseTo 10.5 FORCE

##f$share##
1 / AmountToCall
"""


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    bot = tmp_path_factory.mktemp("flows") / "bot.ohf"
    save(bot, BOT + TURN_RULES)
    with running(bot) as address:
        yield address


@pytest.fixture
def visit(window, studio):
    """Opens the page with these fields in its address."""

    def open_page(spot=OPENED, **fields):
        window.goto(f"{studio}?{urlencode({'spot': spot, **fields})}")
        expect(window.locator(".view:visible")).to_have_count(1)
        return window

    with visiting(window, "about:blank"):
        yield open_page
        window.set_viewport_size(LAPTOP)
        leave(window)


def expect_spot(page, text):
    expect(spot_text(page)).to_have_value(str(GameState.parse(text)))


def labelled(page, name):
    return page.get_by_label(name, exact=True)


@pytest.mark.parametrize(
    ("keys", "spot"),
    [
        ("as kd", OPENED.replace("AhKh", "AsKd")),
        ("As, 10d 4h 3h 2c\n", f"{CALLED.replace('AhKh', 'AsTd')}; 4h3h2c"),
    ],
)
def test_cards_are_typed_with_spaces_and_no_key_reaches_the_page(visit, keys, spot):
    page = visit()
    press(page, "Cards…")
    page.keyboard.type(keys)
    expect_spot(page, spot)
    expect(page.get_by_role("tab", selected=True)).to_have_text("Decision")


def test_a_card_taken_from_the_board_is_asked_for(visit):
    page = visit(FLOP)
    press(page, "Cards…")
    press(page, "queen of hearts")
    press(page, "queen of spades")
    expect(page.locator(".picker")).to_contain_text("Flop card 1 was Qh")
    expect(page.get_by_role("button", name="Done")).to_be_disabled()
    press(page, "9 of diamonds")
    expect_spot(page, FLOP.replace("Qh", "9d").replace("AhKh", "QhQs"))


def test_new_stacks_keep_the_hand_and_the_next_click(visit):
    page = visit("6max CO=40; BTN AhKh; UTG straddle, CO raise 6")
    page.get_by_label("Stacks, in big blinds").fill("50")
    page.get_by_role("button", name="Call 6 bb").hover()
    with page.expect_response("**/api/edit") as stacks:
        page.mouse.down()
    stacks.value.finished()
    page.wait_for_timeout(50)  # a finger is slower than the answer
    page.mouse.up()
    expect_spot(page, "6max 50bb CO=40; BTN AhKh; UTG straddle, CO raise 6, BTN call; ...")


def test_arrowing_through_the_games_keeps_the_hand(visit):
    page = visit(FLOP)
    labelled(page, "Game").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect_spot(page, "6max FL; BTN AhKh")
    expect(page.locator(".fault")).to_contain_text("Some of the betting cannot happen")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect_spot(page, FLOP)
    expect(page.locator(".fault")).to_be_empty()


def test_back_visits_every_spot(visit):
    page = visit()
    spots = [OPENED, "6max; BTN 5h5d; UTG raise 2", "6max; BTN 5h5d; UTG raise 2.5"]
    for spot, call in zip(spots[1:], ("Call 2 bb", "Call 2.5 bb"), strict=True):
        spot_text(page).fill(spot)
        expect(action(page)).to_have_text(call)
    for spot in spots[-2::-1]:
        page.go_back()
        expect(spot_text(page)).to_have_value(spot)


def test_an_opponent_bets_a_share_of_the_pot(visit):
    page = visit(FLOP)  # the pot is 7.5
    press(page, "Let UTG bet…")
    sizes = ["Min 1", "⅓ pot 2.5", "½ pot 3.75", "⅔ pot 5", "¾ pot 5.62", "Pot 7.5", "All in 97"]
    expect(page.locator(".sizes button")).to_have_text([f"{size} bb" for size in sizes])
    page.get_by_label("Size, in big blinds").fill("40%")
    page.keyboard.press("Enter")
    expect_spot(page, f"{FLOP}: UTG bet 3")
    page.get_by_label("Size, in big blinds").fill("pot")
    page.keyboard.press("Enter")
    expect_spot(page, f"{FLOP}: UTG bet 3, BTN raise 16.5; ...")


def test_all_ins_antes_and_straddles_are_marked(visit):
    page = visit("6max ante 0.1 CO=20; BTN AhKh; UTG straddle, CO all-in")
    expect(page.locator(".stakes")).to_contain_text("antes of 0.6 bb in the pot")
    expect(page.locator(".seat:has(.all-in) b")).to_have_text("CO")
    moves = ["UTG straddle 2 bb", "HJ fold", "CO raise 19.9 bb, all in"]
    expect(page.locator(".line-of-play button")).to_have_text(moves)


def test_no_bet_lies_over_cards_or_the_pot(visit):
    overlaps = """() => {
      const boxes = (what) =>
        [...document.querySelectorAll(what)].map((each) => each.getBoundingClientRect());
      return boxes(".stake").flatMap((a) => boxes(".spot .card:not(.back), .pot").filter(
        (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
      )).length;
    }"""
    page = visit()
    for players in range(2, 11):
        cards = "AhKhQhJh" if players % 2 else "AhKh"
        state = GameState.parse(f"{players}max; BB {cards}; ...").after("raise", 7)
        for _ in range(players - 1):
            state = state.after("call")
        spot_text(page).fill(str(state))
        expect(page.locator(".stake")).to_have_count(players)
        assert page.evaluate(overlaps) == 0, players


def test_a_size_is_adjusted_in_big_blinds(visit):
    page = visit(f"{FLOP}; 3d")
    expect(action(page)).to_have_text("Bet 11 bb")
    expect(page.locator(".outcome .notes")).to_contain_text("10.5bb is rounded to 11bb")


def test_symbols_are_shown_under_their_own_names(visit):
    page = visit(f"{FLOP}; 3d", view="symbols")
    readings = page.locator(".results .reading")
    button = "balance_dealerchair → balance5$194 (97bb)Pin"
    expect(readings).to_have_text(["userSeentruePin", button, "AmountToCall0bbPin", "f$share-1Pin"])
    page.get_by_label("Search symbols").fill("balance_bigblindchair")
    expect(readings.first).to_have_text("balance_bigblindchair → balance1$198 (99bb)Pin")
    page.get_by_label("Search symbols").fill("userSe")
    expect(readings.filter(has_text="userSeen")).to_have_text("userSeentruePin")


def test_a_pin_says_when_it_divides_by_zero(visit):
    page = visit(f"{FLOP}; 3d", view="symbols")
    for text in ("PotSize / AmountToCall", "f$share"):
        page.get_by_label("Expression to pin").fill(text)
        page.keyboard.press("Enter")
    expect(page.locator(".pins .caution")).to_contain_text(["division by zero"] * 2)


def test_symbols_are_found_by_poker_words(visit):
    page = visit(view="symbols")
    # To call 3 for a pot of 7.5.
    found = {"equity": "prwin", "Pot Odds": "AmountToCall)0.4", "SPR": "StackToPotRatio"}
    for words, first in found.items():
        page.get_by_label("Search symbols").fill(words)
        expect(page.locator(".results .reading").first).to_contain_text(first)


def test_two_tabs_and_another_port_share_the_pins(window, bot):
    def pin(page, text):
        page.get_by_label("Expression to pin").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator(".pins code").last).to_have_text(text)

    with running(bot) as address, running(bot) as elsewhere, window.context.new_page() as other:
        for page in (window, other):
            page.goto(f"{address}?view=symbols")
        pin(window, "Raises")
        pin(other, "Calls")
        expect(window.locator(".pins code")).to_have_text(["Raises", "Calls"])
        window.goto(f"{elsewhere}?view=symbols")
        expect(window.locator(".pins code")).to_have_text(["Raises", "Calls"])
        leave(window)
    assert list(bot.parent.iterdir()) == [bot]


def test_after_a_restart_the_page_takes_the_new_spot(window, bot):
    with running(bot) as address:
        window.goto(address)
        expect(action(window)).to_have_text("Raise to 9 bb")
    port = urlsplit(address).port
    spot_text(window).fill("6max; BTN 5h5d; UTG raise 2")
    expect(window.locator(".fault")).to_contain_text("not running")
    with running(bot, port=port):
        expect(action(window)).to_have_text("Call 2 bb")
        expect(window.get_by_text("not running").filter(visible=True)).to_have_count(0)
    with running(bot, port=port, spot=GameState.parse("6max; CO 7h2c")):
        expect_spot(window, "6max; CO 7h2c")
        leave(window)


def test_it_opens_on_the_formulas_game(window, bot):
    save(bot, "##f$preflop##\nWHEN Double_Suited Call FORCE\n")
    with running(bot) as address:
        window.goto(address)
        expect(labelled(window, "Game")).to_have_value("pl-omaha")
        leave(window)


def test_the_board_is_drawn_as_it_was_read(visit):
    page = visit(view="ranges", range="AhKh", against="QsQd", board="Qh, 7h, 2c")
    expect(page.locator(".board-as-read .rank")).to_have_text(["Q", "7", "2"])
    # Runouts that win: two clean hearts, one and a card that pairs nothing, or jack and ten.
    expect(page.locator(".equity strong").first).to_have_text(f"{(28 + 8 * 27 + 9) / 990:.2%}")
    labelled(page, "Board").fill("Qh7g2c")
    expect(page.locator(".slip mark")).to_have_text(["g"])
    expect(page.locator(".equity strong")).to_have_count(0)
    labelled(page, "Board").fill("Qh7h2")
    expect(page.locator(".board-as-read")).to_contain_text("the 4 boards that fit")
    press(page, "Pick…")
    for card in ("9 of clubs", "8 of clubs", "2 of spades"):
        press(page, card)
    expect(labelled(page, "Board")).to_have_value("9c8c2s")


def test_a_stray_letter_is_asked_about(visit):
    page = visit(view="ranges", range="AW")
    about = page.locator(".range.first .about")
    expect(about).to_contain_text("W in AW is neither a rank")
    expect(about).not_to_contain_text("error[")
    press(page, "Read it as a pattern")
    expect(about).to_contain_text("198 combos")
    labelled(page, "Range").fill("KK, 1010")
    press(page, "Write TT")
    expect(labelled(page, "Range")).to_have_value("KK, TT")


def test_solver_text_is_pasted_and_painted_over(visit):
    page = visit(view="ranges", board="As7d2c")
    side, text = page.locator(".range.first"), labelled(page, "Range")
    text.fill("AA:0.5,\nKhQh: 0.25")
    expect(side.locator(".about b")).to_have_text("1.75 combos")

    def cell(hand):
        return side.get_by_role("button", name=hand, exact=True)

    cell("AKs").hover()
    page.mouse.down()
    for hand in ("AQs", "AJs"):
        cell(hand).hover()
    page.mouse.up()
    expect(text).to_have_value("AA:0.5, AJs+, KhQh:0.25")
    cell("AQs").click()
    side.get_by_role("button", name="50%").click()
    cell("KK").press("Enter")
    expect(text).to_have_value("KK+:0.5, AKs, AJs, KhQh:0.25")


def test_the_hit_table_is_in_order_with_bars_and_combos(visit):
    page = visit(view="ranges", range="AKs,KK", against="QQ,72s:0.5", board="Qh7h2c")
    made = ["Three of a kind", "Two pair", "Pair", "High card"]
    expect(page.locator(".hit-row .category")).to_contain_text(made)
    # Three sets, and two suited seven-deuces at half weight.
    expect(page.locator(".second-hit").first.locator("b, span")).to_have_text(["75.0%", "3"])
    expect(page.locator(".second-hit i").first).to_have_attribute("style", re.compile("75%"))


def test_keys_work_without_a_click(window, bot):
    history = bot.with_name("session.phhs")
    save(history, HISTORY.replace("7h2c", "KhKc"))
    whose = ReplayOptions(Heroes(("Hero",)))
    with running(bot, histories=[str(history)], whose=whose) as address:
        window.goto(f"{address}?spot=6max; BTN 5h5d; UTG raise 3")
        expect(window.locator(".row.decider")).to_have_id(f"line-{CALL_LINE}")
        window.keyboard.press("ArrowDown")
        expect(window.locator(".why")).to_contain_text(f"Why bot.ohf:{FOLD_LINE} does not fire")
        window.keyboard.press("3")
        expect(window.locator(".chart-view [aria-busy=true]")).to_have_count(0)
        window.keyboard.press("ArrowRight")
        expect(window.locator(".chart-view .hand-grid > :focus")).to_have_count(1)
        open_view(window, "Hands")
        expect(window.locator(".entry").first).to_have_attribute("aria-selected", "true")
        window.keyboard.press("ArrowDown")
        expect(window.locator(".entry").last).to_have_attribute("aria-selected", "true")
        window.keyboard.press("ArrowRight")
        expect(window.locator(".verdict")).to_contain_text("> played")
        leave(window)


def test_half_a_screen_shows_the_table_and_the_decision(visit):
    page = visit(f"{FLOP}; 3d")
    expect(page.locator(".row.decider")).to_be_visible()
    page.set_viewport_size(HALF_SCREEN)
    for part in (".outcome .action", ".poker-table", ".turn", ".row.decider"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.body.scrollWidth") <= 683
    tabs, status = (page.locator(part).bounding_box() for part in (".top nav", ".version"))
    assert tabs["x"] + tabs["width"] <= status["x"] or tabs["y"] + tabs["height"] <= status["y"]
    expect(page.locator(".sizes button").last).to_be_in_viewport(ratio=1)


def test_half_a_screen_shows_the_equity_and_the_grids(visit):
    page = visit(view="ranges", board="Qh7h2c")
    page.set_viewport_size(HALF_SCREEN)
    for part in (".equity strong", ".hand-grid:visible", ".board-as-read"):
        expect(page.locator(part).last).to_be_in_viewport(ratio=0.99)
    labelled(page, "Range").fill("AW")
    expect(page.locator(".slip")).to_be_in_viewport(ratio=0.99)


def test_the_decision_fades_while_the_text_is_another_spot(visit):
    page = visit()
    spot_text(page).fill("6max; BTN 7h2c; UTG rase 3")
    expect(action(page)).to_have_css("opacity", "0.35")
    spot_text(page).fill("6max; BTN 7h2c; UTG raise 3")
    expect(action(page)).to_have_text("Fold")
    expect(action(page)).to_have_css("opacity", "1")


def test_a_message_names_the_right_file_and_keeps_a_names_case(window, bot):
    library = bot.with_name("helpers.ohf")
    save(library, "##f$spare##\n1\n")
    with running(bot, [library]) as address, visiting(window, address) as page:
        labelled(page, "File").select_option(label="helpers.ohf")
        page.locator("#line-2").click()
        expect(page.locator(".why .summary")).to_have_text(re.compile(r"^f\$spare is not used"))
        save(library, "##f$river##\nWHEN Raisez > 1 Call FORCE\n")
        expect(page.locator(".banners")).to_contain_text("helpers.ohf has 1 error")
        leave(page)
