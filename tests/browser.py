"""A headless Chromium that reaches nothing but files and loopback."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium: apt-get install chromium")
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=program, args=[only_loopback])
        yield browser
        browser.close()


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
