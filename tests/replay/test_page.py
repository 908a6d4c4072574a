import pytest

import ohscript
from ohscript import GameState
from ohscript.analysis.replay import Replay, ReplayOptions
from ohscript.histories import parse_hands
from ohscript.play.driver import Heroes
from ohscript.web import page as web
from ohscript.web.replayed_hands import replayed_view
from ohscript.web.table_view import hand_view, state_view
from tests.browser import chromium, watched_page
from tests.replay.samples import HANDS, TIGHT, phh

PAGE = ("--html", "report.html")
HOSTILE = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def address(tmp_path):
    return (tmp_path / "report.html").as_uri()


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_a_hand_is_a_step_for_each_action_and_one_for_the_result():
    [hand] = parse_hands(HANDS[0])
    opening, _, _, result = hand_view(hand, [2], {})["steps"]
    assert (opening["bets"], opening["stacks"], opening["actor"]) == ([1, 2, 0], [199, 198, 200], 2)
    assert opening["move"] == {"action": "raise", "chips": 5, "all_in": False}
    assert (result["pot"], result["won"], result["stacks"]) == (5, [0, 0, 5], [199, 198, 203])


def test_a_spot_shows_only_heros_cards():
    view = state_view(GameState.parse("3max 0.25/0.5 100bb; BB AhKh; BTN raise 3"))
    assert view["table"]["game"] == "No-limit hold'em 0.25/0.50"
    assert [seat["cards"] for seat in view["table"]["seats"]] == [[], ["Ah", "Kh"], []]
    assert (view["moment"]["bets"], view["moment"]["playing"]) == ([25, 50, 150], 0b110)


def test_the_page_never_replaces_an_input_or_outlives_a_failed_run(replay, tmp_path):
    assert "is also an input" in replay("--all-players", "--html", "hands.phhs").err
    assert (tmp_path / "hands.phhs").read_text() == "".join(HANDS)
    assert replay(*PAGE).status == 2
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bot.ohf", "hands.phhs"]


def test_the_page_has_the_report(replay, browser, address):
    replay("--hero", "Ann", *PAGE)
    with watched_page(browser, address, color_scheme="dark") as page:
        assert texts(page, ".tile strong") == ["3", "25.0%", "3", "1"]
        assert texts(page, ".chart tr")[:2] == ["Preflop 33.3% of 3", "Flop 0.0% of 1"]
        page.get_by_role("button", name="Never fired (2)").click()
        assert texts(page, "#rules tbody td:first-child") == ["bot.ohf:3", "bot.ohf:6"]
        background = "getComputedStyle(document.body).backgroundColor"
        dark = page.evaluate(background)
        page.get_by_role("button", name="Light theme").click()
        assert page.evaluate(background) != dark


def test_the_viewer_steps_by_keyboard(replay, browser, address):
    replay("--hero", "Ann", "--show", "call / bblind", *PAGE)
    with watched_page(browser, address) as page:
        assert texts(page, ".entry .size:not(.muted)") == ["12.5 bb", "1.5 bb", "1.5 bb"]
        assert texts(page, ".verdict strong") == ["Call 10 bb", "Fold"]
        assert texts(page, ".verdict .tag") == ["Disagreement", "After a disagreement"]
        assert "call / bblind = 10" in texts(page, ".verdict code")
        assert page.locator(".poker-table").get_by_label("8 of clubs").count() == 0
        page.keyboard.press("ArrowLeft")
        assert texts(page, ".seat.acting .said") == ["Bet 10 bb"]
        page.focus(".entries")
        page.keyboard.press("End")
        assert page.locator(".poker-table").get_by_label("8 of clubs").count() == 1
        page.keyboard.press("d")
        assert "WHEN Others Fold FORCE" in texts(page, ".verdict code")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("ArrowDown")
        page.get_by_role("button", name="money").click()
        assert texts(page, ".verdict strong") == ["Fold", "Raise to 6"]
        page.get_by_label("Street").select_option("flop")
        assert page.locator(".entry").count() == 1


def test_users_text_stays_text(replay, browser, address, tmp_path):
    hands = [phh(1, "7c2d 8c3d AhAd", "p3 f, p1 f", ("a", "b", HOSTILE)), f"[2]\n{HOSTILE}\n"]
    formula = TIGHT.replace("RaiseTo", f"/* {HOSTILE} */ RaiseTo")
    replay("--hero", HOSTILE, *PAGE, formula=formula, hands=hands)
    assert "<img" not in (tmp_path / "report.html").read_text(encoding="utf-8")
    with watched_page(browser, address) as page:
        assert page.locator("img").count() == 0
        assert HOSTILE in page.locator(".seat bdi").all_text_contents()


def test_the_policy_stops_any_other_script_and_any_request(replay, browser, address, tmp_path):
    replay("--hero", "Ann", *PAGE)
    file = tmp_path / "report.html"
    intruders = """<script>window.ran = 1</script><img src="data:," onerror="window.ran = 2">
        <script src="data:text/javascript,window.ran = 3"></script>
        <script type="module">import "web/dom.js"; window.ran = 4</script></body>"""
    file.write_text(file.read_text("utf-8").replace("</body>", intruders), "utf-8")
    with browser.new_page() as page:
        page.goto(address)
        assert texts(page, ".tile strong")[0] == "3"
        assert page.evaluate("window.ran") is None
        assert page.evaluate("fetch('data:,').then(() => 'sent', () => 'refused')") == "refused"


def test_a_run_without_decisions_still_gives_a_page(replay, browser, address):
    replay("--all-players", *PAGE, hands=[phh(1, "???? ???? ????", "p3 f, p1 f")])
    with watched_page(browser, address) as page:
        assert "2 turns not decided" in page.inner_text("#notes")


def test_the_modules_load_as_they_are_and_keep_their_place_after_an_update(browser, tmp_path):
    def views(formula):
        replay = Replay(
            ohscript.loads(formula), [path], options=ReplayOptions(Heroes(["Ann"]), views=9)
        )
        list(replay.run())
        return list(map(replayed_view, replay.report().shown))

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(path=web.FOLDER / name) if name else route.fulfill(content_type="text/html")

    path = tmp_path / "hands.phhs"
    path.write_text("".join(HANDS))
    with watched_page(browser, "about:blank") as page:
        page.route("**/*", serve)
        page.goto("http://127.0.0.1/")
        start = """async (hands) => {
            window.hands = (await import("/hands.js")).createHandBrowser(hands);
            document.body.append(window.hands.element);
        }"""
        page.evaluate(start, views(TIGHT))
        page.locator(".entry").nth(2).click()
        assert texts(page, ".verdict strong") == ["Fold", "Raise to 3 bb"]
        page.evaluate("(next) => hands.update(next)", views(TIGHT.replace(" OR $AK", "")))
        assert texts(page, ".verdict strong") == ["Fold", "Fold"]
        assert page.locator(".entry").count() == 2
