"""Hands in the order played, and each counted once and not before its time."""

import gzip
import io
from datetime import datetime

import pytest

import ohscript
from ohscript.histories import Reading, ohh_text, phh_text, read_hands, timeline
from ohscript.histories.clock import start_of
from tests.histories.rooms import PHH, POKERNOW, pokernow
from tests.histories.writing import STARS, changed, one

READS_STATISTICS = "##f$preflop##\nWHEN pt_hands0 > 0 Call FORCE\nWHEN Others Fold FORCE\n"
FROM_BIG = changed(STARS, "Dealt to Hero [Ah Kd]", "Dealt to Big [Qh Qd]")


def at(number, time, text=STARS):
    time = time if "/" in time else f"2024/03/09 {time}:00 ET"
    return changed(text, "#101", f"#{number}", "2024/03/09 20:04:11 ET", time) + "\n\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Saves texts as `hands/NAME`, beside a formula that calls once it knows the first chair."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hands").mkdir()
    (tmp_path / "bot.ohf").write_text(READS_STATISTICS)

    def save(**files):
        for name, text in files.items():
            (tmp_path / "hands" / name).write_bytes(text.encode() if type(text) is str else text)
        return "hands"

    return save


def order(path):
    return " ".join(hand.id for hand in read_hands(path, by_clock=True))


def hands_known(cli, *words):
    """How many hands the statistics held at each first turn."""
    rows = cli("replay", "bot.ohf", *words, "--show", "pt_hands0", "--format", "json").rows
    return [max(row["symbols"]["pt_hands0"], 0) for row in rows if row["street"] == "preflop"]


@pytest.mark.parametrize(
    ("heading", "start"),
    [
        ("x - 2024/07/09 3:04:05 ET\n", "2024-07-09 03:04:05-04:00"),
        ("x - 2024/01/09 9:04:05 CUST [2024/01/09 3:04:05 ET]\n", "2024-01-09 03:04:05-05:00"),
        ("x - 2024/07/09 - 03:04:05 (ET)\n", "2024-07-09 03:04:05-04:00"),
        ("x - 2024-07-09 03:04:05\nSeat 1", "2024-07-09 03:04:05"),
        ("Game started at: 2024/7/9 3:4:5\n", "2024-07-09 03:04:05"),
        ("x\n*** 09 07 2024 03:04:05\nTable", "2024-07-09 03:04:05"),
        ("<startdate>09-Jul-2024 03:04:05</startdate>", "2024-07-09 03:04:05"),
        ("<startdate>07/29/2024 03:04</startdate>", "2024-07-29 03:04"),
        ("x\nTuesday,July 9, 03:04:05 MESZ 2024\n", "2024-07-09 03:04:05+02:00"),
        ("x - UTC 03:04:05 2024/07/09\n", "2024-07-09 03:04:05+00:00"),
        ("2024-07-09T03:04:05.250Z\n-- starting", "2024-07-09 03:04:05+00:00"),
    ],
)
def test_the_times_that_rooms_write(heading, start):
    assert start_of("any room", heading).isoformat() == datetime.fromisoformat(start).isoformat()


def test_across_files_archives_formats_and_zones(folder):
    path = folder(
        a=at(3, "20:03") + at(6, "20:06"),
        b=gzip.compress((at(7, "20:07") + at(1, "20:01")).encode()),
        c=phh_text(one(at(5, "20:05")), 1),
        d=ohh_text(one(at(2, "20:02"))),
        e=at(4, "2024/03/10 02:04:00 CET"),
    )
    assert order(path) == "1 2 3 4 5 6 7"
    assert [hand.id for hand in read_hands(path)] == list("3671524")


def test_hands_of_one_minute_in_a_file_that_runs_backwards(folder):
    assert order(folder(a=at(3, "20:02") + at(2, "20:01") + at(1, "20:01"))) == "1 2 3"


def test_hands_without_a_time(folder):
    undated = "/"
    path = folder(
        a=f"[1]\n{PHH}hand = 9\n[2]\n{PHH}hand = 8\n",
        b=at(2, undated) + at(3, "20:03") + at(4, undated) + at(6, "20:06"),
        c=at(1, "20:01") + at(5, "20:05"),
    )
    assert order(path) == "1 2 3 4 5 6 9 8"


@pytest.mark.parametrize("step", [1, -1])
def test_the_night_that_the_clocks_go_back(folder, step):
    times = ("0:55", "1:10", "1:50", "1:05", "1:40", "2:05")
    hands = [at(n, f"2024/11/03 {time}:00 ET") for n, time in enumerate(times)]
    assert order(folder(a="".join(hands[::step]))) == "0 1 2 3 4 5"


def test_many_hands_in_batches(folder, monkeypatch):
    monkeypatch.setattr(timeline, "_HANDS_AT_ONCE", 7)
    hands = [at(n, f"20:{n:02}") for n in range(40)]
    reading = Reading([folder(a="".join(hands[::-2]), b="".join(hands[::2]))])
    assert [int(hand.id) for hand in reading] == list(range(40))
    assert reading.bytes_read == reading.total_bytes


def test_statistics_hold_only_earlier_hands(cli, folder):
    path = folder(a=at(2, "22:00"), b=at(1, "20:00"))
    assert hands_known(cli, path) == hands_known(cli, path, "--stats-from", path) == [0, 1]


def test_other_hands_of_stats_from_count_from_the_start(cli, folder, monkeypatch):
    path = folder(a=at(2, "22:00"), b=at(1, "20:00"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(at(2, "22:00").encode())))
    assert hands_known(cli, "-", "--stats-from", path) == [1]


def test_one_hand_from_two_seats(cli, folder):
    path = folder(a=at(1, "20:00") + at(2, "20:01"), b=at(1, "20:00", FROM_BIG))
    assert hands_known(cli, path) == [0, 0, 1]
    statistics = ohscript.Statistics()
    for hand in read_hands(path):
        statistics.record(hand)
    assert statistics.value("hands", "Small") == 2


def test_two_seats_whose_clocks_differ():
    first = one(at(250000000001, "2024/03/10 2:00:00 CET [2024/03/09 20:00:00 ET]"))
    assert first.identity == one(at(250000000001, "20:00", FROM_BIG)).identity


@pytest.mark.parametrize("words", [(), ("--stats-from", "hands")])
def test_diff_sees_no_hand_early(cli, folder, tmp_path, words):
    (tmp_path / "new.ohf").write_text(READS_STATISTICS.replace("Others Fold", "Others BetMax"))
    path = folder(a=at(2, "22:00"), b=at(1, "20:00"), c=at(1, "20:00", FROM_BIG))
    rows = cli("diff", "bot.ohf", "new.ohf", path, *words, "--format", "json").rows
    assert sum(row["turns"] for row in rows) == 2  # hand 1, from each seat


def test_the_first_hands_of_two_nights(folder):
    monday = pokernow(POKERNOW)
    assert order(folder(a=monday, b=monday.replace("03-09", "03-10"), copy=monday)) == "1 1"
