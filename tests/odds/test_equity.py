import random
from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest

import ohscript
from ohscript.cards import DECK, cards_text, parse_cards
from ohscript.native.showdowns import RULES
from ohscript.odds import exact, sampled
from ohscript.odds.equity import equity
from ohscript.ranges.range import Range
from tests.native import plain
from tests.support import needs_shared, shared_rows

FIELDS = ("equity", "win", "tie", "scoop", "low_win", "low_tie")
VECTORS = pytest.mark.parametrize(
    "row", shared_rows("vectors/equity.jsonl"), ids=lambda row: " v ".join(row["players"])
)


def near(found, expected, errors=4):
    return found.equity == pytest.approx(expected, abs=errors * found.standard_error + 1e-9)


def winners(values, best):
    ranked = [value for value in values if value is not None]
    return [value is not None and value == best(ranked) for value in values]


def showdown(game, holes, board):
    """Each player's FIELDS in one deal."""
    is_omaha = game != "holdem" and board
    fives = [
        plain.omaha_fives(hole, board) if is_omaha else list(plain.any_five((*hole, *board)))
        for hole in holes
    ]
    if game == "razz":
        high = winners([plain.lowest(hand) for hand in fives], min)
    else:
        high = winners([plain.high(hand) for hand in fives], max)
    low = winners([plain.eight_or_better(f) if RULES[game].hi_lo else None for f in fives], min)
    for is_high, is_low in zip(high, low, strict=True):
        share = Fraction(is_high, sum(high))
        if any(low):
            share = (share + Fraction(is_low, sum(low))) / 2
        high_results = is_high and sum(high) == 1, is_high and sum(high) > 1
        yield share, *high_results, share == 1, is_low and sum(low) == 1, is_low and sum(low) > 1


def brute_force(game, ranges, board, live):
    """FIELDS by player. A range maps cards to weights; what is missing comes from `live`."""
    rules = RULES[game]
    sums, total = [[0] * len(FIELDS) for _ in ranges], 0

    def fill(hands, sizes, free):
        if not hands:
            yield []
            return
        for added in combinations(free, sizes[0] - len(hands[0])):
            rest = [card for card in free if card not in added]
            for others in fill(hands[1:], sizes[1:], rest):
                yield [(*hands[0], *added), *others]

    for choice in product(*(hands.items() for hands in ranges)):
        given = [board, *(cards for cards, _ in choice)]
        used = [card for cards in given for card in cards]
        if len(set(used)) < len(used):
            continue
        weight = prod(weight for _, weight in choice)
        sizes = [rules.board_size] + [rules.hole_size] * len(ranges)
        for whole_board, *holes in fill(given, sizes, [c for c in live if c not in used]):
            total += weight
            for player, results in enumerate(showdown(game, holes, whole_board)):
                sums[player] = [a + weight * b for a, b in zip(sums[player], results, strict=True)]
    return {name: [float(own[i] / total) for own in sums] for i, name in enumerate(FIELDS)}


def assert_follows_rules(game, texts, board, live):
    """Both methods, with all cards dead but the `live` ones."""
    dead = cards_text(card for card in DECK if card not in live)
    ranges = [
        {(): 1}
        if text == "*"
        else {parse_cards(h): w for h, w in Range(text, game, board, dead).items()}
        for text in texts
    ]
    expected = brute_force(game, ranges, parse_cards(board), live)
    found = equity(texts, game, board, dead, exact=True)
    estimate = equity(texts, game, board, dead, exact=False, trials=40_000)
    for name in FIELDS:
        assert getattr(found, name) == pytest.approx(expected[name], abs=1e-12), name
        assert getattr(estimate, name) == pytest.approx(expected[name], abs=0.01), name


@needs_shared
@VECTORS
def test_recorded_equities_are_exact_unasked(row):
    found = equity(row["players"], row["game"], row["board"], row["dead"])
    assert (found.exact, found.trials, found.standard_error) == (True, 0, 0)
    assert found.equity == pytest.approx(row["equity"], abs=1e-9)


