import pytest

import ohscript
from ohscript.analysis.leaks import result as leaks_result
from tests.browser import chromium, watched_page

BOT = "##f$preflop##\nWHEN ispair RaiseMax FORCE\nWHEN 1 <2 Fold FORCE\n"
SEARCH = ("leaks", "bot.ohf", "shover.ohf", "--stack", 10, "--hands", 600)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.ohf").write_text(BOT)
    (tmp_path / "shover.ohf").write_text("##f$preflop##\nRaiseMax")


def test_json_equals_the_librarys_rows(cli):
    rows = cli(*SEARCH, "--format", "json").rows
    assert rows == ohscript.leaks("bot.ohf", "shover.ohf", 600, stack=10).rows()
    assert {"rule", "when", "instead", "gain", "ci95", "spot"} <= rows[0].keys()
    assert [row["gain"] for row in rows] == sorted((row["gain"] for row in rows), reverse=True)


def test_the_report_and_its_page(cli, tmp_path):
    out = cli(*SEARCH, "--patch", "new.ohf", "--html", "leaks.html").out
    assert out.startswith("1. bot.ohf:3: +")
    assert "Gains are against these opponents" in out
    assert "new is better than bot" in out
    with chromium() as browser, watched_page(browser, (tmp_path / "leaks.html").as_uri()) as page:
        assert page.locator("h1").inner_text() in out
        assert page.locator("pre").first.inner_text() in (tmp_path / "new.ohf").read_text()


def test_ctrl_c_gives_the_leaks_confirmed_so_far(cli, tmp_path, monkeypatch):
    update = leaks_result.LeaksResult.update

    def interrupt(result, *arguments):
        update(result, *arguments)
        if result.leaks:
            raise KeyboardInterrupt

    monkeypatch.setattr(leaks_result.LeaksResult, "update", interrupt)
    run = cli(*SEARCH, "--patch", "new.ohf")
    assert (run.status, "the result so far" in run.err) == (130, True)
    assert run.out.startswith("1. bot.ohf:3: +")
    assert "listLeak1" in (tmp_path / "new.ohf").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--patch", "bot.ohf"), "already exists"),
        (("--patch", "missing/new.ohf"), "no such folder"),
        (("--html", "bot.ohf"), "also an input"),
        (("--html", "new", "--patch", "new"), "the same file"),
    ],
)
def test_a_bad_output_is_refused_before_the_search(cli, tmp_path, options, message):
    run = cli(*SEARCH, "--hands", 10**9, *options)
    assert (run.status, message in run.err) == (2, True)
    assert (tmp_path / "bot.ohf").read_text() == BOT
