"""Takes docs/studio.png, the README's picture. It needs Playwright, and Chromium on the path."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).resolve().parent.parent / "docs/studio.png"
SPOT = "6max 100bb; BTN 8h8d; BTN raise 2, BB call; Ts7c2d: BB bet 3"


def photograph(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(address)
        page.locator(".row.decider").first.wait_for()
        page.screenshot(path=PICTURE, animations="disabled")


def main() -> None:
    words = ["studio", "six-max", "--spot", SPOT, "--port", "0", "--no-browser"]
    command = [sys.executable, "-m", "ohscript", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        assert studio.stdout
        try:
            photograph(studio.stdout.readline().strip())
        finally:
            studio.terminate()


if __name__ == "__main__":
    main()
