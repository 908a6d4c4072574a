"""Money and the filter, on the replay page and in the studio's Hands view."""

import pytest

from ohscript.studio import hands as studio_hands
from tests.browser import HALF_SCREEN, chromium, tables_that_scroll, watched_page
from tests.histories.test_money import CASHED_OUT, RUN_TWICE, SIDE_POT
from tests.replay.samples import ALL_IN, LOSSES, OMAHA, TIGHT, phh
from tests.studio.serving import running

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

# The smallest pot, and no disagreement: the first hand that a short list leaves out.
WITH_ZED = phh(77, "7c2d 8c3d 9h3h", "p3 f, p1 f", ("Zed", "Bea", "Ann"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def report(replay, browser, tmp_path):
    def opened(hands, *words, formula=TIGHT):
        assert replay("--html", "report.html", *words, hands=hands, formula=formula).status == 0
        return watched_page(browser, (tmp_path / "report.html").as_uri())

    return opened


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_each_game_has_its_winnings_and_rules_that_sort_and_lead_to_hands(report):
    formula = (
        f"{TIGHT}WHEN Others RETURN f$giveUp FORCE\n##f$turn##\nf$giveUp\n##f$giveUp##\nFold\n"
    )
    with report([*LOSSES, ALL_IN, OMAHA], "--hero", "Ann", formula=formula) as page:
        assert texts(page, ".lines figcaption") == ["After 4 hands: +92.5 bb, adjusted -98.9 bb"]
        assert page.locator(".lines polyline").count() == 2
        assert texts(page, ".by-rule td button") == ["bot.ohf:4", "bot.ohf:11"]
        page.get_by_role("button", name="Turns").click()
        assert texts(page, ".by-rule td button") == ["bot.ohf:11", "bot.ohf:4"]
        page.get_by_role("button", name="bot.ohf:11").click()
        assert texts(page, ".verdict strong") == ["Call 99 bb, all in", "Fold"]
        assert page.locator(".entry").count() == 2
        assert tables_that_scroll(page) == []
        page.get_by_label("Game").select_option(index=1)
        assert texts(page, ".lines figcaption") == ["After 1 hand: 0 bb, adjusted 0 bb"]
        assert "Pot-limit Omaha" in page.inner_text(".viewer .title")


def test_the_filter_finds_opponents_and_later_turns(report):
    with report([*LOSSES, ALL_IN, WITH_ZED], "--hero", "Ann") as page:
        for words, hand in (
            ("zed", "Hand 77"),
            ("bot.ohf:6", "Hand 6"),
            ("KhKs bea others", "Hand 6"),
        ):
            page.get_by_label("Filter by hand").fill(words)
            assert texts(page, ".viewer .title b") == [hand]
            assert page.locator(".entry").count() == 1


def test_a_page_says_when_it_holds_only_some_hands_and_search_picks_them(report):
    with report([*LOSSES, WITH_ZED], "--hero", "Ann", "--top", 1, "--search", "ZED") as page:
        assert texts(page, ".viewer .title b") == ["Hand 77"]
        assert "holds 1 of 4 hands" in page.inner_text("#hands")


@pytest.mark.parametrize(
    ("hand", "boards", "words"),
    [
        (RUN_TWICE, 2, ["Run again", "Rake 2"]),
        (SIDE_POT, 1, ["Main pot 60: Short, Big, Hero", "Side pot 60: Big, Hero", "+37", "-50"]),
        (CASHED_OUT, 1, ["cashes out for 73.50"]),
        (ALL_IN, 1, ["Ann Three of a kind, kings wins 401 +201", "Bea A pair of aces -200"]),
    ],
    ids=["run twice", "side pot", "cash-out", "hand names"],
)
def test_the_result_is_whole(report, hand, boards, words):
    with report([hand], "--all-players") as page:
        page.get_by_role("button", name="Result (End)").click()
        page.get_by_role("button", name="money").click()
        assert page.locator(".middle .cards").count() == boards
        [verdict] = texts(page, ".verdict")
        assert [word for word in words if word not in verdict] == [], verdict


def test_a_turn_that_the_default_bot_played_says_so(report):
    aces = phh(1, "7c2d 8c3d AhAs", "p3 f, p1 f")
    with report([aces], "--hero", "Ann", formula="##f$preflop##\nWHEN $72 Fold FORCE\n") as page:
        assert "played fold, default bot raise" in texts(page, ".entry")[0]
        assert texts(page, ".side")[1].startswith("The default bot Raise")


def test_a_bet_in_place_of_a_check_does_not_read_as_a_check_raise(report):
    checked = phh(1, "7c2d 8c3d AhAs", "p3 cc, p1 f, p2 cc, d db Kh9s4c, p2 cc, p3 cc")
    formula = "##f$preflop##\nWHEN Others Call FORCE\n##f$flop##\nWHEN Others BetPot FORCE\n"
    with report([checked], "--hero", "Ann", formula=formula) as page:
        assert texts(page, ".by-rule td.whole") == ["check → bet/raise 1"]


def test_antes_and_blinds_are_listed(report):
    with report([LOSSES[0].replace("[0, 0, 0]", "[1, 1, 1]")], "--hero", "Ann") as page:
        posts = ["All Ante 0.5 bb", "SB Small blind 0.5 bb", "BB Big blind 1 bb"]
        assert texts(page, ".post") == posts


def test_the_studio_picks_hero_and_searches_hands_that_it_has_not_sent(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setattr(studio_hands, "MOST_HANDS", 1)
    bot, history = tmp_path / "bot.ohf", tmp_path / "hands.phhs"
    bot.write_text(TIGHT)
    history.write_text("".join([*LOSSES, WITH_ZED, OMAHA]))
    with running(bot, histories=[str(history)]) as address, watched_page(browser, address) as page:
        page.get_by_role("tab", name="Hands").click()
        expect(page.locator(".histories")).to_contain_text("Who is hero?")
        page.locator(".pickers").get_by_label("Hero").select_option("Ann")
        expect(page.locator(".totals")).to_contain_text("2 of 4 hands are listed")
        expect(page.locator(".lines figcaption")).to_contain_text("After 4 hands: -8 bb")
        page.set_viewport_size(HALF_SCREEN)
        for part in (".entry", ".viewer .poker-table", ".verdict strong"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
        page.get_by_label("Filter by hand").fill("zed")
        expect(page.locator(".viewer .title b")).to_have_text("Hand 77")
        page.locator(".by-rule").get_by_role("button", name="bot.ohf:4").click()
        expect(page.locator(".entry")).to_have_count(2)
        page.goto("about:blank")
