import httpx
import pytest

from ohscript.analysis.replay import ReplayOptions
from ohscript.play.driver import Heroes
from tests.browser import LAPTOP, chromium
from tests.studio.bots import BOT, HISTORY
from tests.studio.serving import running


@pytest.fixture(scope="module")
def window():
    """One for a file's tests, since opening it takes longer than most of them."""
    with chromium() as browser:
        yield browser.new_context(viewport=LAPTOP).new_page()


@pytest.fixture
def bot(tmp_path):
    path = tmp_path / "bot.ohf"
    path.write_text(BOT, encoding="utf-8")
    return path


@pytest.fixture
def address(bot):
    history = bot.with_name("session.phhs")
    history.write_text(HISTORY, encoding="utf-8")
    with running(bot, histories=[str(history)], whose=ReplayOptions(Heroes(("Hero",)))) as address:
        yield address


@pytest.fixture
def client(address):
    # Plain HTTP on loopback: no proxy, and no certificates to load.
    with httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60) as client:
        yield client


@pytest.fixture
def ask(client):
    return lambda name, **fields: client.post(f"api/{name}", json=fields).raise_for_status().json()