@needs_shared
@VECTORS
def test_sampling_comes_near_the_recorded_equities(row):
    found = equity(row["players"], row["game"], row["board"], row["dead"], False, error=0.002)
    assert not found.exact
    assert found.standard_error <= 0.002
    assert near(found, row["equity"])


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("seed", range(6))
def test_every_game_follows_the_rules(game, seed):
    rules, draw = RULES[game], random.Random(f"{game}{seed}")
    # Few ranks, and low ones, make ties, lows and paired razz hands common.
    deck = [card for card in DECK if seed % 2 or card & 15 in (12, 0, 1, 2, 3, 6, 7)]
    players, size = 2 + seed % 3 // 2, min(rules.hole_size, 6)
    shown = 3 if rules.board_size else 0
    live = draw.sample(deck, players * size + shown + 4)
    hands = [cards_text(live[i * size : i * size + size]) for i in range(players)]
    assert_follows_rules(game, hands, cards_text(live[len(live) - shown :]), live)


@pytest.mark.parametrize(
    ("game", "players", "board", "live"),
    [
        ("holdem", ["AhKh", "*", "*"], "Qh7h2c", "AhKhQh7h2c2h5hKdKs7sAs"),
        ("holdem", ["*", "AK@90,77@20", "*"], "Qh7h2c3h", "AhKhQh7h2c3h2h7dKs7sAs4h"),
        ("holdem", ["*", "AK"], "Qh7h2c", "AhKhQh7h2c2h5hKdKs7s"),
        ("holdem", ["AA@30,KK@70", "AK", "Q"], "", "AhAdAsKhKdKsQh2h3h4hJh5c"),
        ("holdem", ["AhAd", "*", "*"], "", "AhAdKhQhJhTh2h2d2c2sAs"),
        ("plo8", ["A2", "*"], "3h4hKd8s", "3h4hKd8sAhAd2h2c5h7dKsQs9c"),
        ("stud8", ["AA2345", "KsKhKd8c7c6c"], "", "AhAdAs2h3h4h5hKsKhKd8c7c6c6h5cKc"),
    ],
)
def test_ranges_and_random_hands_follow_the_rules(game, players, board, live):
    assert_follows_rules(game, players, board, parse_cards(live))


@pytest.mark.parametrize(("opponents", "share"), [(1, 0.726829815266), (2, 0.592915122198)])
def test_flop_against_random_hands_is_exact_as_ompeval_finds(opponents, share):
    found = equity(["AhKh", *"*" * opponents], board="Qh7h2c")
    assert found.exact
    assert found.equity[0] == pytest.approx(share, abs=1e-11)
    assert sum(found.equity) == pytest.approx(1)


def test_a_dead_range_is_dealt_like_a_seat():
    # Hero needs one of two kings; one of them is dead in every deal, leaving 43 cards.
    question = (["KhKd", "AhAd"], "holdem", "2c7d9hJs", "K")
    assert equity(*question).equity[0] == pytest.approx(1 / 43)
    assert near(equity(*question, exact=False, error=0.001), [1 / 43, 42 / 43])


def test_a_choice_of_dead_cards_gets_a_note():
    (note,) = equity(["KK", "JJ"], board="2c7d9h", dead="generic=Ks, 9s").notes
    assert "one of its 2 combos" in note


def test_splitting_a_job_changes_nothing(monkeypatch):
    question = (["TT+,A2s+", "AA@10,KQ@50,77@100"], "holdem", "Kh7h2c")
    whole, parts = equity(*question), []
    monkeypatch.setattr(exact, "WORK_A_CALL", 20_000)
    monkeypatch.setattr(exact, "HANDS_A_CALL", 40)
    assert equity(*question, progress=parts.append).equity == pytest.approx(whole.equity)
    assert len(parts) > 50
    assert parts[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    "question",
    [(["AA$ds@100,KK@30", "QsJsTh9h"], "plo4", "Qd7h2c8s"), (["AA2345", "KsKhKd8c7c6c"], "razz")],
)
def test_a_range_too_large_to_list_deals_its_own_hands(question, monkeypatch):
    expected = equity(*question, exact=True).equity
    monkeypatch.setattr(sampled, "MOST_LISTED", 10)
    assert near(equity(*question, exact=False, error=0.003), expected)


def test_the_stated_standard_error_is_the_spread_between_seeds():
    runs = [equity(["AhKh", "QsQd"], exact=False, trials=2000, seed=seed) for seed in range(400)]
    spread = (sum((run.equity[0] - 0.462144572459) ** 2 for run in runs) / 400) ** 0.5
    assert runs[0].trials == 2000
    assert spread == pytest.approx(runs[0].standard_error, rel=0.15)
    assert runs[7] == equity(["AhKh", "QsQd"], exact=False, trials=2000, seed=7)


