"""The page of `match --html`, in a browser."""

import pytest

from tests.browser import chromium, tables_that_scroll, visiting

FAILING = "##f$preflop##\nWHEN f$loop Call FORCE\n##f$loop##\nf$loop\n"


@pytest.fixture(scope="module")
def window():
    with chromium() as browser:
        yield browser.new_page()


@pytest.fixture
def page_of(cli, window, tmp_path):
    def page_of(*words):
        cli("match", *words, "--html", tmp_path / "match.html")
        return visiting(window, (tmp_path / "match.html").as_uri())

    return page_of


def first_row(page, table):
    headings, cells = (
        page.locator(f"{table} {part}") for part in ("th", "tbody tr:first-child td")
    )
    return dict(zip(headings.all_inner_texts(), cells.all_inner_texts(), strict=True))


def test_it_draws_the_band_and_keeps_names_as_text(page_of, tmp_path):
    bot = tmp_path / "&lt;b&gt;.ohf"
    bot.write_text("##f$preflop##\nWHEN ispair Raise FORCE")
    with page_of(bot, "random", "--hands", 300) as page:
        assert page.locator("h1").inner_text().startswith("&lt;b&gt;")
        assert len(page.locator("polygon.band").get_attribute("points").split()) == 2 * 4
        assert page.locator(".no-interval, .faults, .difference").count() == 0
        page.get_by_role("button", name="random").click()
        assert page.locator(".plot").get_attribute("aria-label") == "Big blinds won by random"


def test_failed_decisions_are_counted_and_explained(page_of, tmp_path):
    bot = tmp_path / "bot.ohf"
    bot.write_text(FAILING)
    with page_of(bot, "always-raise", "--hands", 20) as page:
        assert first_row(page, ".standings")["Failed"] == "20"
        assert "f$loop" in page.locator(".faults").inner_text()


def test_an_unknown_interval_is_not_drawn_as_a_narrow_one(page_of):
    with page_of("random", "always-call", "--hands", 2) as page:
        assert first_row(page, ".standings")["± 95%"] == "unknown"
        assert page.locator(".band").count() == 0
        assert page.locator(".no-interval").inner_text() == "Too few deals for an interval"
        assert tables_that_scroll(page) == []


def test_a_comparison_has_the_difference_by_rule(page_of, tmp_path):
    old, new = tmp_path / "old.ohf", tmp_path / "new.ohf"
    old.write_text("##f$preflop##\nWHEN Others Fold FORCE")
    new.write_text("##f$preflop##\nWHEN call > 0 Raise FORCE\nWHEN Others Fold FORCE")
    with page_of("--compare", old, new, "always-fold", "--hands", 100) as page:
        row = first_row(page, ".difference")
        assert row["Rule, and a spot"].startswith("new.ohf:2 preflop")
        # Every second hand wins the big blind, where it lost the small one.
        assert (row["Hands"], row["bb/100"]) == ("50", "+75.00")
        assert tables_that_scroll(page) == []
