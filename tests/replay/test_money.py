"""Ann has the button at blinds of 1 and 2, so a chip is half a big blind."""

from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from statistics import stdev

import pytest

import ohscript
from ohscript.analysis.replay import money
from ohscript.cards import parse_cards
from ohscript.game.hand_names import hand_name
from ohscript.game.table import Variant
from ohscript.histories import Reading
from ohscript.play import hand_run
from tests.replay.samples import ALL_IN, HANDS, LOSSES, OMAHA, TIGHT, dealt_history, phh
from tests.support import ROOT

JSON = ("--format", "json")
SESSION = ROOT / "examples" / "session.txt"


@pytest.fixture
def games(replay):
    def run(*words, **files):
        whose = () if {"--all-players", "--hero"} & set(words) else ("--hero", "Ann")
        return replay(*whose, "--summary", *JSON, *words, **files).rows[0]["games"]

    return run


def test_the_win_rate_counts_hands_without_a_turn(games):
    walk = phh(9, "7c2d 8c3d AhAd", "p3 f, p1 f", ("Sam", "Ann", "Bea"))
    [game] = games(hands=[*LOSSES, walk])
    nets = [1.5, -11, 1.5, 0.5]
    assert [point[1] for point in game["graph"]] == [0, *accumulate(nets)]
    won = game["winnings"]
    assert (won["hands"], won["net_bb"], won["bb_per_100"]) == (4, -7.5, -187.5)
    # Student's t for 3 degrees, with two stacks of 100 bb for the pots not seen.
    spread = (4 * stdev(nets) ** 2 + 2 * 100**2) ** 0.5
    assert won["ci95"] == pytest.approx(3.182 * spread / 4 * 100, abs=0.01)
    positions = {line["name"]: line["net_bb"] for line in game["winnings_by_position"]}
    assert positions == {"BTN": -8, "BB": 0.5}
    assert [(line["name"], line["net"]) for line in game["winnings_by_stakes"]] == [("1/2", -15)]


def test_folding_is_counted_once_a_hand_at_its_first_fold(games):
    [game] = games(hands=LOSSES)
    fold, no_rule = game["by_rule"]
    assert (fold["rule"]["line"], fold["turns"], fold["hands"], fold["net_bb"]) == (4, 2, 2, -9.5)
    assert {(move["played"], move["turns"]) for move in fold["moves"]} == {
        ("call", 1),
        ("raise", 1),
    }
    assert (fold["folding"]["hands"], fold["folding"]["saved_bb"]) == (2, 9.5)
    assert (no_rule["rule"], no_rule["net_bb"], no_rule["folding"]) == (None, -11, None)
    assert game["folding"] == fold["folding"]
    assert games("--street", "flop", hands=LOSSES)[0]["folding"] is None


def test_folding_does_not_save_what_was_already_in_the_pot(games):
    [game] = games(hands=LOSSES[1:2], formula="##f$preflop##\nWHEN Others Call FORCE\n")
    assert game["folding"]["saved_bb"] == 10


def test_an_all_in_counts_at_its_equity(games):
    [game] = games(hands=[ALL_IN])
    # Two of the 44 rivers are kings, and the pot is 401.
    adjusted = round((401 * 2 / 44 - 200) / 2, 2)
    assert game["graph"][-1] == [1, 100.5, adjusted]
    assert (game["folding"]["saved_bb"], game["folding"]["ev_saved_bb"]) == (-100.5, -adjusted)
    assert game["winnings"]["ci95"] is None


def test_unknown_results_are_left_out_and_take_the_intervals_with_them(games):
    [game] = games()
    assert (game["unknown_results"], game["winnings"]["hands"]) == (1, 2)
    assert game["winnings"]["ci95"] is None
    assert "1 of 3 results are unknown" in game["cautions"][0]


def test_shown_cards_are_no_fair_sample(games):
    [game] = games(hands=[*LOSSES, phh(9, "7c2d 8c3d ????", "p3 f, p1 f")])
    assert game["winnings"]["ci95"] > 0
    assert game["folding"]["ci95"] is None