def test_ranges_that_seldom_fit_together_end_with_a_note_or_an_error(monkeypatch):
    monkeypatch.setattr(sampled, "MOST_CLASHES", 1)
    found = equity(["TT+,AK"] * 8)
    assert found.standard_error > 0.0005
    assert near(found, [1 / 8] * 8)
    assert "stopped early" in found.notes[0]
    with pytest.raises(ohscript.LimitError, match="overlap so much"):
        equity(["TT+"] * 10)


def test_one_trial_claims_no_certainty():
    assert equity(["AA", "KK"], exact=False, trials=1).standard_error == 0.5


def test_ten_players_split_a_board_that_plays():
    found = equity(["*"] * 10, board="AsKsQsJsTs")
    assert found.equity == pytest.approx([0.1] * 10)
    assert (found.win, found.tie) == ([0] * 10, [1] * 10)


@pytest.mark.parametrize(
    ("players", "board", "share", "win", "tie"),
    [
        (["Ad2c", "KsKd"], "3h4s5d9cJh", 1, 1, 0),
        (["8c2d", "6cAd"], "KcJc9c4c3h", 1, 1, 0),
        (["AhAd", "2c2d"], "5s6h7d8c9s", 0.5, 0, 1),
        (["AhKh", "AKo,QQ"], "As7d4c2s9h", 0.8, 0.6, 0.4),
        (["KhKd", "AA@100,QQ@25"], "2c7d9hJs3s", 0.2, 0.2, 0),
        (["KhKd", "AA,AKs,KQs"], "2c7d9hJs3s", 0.4, 0.4, 0),
    ],
)
def test_cases_that_other_calculators_got_wrong(players, board, share, win, tie):
    found = equity(players, board=board)
    assert (found.equity[0], found.win[0], found.tie[0]) == pytest.approx((share, win, tie))


def test_an_answer_does_not_depend_on_the_last_question():
    players = ["KK", "JJ", "KQo"]
    shares = [equity(players, dead=dead).equity[0] for dead in ("", "Ks9s")]
    assert shares == pytest.approx([0.7632, 0.7392], abs=0.00005)


@pytest.mark.parametrize("exact", [None, True, False])
@pytest.mark.parametrize(
    ("question", "kind", "reason"),
    [
        ((["KK", "KK"], "holdem", "Kc7d2h"), "no-deal", "no possible deal"),
        ((["KK", "KK", "KK"],), "no-deal", "no possible deal"),
        ((["AAA", "AA"], "plo4"), "no-deal", "no possible deal"),
        ((["AhKd", "*"], "holdem", "Ah7c2s"), "duplicate-card", "Ah appears twice"),
        ((["AhKd", "*"], "holdem", "", "Kd"), "duplicate-card", "Kd appears twice"),
        ((["AhAh", "*"],), "duplicate-card", "Ah appears twice"),
        ((["*", "*"], "holdem", "Ah7c2s", "2s"), "duplicate-card", "2s appears twice"),
        ((["AhKd", "AhQd"],), "no-deal", "Ah appears twice"),
        ((["AA:KK", "*"],), "no-deal", r"empty \(intersection\)"),
        ((["*"] * 8, "stud"), "no-deal", "56 cards"),
        ((["*", "*"], "razz", "Ah7c2s"), "unsupported", "razz has no board"),
        ((["*", "*"], "board"), "unsupported", "not a game"),
        (([Range("AA", "plo4"), "*"],), "game-mismatch", "cannot play hold'em"),
    ],
)
def test_impossible_questions_are_refused_with_the_reason(question, kind, reason, exact):
    with pytest.raises(ohscript.RangeError, match=reason) as refusal:
        equity(*question, exact=exact)
    assert refusal.value.kind == kind


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (["AA"], {}, "2 to 10 hands"),
        (["*"] * 11, {}, "2 to 10 hands"),
        ("AA KK", {}, "a list of hands"),
        (["AA", 7], {}, "range text or a Range"),
        (["AA", "KK"], {"board": None}, "are text"),
        (["AA", "KK"], {"error": 0}, "standard error"),
        (["AA", "KK"], {"trials": 0}, "number of trials"),
        (["*"] * 6, {"exact": True}, "sample instead"),
    ],
)
def test_bad_arguments(players, options, reason):
    with pytest.raises(ohscript.Error, match=reason):
        equity(players, **options)
