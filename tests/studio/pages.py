"""What the browser tests do to the page."""

from urllib.parse import parse_qs, urlsplit

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


def leave(window):
    """Or the page would go on asking for saves, at a port that is no longer the studio's."""
    window.goto("about:blank")


def action(page):
    return page.locator(".outcome .action")


def spot_text(page):
    return page.get_by_label("Spot", exact=True)


def in_address(page, name):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)[name][0]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_view(page, name):
    page.get_by_role("tab", name=name).click()


def save(bot, text):
    bot.write_text(text, encoding="utf-8")