def test_everybody_together_has_no_win_rate(games):
    [game] = games("--all-players", hands=LOSSES)
    assert (game["winnings"], game["graph"]) == (None, [])
    assert sum(line["net_bb"] for line in game["winnings_by_position"]) == 0
    [game] = games("--hero", "Ann", "--hero", "Bea", hands=LOSSES)
    assert "Ann, Bea" in game["cautions"][0]


def test_a_hand_saved_from_two_seats_is_won_once(tmp_path):
    own = SESSION.read_text().split("\n\n\n")[0]
    dealt = next(line for line in own.splitlines() if line.startswith("Dealt to"))
    (tmp_path / "a.txt").write_text(own.replace(dealt, "Dealt to Villain1 [3c 3d]"))
    (tmp_path / "b.txt").write_text(own)
    reports = [
        ohscript.replay("six-max", tmp_path / n, hero="Hero").to_dict() for n in ("", "b.txt")
    ]
    assert [report["hands"] for report in reports] == [2, 1]
    both, one = (report["games"][0] for report in reports)
    assert (both["winnings"], both["cautions"]) == (one["winnings"], [])
    assert (both["hands"], both["winnings"]["net_bb"]) == (1, -2.5)


def test_the_graph_stays_short_and_is_the_same_on_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(money, "MOST_POINTS", 8)
    monkeypatch.setattr(hand_run, "HANDS_PER_BLOCK", 7)
    path, bot = tmp_path / "hands.phhs", ohscript.loads(TIGHT)
    path.write_text("".join(dealt_history(45)))
    report = ohscript.replay(bot, path, hero="Ann").to_dict()
    with ThreadPoolExecutor(2) as threads:
        assert ohscript.replay(bot, path, hero="Ann", jobs=2, executor=threads).to_dict() == report
    nets = (
        float(h.net["Ann"] / h.table.money(h.table.big_blind)) for h in ohscript.read_hands(path)
    )
    totals = [0, *accumulate(nets)]
    graph = [point[:2] for point in report["games"][0]["graph"]]
    assert graph == [[hands, totals[hands]] for hands in (0, 8, 16, 24, 32, 40, 45)]


def tournament():
    text = SESSION.read_text().split("\n\n\n")[0].replace("$", "")
    title = "PokerStars Hand #7: Tournament #5, $1+$0.10 USD Hold'em No Limit - Level I (0.25/0.50)"
    return title + text[text.index(" - 2024") :]


def test_games_are_kept_apart(replay, games):
    hands = [*LOSSES, OMAHA, "\n", tournament()]
    words = ("--hero", "Ann", "--hero", "Hero")
    found = {game["name"]: game for game in games(*words, hands=hands)}
    assert {name: (game["hands"], game["decisions"]) for name, game in found.items()} == {
        "No-limit hold'em, 3-max cash": (3, 5),
        "Pot-limit Omaha, 3-max cash": (1, 1),
        "No-limit hold'em, 6-max tournament": (1, 3),
    }
    chips = found["No-limit hold'em, 6-max tournament"]
    assert chips["winnings_by_stakes"] == []
    assert "not money" in chips["cautions"][0]
    text = replay(*words, "--summary", hands=hands).out
    assert all(f"== {name} ==" in text for name in found)


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("--game plo4", "8"),
        ("--game HOLDEM --cash", "123"),
        ("--limit pl,fl", "8"),
        ("--tournament", "7"),
        ("--seats 6max", "7"),
        ("--stakes $0.25/$0.5", "7"),
        ("--stakes 2", "1238"),
        ("--since 2024/3/9 --until 2024-03-09", "7"),
        ("--rule 2", "1"),
        ("--rule bot.ohf:4 --limit nl --cash", "23"),
    ],
)
def test_filters(replay, words, ids):
    hands = [*LOSSES, OMAHA, "\n", tournament()]
    rows = replay("--hero", "Ann", "--hero", "Hero", *words.split(), *JSON, hands=hands).rows
    assert {row["hand"] for row in rows} == set(ids)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--game omaha", "No-limit hold'em, 3-max cash: 3"),
        ("--since 2024-01-01", "3 have no date"),
        ("--since 03/09/2024", "year first"),
        ("--until 2024-02-30", "is not a day"),
        ("--since 2024-02-02 --until 2024-02-01", "no day is both"),
        ("--stakes 0,25/0,50", "is not stakes"),
        ("--stakes NL50", "is not stakes"),
        ("--seats 11", "2 to 10"),
        ("--rule 5", "bot.ohf has no rule at line 5"),
        ("--rule flop", "is not a rule's line"),
    ],
)
def test_a_filter_that_cannot_be_met_says_why(replay, words, message):
    outcome = replay("--hero", "Ann", *words.split())
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def test_a_filter_changes_no_decision(replay):
    words = ("--hero", "Ann", "--show", "handsplayed", *JSON)
    every = replay(*words, hands=[*HANDS, OMAHA]).rows
    assert replay(*words, "--game", "omaha", hands=[*HANDS, OMAHA]).rows == every[-1:]


