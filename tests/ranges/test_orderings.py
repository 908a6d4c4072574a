import runpy
from math import comb

import pytest

from ohscript.ranges.counting.classes import hand_classes
from ohscript.ranges.counting.orderings import entry_points
from ohscript.ranges.games import GAMES
from ohscript.ranges.range import Range
from tests.support import ROOT, SHARED, needs_shared


@pytest.mark.parametrize(("size", "count"), [(2, 169), (4, 16_432), (5, 134_459), (6, 962_988)])
def test_classes(size, count):
    classes = hand_classes(size)
    assert (len(classes), classes.sizes.sum()) == (count, comb(52, size))


@needs_shared
@pytest.mark.parametrize(
    "file", sorted(SHARED.glob("vectors/orderings/*.txt")), ids=lambda f: f.stem
)
def test_our_top_hands_are_nine_tenths_of_propokertools(file):
    overlaps = runpy.run_path(str(ROOT / "scripts/orderings/compare.py"))["overlaps"]
    assert min(overlaps(file)) >= 0.9


def test_a_class_is_never_split():
    # One pair is 6 of 1,326 hands, or 0.4525%.
    assert len(Range("0.45%")) == 0
    assert set(Range("0.46%")) == set(Range("0.9%")) == set(Range("AA"))
    assert set(Range("0.46%-0.91%")) == set(Range("KK"))


def test_dead_cards_do_not_move_the_cut():
    assert set(Range("0.9%", dead="AsAh")) == {"AdAc"}


def test_bands_tile_all_hands():
    assert sum(len(Range(band, "plo4")) for band in ("15%", "16%-50%", "51%-100%")) == comb(52, 4)


@pytest.mark.parametrize("ordering", ["full", "6h", "3h", "vr"])
@pytest.mark.parametrize(
    ("game", "strong", "weak"),
    [
        ("holdem", "KsKh", "7s2h"),
        ("plo4", "AsAhKsKh", "2s2h2d7c"),
        ("plo8", "AsAh2s3h", "9s9h9dKc"),
        ("plo5", "AsAhKsKhJd", "2s2h2d7c3c"),
        ("bigo", "AsAh2s3h4d", "9s9h9dKc9c"),
        ("plo6", "AsAhKsKhJdTd", "2s2h2d7c3c2c"),
    ],
)
def test_every_game_has_every_ordering(game, strong, weak, ordering):
    suffix = ordering.replace("full", "")
    assert strong in Range(f"2%{suffix}", game)
    assert weak in Range(f"91%-100%{suffix}", game)
    points = entry_points(GAMES[game], ordering)
    kept = hand_classes(GAMES[game].hole).sizes[points <= 1500].sum()
    assert 0 <= 0.15 * comb(52, GAMES[game].hole) - kept < 24
