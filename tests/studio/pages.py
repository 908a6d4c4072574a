"""What the browser tests do to the page."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


def leave(window):
    """Or the page would go on asking for saves, at a port that is no longer the studio's."""
    window.goto("about:blank")


def action(page):
    """Only once it is shown: behind another view, it may have the awaited text already."""
    return page.locator(".outcome .action:visible")


def spot_text(page):
    return page.get_by_label("Spot", exact=True)


def in_address(page, name):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)[name][0]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_view(page, name):
    page.get_by_role("tab", name=name).click()


@contextmanager
def held_back(page, question):
    """The studio hears this question only at the end, as if it were slow to answer."""
    address, held = f"**/api/{question}", []
    page.route(address, lambda route: held.append(route))
    yield
    while not held:
        page.wait_for_timeout(10)
    with page.expect_response(address) as answer:
        held.pop().continue_()
    answer.value.finished()
    page.unroute(address)


def save(bot, text):
    bot.write_text(text, encoding="utf-8")
