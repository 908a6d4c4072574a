from concurrent.futures import ThreadPoolExecutor

import pytest

import ohscript
from ohscript.analysis.replay import Replay, ReplayOptions
from ohscript.histories import parse_hands
from ohscript.play import hand_run
from ohscript.play.driver import Driver, Heroes
from ohscript.play.workers.blocks import Workers
from ohscript.runtime.setup import Setup
from ohscript.web.replayed_hands import replayed_view
from tests.replay.samples import HANDS, TIGHT, dealt_history, phh
from tests.support import ROOT, SHARED, needs_shared
from tests.workers.cluster import local_cluster

JSON = ("--format", "json")
COUNTING = "##f$ini_function_on_handreset##\nme_inc_hands\n" + TIGHT
MIXING = """##f$preflop##
WHEN random < 0.3 RaisePot FORCE
WHEN 1 / ispair > 0 Call FORCE
##f$flop##
WHEN randomhand < 0.5 Call FORCE
"""


def shown(outcome, name):
    return [row["symbols"][name] for row in outcome.rows]


def test_memory_is_kept_for_each_player_at_each_table(replay):
    hands = [
        phh(number, "7c2d 8c3d AhAd", "p3 f, p1 f", extra=f"table = '{table}'")
        for number, table in enumerate("aabab", 1)
    ]
    words = ("--all-players", "--show", "me_re_hands", *JSON)
    outcome = replay(*words, formula=COUNTING, hands=hands)
    assert shown(outcome, "me_re_hands") == [1, 1, 2, 2, 1, 1, 3, 3, 2, 2]
    assert shown(replay(*words, "--hand", 4, formula=COUNTING, hands=hands), "me_re_hands") == [
        3,
        3,
    ]


def test_statistics_hold_the_earlier_hands_once_and_never_the_present_one(replay):
    outcome = replay("--all-players", "--position", "BTN", "--show", "pt_hands2,pt_pfr2", *JSON)
    assert shown(outcome, "pt_hands2")[1:] == [1, 1, 2]
    assert shown(outcome, "pt_hands2")[0] <= 0
    assert shown(outcome, "pt_pfr2")[1:] == [1, 1, 0.5]


def test_what_counts_as_remembering():
    assert ohscript.loads(COUNTING).program.remembers() == []
    assert ohscript.loads(COUNTING).program.remembers(["me_re_hands + 1"]) == ["me_re_hands"]
    at_start = ohscript.loads("##f$ini_function_on_startup##\nWHEN Others SET user_new\n" + TIGHT)
    assert at_start.program.remembers() == ["f$ini_function_on_startup"]


def test_a_strategy_that_remembers_runs_in_sequence_and_says_so(replay):
    words = ("--hero", "Ann", "--show", "handsplayed", *JSON)
    outcome = replay(*words, "--jobs", 2)
    assert "run in sequence, since earlier hands matter to handsplayed" in outcome.err
    assert outcome.out == replay(*words).out
    assert len(set(shown(outcome, "handsplayed"))) == 3


@pytest.fixture(scope="module")
def messy_history():
    hands = dealt_history(60)
    return [*hands[:25], "[99]\nvariant = 'NT'\nactions = [\n\n", *hands[20:], *HANDS, hands[0]]


@pytest.mark.parametrize("where", ["jobs", "cluster"])
def test_workers_change_nothing(replay, messy_history, monkeypatch, where):
    monkeypatch.setattr(hand_run, "HANDS_PER_BLOCK", 7)
    words = ("--all-players", "--show", "random", "--seed", 3)
    alone = replay(*words, formula=MIXING, hands=messy_history)
    assert "6 hands seen before" in alone.out
    assert "1 skipped" in alone.out
    if where == "jobs":
        assert replay(*words, "--jobs", 2, formula=MIXING, hands=messy_history) == alone
    else:
        with local_cluster() as address:
            spread = replay(*words, "--scheduler", address, formula=MIXING, hands=messy_history)
        assert spread == alone


def report_of(replay):
    report = replay.report()
    return report._replace(shown=list(map(replayed_view, report.shown)))


def test_blocks_keep_the_same_examples_and_hands(tmp_path, messy_history, monkeypatch):
    monkeypatch.setattr(hand_run, "HANDS_PER_BLOCK", 4)
    path = tmp_path / "hands.phhs"
    path.write_text("".join(messy_history))

    def result(workers):
        options = ReplayOptions(Heroes(everybody=True), examples=5, views=5)
        replay = Replay(ohscript.loads(MIXING), [path], options=options, workers=workers)
        return [str(event) for events in replay.run() for event in events], report_of(replay)

    with ThreadPoolExecutor(2) as threads:
        events, report = result(Workers(2, executor=threads))
    assert (events, report) == result(Workers())
    assert len(report.shown) == len(report.disagreements) == 5


@needs_shared
def test_both_copies_of_the_pluribus_hands_get_the_same_decisions():
    def decisions(name):
        path = SHARED / "histories" / "pluribus" / name
        # It draws no random numbers, which follow the table's name and the hand's id.
        strategy = ohscript.load("starter")
        replay = Replay(strategy, [path], None, ReplayOptions(Heroes(everybody=True)))
        rows = [row for events in replay.run() for row in events]
        report = replay.report()
        assert (report.hands_decided, report.failed, report.skipped) == (3147, 0, [])
        return [(row.player, row.action_index, row.played, row.decision, row.rule) for row in rows]

    assert decisions("pluribus.pokerstars.txt") == decisions("pluribus.phhs")


def test_hero_keeps_one_session_where_names_follow_the_position():
    driver, bot = Driver(Setup(), remembering=True), ohscript.loads(COUNTING)
    first = phh(1, "7c2d 8c3d AhAd", "p3 f, p1 f", ("Small Blind", "Big Blind", "Dealer[ME]"))
    second = phh(2, "7c2d 8c3d AhAd", "p3 f, p1 f", ("Small Blind[ME]", "Big Blind", "Dealer"))
    first, second = parse_hands(first + second)
    list(driver.follow(first, bot, ["Dealer[ME]"]))
    turns = driver.follow(second, bot, ["Dealer", "Small Blind[ME]"])
    assert [player.start.number for _, _, player in turns] == [0, 1]


def test_two_heroes_at_one_table_have_a_session_each():
    driver, bot = Driver(Setup(), remembering=True), ohscript.loads(COUNTING)
    numbers = []
    for hand, hero in zip(parse_hands("".join(HANDS)), ("Ann", "Bea", "Ann"), strict=True):
        hand.hero = hero
        *_, (_, _, player) = driver.follow(hand, bot, [hero])
        numbers.append(player.start.number)
    assert numbers == [0, 0, 1]


def test_the_example_replays_as_the_readme_shows(cli):
    outcome = cli("replay", "six-max", ROOT / "examples" / "session.txt")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out.splitlines()[-1].startswith("60 hands, ")
