"""A headless Chromium that reaches nothing but files and loopback."""

import shutil
from contextlib import contextmanager

import pytest

LAPTOP = {"width": 1366, "height": 768}
HALF_SCREEN = {"width": 683, "height": 650}


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium: apt-get install chromium")
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        flags = [only_loopback, "--disable-gpu"]  # imitating a graphics card is slow
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


def tables_that_scroll(page):
    """The text of each table that is too wide for half a screen."""
    page.set_viewport_size(HALF_SCREEN)
    too_wide = "all => all.filter((box) => box.scrollWidth > box.clientWidth)"
    return page.locator(".scrolls").evaluate_all(f"{too_wide}.map((box) => box.innerText)")


@contextmanager
def watched_page(browser, address, **options):
    with browser.new_page(**options) as page, visiting(page, address):
        yield page


@contextmanager
def visiting(page, address):
    """Fails at the end if a script failed or the browser refused something."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": lambda message: message.type == "error" and faults.append(message.text),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.goto(address)
    try:
        yield page
    finally:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    assert not faults, faults