def test_python_gives_what_the_commands_print(cli):
    result = ohscript.replay("starter", SESSION, street="flop", show="pot")
    words = ("replay", "starter", SESSION, "--street", "flop", "--show", "pot", *JSON)
    assert result.rows() == cli(*words).rows != []
    assert [result.to_dict()] == cli(*words, "--summary").rows
    assert "6-max cash: 60 hands" in repr(result)
    changes = ohscript.diff("starter", "six-max", hands=20)
    assert changes.rows() == cli("diff", "starter", "six-max", "--hands", 20, *JSON).rows != []
    assert "decisions changed" in repr(changes)


def test_python_takes_plugins_and_opponent_ranges(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text(HANDS[0])
    bot = ohscript.loads(
        "##f$preflop##\nWHEN dll$go AND prwin > 0.5 Call FORCE\nWHEN Others Fold FORCE"
    )
    options = {"hero": "Ann", "plugins": {"go": lambda state: 1}}
    [row] = ohscript.replay(bot, path, **options).rows()
    assert row["decision"]["action"] == "call"
    [row] = ohscript.replay(bot, path, opponent_ranges={0: "AA"}, **options).rows()
    assert row["decision"]["action"] == "fold"
    folds = ohscript.loads("##f$preflop##\nWHEN Others Fold FORCE\n")
    assert ohscript.diff(folds, bot, path, **options).changed == 1
    assert ohscript.diff(folds, bot, path, opponent_ranges={0: "AA"}, **options).changed == 0


def test_python_warns_of_a_skipped_hand(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text(HANDS[0] + HANDS[1].replace("p3 cc", "p3 cbr 900"))
    with pytest.warns(ohscript.SkippedHandWarning, match="hand 2"):
        ohscript.replay("starter", path, hero="Ann")
    with pytest.warns(ohscript.SkippedHandWarning, match="hand 2"):
        ohscript.diff("starter", "six-max", path)


def test_sorting_tells_its_progress_before_the_first_hand(write):
    reading, shares = Reading([SESSION, write("again.txt", SESSION.read_text())]), []
    reading.on_sorting = shares.append
    next(iter(reading))
    assert shares == pytest.approx([0.5, 1], abs=0.02)


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("Ah9d", "2c4d7sJhKc", "ace high"),
        ("6h6d", "2c4d7sJhKc", "a pair of sixes"),
        ("7h2d", "2c4d7sJhAc", "two pair, sevens and twos"),
        ("2h2d", "2c4d7sJhKc", "three of a kind, twos"),
        ("Ah3d", "2c4d5sJhKc", "a straight, five high"),
        ("9c3c", "2c4c7sJhKc", "a flush, king high"),
        ("2h2d", "2cKd7sJhKc", "a full house, twos full of kings"),
        ("2h2d", "2c2s7sJhKc", "four of a kind, twos"),
        ("Ac3c", "2c4c5cJhKc", "a straight flush, five high"),
        ("Ah3dKsKd", "2c4c8cJcQc", "a pair of kings, with a low of 8432A"),
    ],
)
def test_hand_names(hole, board, name):
    variant = Variant.HOLDEM if len(hole) == 4 else Variant.OMAHA_HILO
    assert hand_name(variant, parse_cards(hole), parse_cards(board)) == name
