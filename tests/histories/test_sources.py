"""Files as people save them, archives, the Python API and the `hands` command."""

import gzip
import io
import os
import pickle
import tarfile
import tracemalloc
import zipfile

import pytest

import ohscript
from ohscript.errors import FileError, HistoryError
from ohscript.histories import (
    Reading,
    Skip,
    SkippedHandWarning,
    parse,
    parse_all,
    read_hands,
    sources,
)
from tests.histories.rooms import PHH, ROOMS, ohh
from tests.histories.writing import STARS, changed, everything, skip_of, whole
from tests.support import ROOT

SECOND = changed(STARS, "#101", "#102", "Big", "Bég")
TEXTS = ROOMS | {
    "pokerstars": f"{STARS}\n\n{SECOND}",
    "phhs": f"[1]\n{PHH}\n[2]\n{PHH}hand = 2\n",
    "ohh": f"{ohh(1.25)}\n\n{ohh(1.25).replace('101', '102')}",
    "acpc": "STATE:7:r300f:2c3c|AhKd:-100|100:First|Second\n",
}
MAIL = "From: support@example.com\nSubject: Your hands\n\nHere they are.\n\n"
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\r", "").replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\r", "").replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "mail": lambda text: (MAIL + text).encode(),
    "trailing blanks": lambda text: text.replace("\r", "").replace("\n", " \t\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(**members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(data, name="my händs.txt"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_history_saved_another_way(saved, saving):
    for name, text in TEXTS.items():
        hands = read_hands(saved(SAVINGS[saving](text)), strict=True)
        assert list(map(whole, hands)) == list(map(whole, everything(text))), name


@pytest.mark.parametrize("size", [1, 7, 600])
def test_where_the_pieces_end_does_not_matter(saved, monkeypatch, size):
    monkeypatch.setattr(sources, "_CHUNK", size)
    for name in ("pokerstars", "phhs", "ohh"):
        text = "\n" * 66_000 * (name == "pokerstars" and size > 7) + TEXTS[name]
        hands = list(read_hands(saved(text.replace("\n", "\r\n")), strict=True))
        assert [(whole(h), h.line) for h in hands] == [(whole(h), h.line) for h in everything(text)]


@pytest.mark.parametrize(("name", "encoding"), [("Bég", "cp1252"), ("Бобёр", "utf-8")])
def test_an_encoding_that_shows_only_late_in_the_file(saved, name, encoding):
    path = saved((STARS + "\n" * 300_000 + SECOND.replace("Bég", name)).encode(encoding))
    assert [hand.players[1] for hand in read_hands(path)] == ["Big", name]


def test_windows_1251(saved):
    (hand,) = read_hands(saved(STARS.replace("Big", "Иван Петров").encode("cp1251")))
    assert hand.players[1] == "Иван Петров"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_tar_archive(saved, pack):
    members = {"./a.txt": STARS.encode("utf-16"), "._a.txt": b"x", "in/b.zip": zipped(c=SECOND)}
    hands = read_hands(saved(pack(tarred(**members)), "all"), strict=True)
    assert [(hand.id, hand.file.partition("all/")[2]) for hand in hands] == [
        ("101", "a.txt"),
        ("102", "in/b.zip/c"),
    ]


@pytest.mark.parametrize("kept", [1536, 1600, 2300])
def test_a_tar_archive_that_is_cut_off_says_so(saved, tmp_path, kept):
    saved(tarred(a=STARS.encode(), b=SECOND.encode())[:kept])
    first, *faults = Reading([tmp_path])
    assert first.id == "101"
    assert "cannot be read" in faults[-1].message


def test_linked_folders_are_read_once(saved, tmp_path):
    (tmp_path / "top").mkdir(), (tmp_path / "elsewhere").mkdir()
    saved(STARS, "elsewhere/a.txt")
    try:
        (tmp_path / "top/link").symlink_to(tmp_path / "elsewhere")
    except OSError:
        pytest.skip("links need a privilege here")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "top")
    (tmp_path / "top/moved").symlink_to(tmp_path / "nowhere")
    reading = Reading([tmp_path / "top"])
    assert sorted(item.id for item in reading) == ["", "101"]
    assert not reading.duplicates


def test_a_drive_without_inodes(cli, saved, monkeypatch):
    def without_inode(*arguments, stat=os.stat, **options):
        mode, _, *others = stat(*arguments, **options)
        return os.stat_result((mode, 0, *others))

    path, output = saved(STARS), saved("old", "out.ohh")
    monkeypatch.setattr(os, "stat", without_inode)
    assert cli("hands", path, "--to", "ohh", "-o", output).status == 0
    assert "also an input" in cli("hands", path, "--to", "ohh", "-o", path).err


def test_a_folder_with_archives_copies_and_other_files(saved, tmp_path):
    saved(STARS, "a.txt")
    saved(zipped(**{"../b.txt": STARS, "c.gz": gzip.compress(SECOND.encode())}), "b.zip")
    saved(changed(STARS, "Ah Kd", "Qh Qd"), "same id.txt")
    saved(b"\x89PNG\r\n", "table.png")
    reading = Reading([tmp_path])
    *hands, other = reading
    assert [(hand.id, hand.file[len(str(tmp_path)) + 1 :]) for hand in hands] == [
        ("101", "a.txt"),
        ("102", "b.zip/c.gz"),
        ("101", "same id.txt"),
    ]
    assert (other.kind, reading.duplicates) == ("not a history", 1)
    assert reading.bytes_read == reading.total_bytes > 0


def test_the_same_deal_to_other_players_is_another_hand(saved):
    line = "STATE:7:r300f:2c3c|AhKd:-100|100:"
    assert len(list(read_hands(saved(f"{line}a|b\n{line}b|a\n{line}a|b\n")))) == 2


def test_wildcards_that_the_shell_left(saved, tmp_path):
    saved(STARS, "a.txt"), saved(SECOND, "b.txt"), saved(PHH, "c.phh")
    assert [hand.id for hand in read_hands(tmp_path / "*.txt")] == ["101", "102"]


@pytest.mark.parametrize(
    "data",
    [STARS.encode(), zipped(a=STARS), gzip.compress(STARS.encode())],
    ids=["text", "zip", "gzip"],
)
def test_standard_input(cli, monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [row["id"] for row in cli("hands", "-", "--format", "json").rows] == ["101"]


def test_a_damaged_archive_keeps_the_hands_before_the_damage(saved):
    text = "".join(STARS.replace("#101", f"#{n}") for n in range(40))
    *hands, fault = Reading([saved(gzip.compress(text.encode())[:-30])])
    assert len(hands) > 30
    assert "cannot be read to its end" in fault.message


def test_an_archive_that_unpacks_to_a_great_deal_takes_little_memory(saved):
    path = saved(gzip.compress(STARS.encode() + b"x" * 40_000_000 + SECOND.encode(), 1))
    tracemalloc.start()
    huge, after = Reading([path])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "limit of 1 MB a hand" in huge.message
    assert after.id == "102"
    assert peak < 10_000_000


@pytest.mark.parametrize(
    "line", ["Hero: straddle $1\n", "Seat 9: x{} ($1 in chips)\n", "Big: checks\n"]
)
def test_a_hand_without_end_is_refused(line):
    filler = "".join(line.format(number) for number in range(3000))
    assert "more than" in skip_of(changed(STARS, "Small: posts", f"{filler}Small: posts")).message


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "it is empty"),
        (b"Dear diary", "no hands in a known format"),
        (b"Rar!\x1a\x07", "packed with RAR: unpack it first"),
        (b"PK\x03\x04 broken", "cannot be read"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"x")))), "nested"),
    ],
    ids=["empty", "prose", "rar", "broken", "nested"],
)
def test_a_named_file_without_hands_is_an_error(saved, data, reason):
    with pytest.raises(FileError, match=reason):
        list(read_hands(saved(data)))


def test_no_skip_is_silent(saved):
    path = saved(STARS[:300] + SECOND)
    with pytest.warns(SkippedHandWarning, match=r"händs.txt:1: skipped hand 101 \(cut off\)"):
        assert [hand.id for hand in ohscript.read_hands(path)] == ["102"]
    skips = []
    assert len(list(read_hands(path, on_skip=skips.append))) == len(skips) == 1
    with pytest.raises(HistoryError, match="cut off"):
        list(read_hands(path, strict=True))


def test_raw_hands_can_go_to_other_processes(saved):
    raws = pickle.loads(pickle.dumps(list(Reading([saved(TEXTS["ipoker"])]).raw_hands())))
    assert [parse(raw).hero for raw in raws] == ["Hero"]


def test_the_listing(cli, saved):
    path = saved(STARS + SECOND[:400])
    status, out, err = cli("hands", path)
    assert status == 0
    assert out.splitlines()[1].split() == [
        "101",
        "holdem",
        "nl",
        "3",
        "Hero",
        "Ah",
        "Kd",
        "Ks",
        "7d",
        "2c",
        "9h",
        "0.5",
        "3",
        "7.25",
        "3.40",
        "3.40",
    ]
    assert err.splitlines()[-1] == "2 hands; skipped: 1 cut off"
    assert cli("hands", path, "--strict").status == 1
    assert cli("hands", path.with_name("my hands.txt")).status == 2


def test_names_stay_text(cli, saved):
    path = saved(STARS.replace("Hero", "=1+1\x1b[2J"))
    assert "\x1b" not in cli("hands", path).out
    assert ",'=1+1" in cli("hands", path, "--format", "csv").out


@pytest.mark.parametrize("form", ["phh", "ohh"])
def test_conversion(cli, saved, tmp_path, form):
    path = saved(STARS + SECOND)
    expected = list(map(whole, read_hands(path)))
    assert list(map(whole, everything(cli("hands", path, "--to", form).out))) == expected
    assert cli("hands", path, "--to", form, "-o", tmp_path / "out").status == 0
    assert list(map(whole, read_hands(tmp_path / "out"))) == expected
    assert "also an input" in cli("hands", path, "--to", form, "-o", path).err


def test_a_phh_file_holds_one_hand(cli, saved, tmp_path):
    assert (
        "holds one hand"
        in cli("hands", saved(STARS + SECOND), "--to", "phh", "-o", tmp_path / "a.phh").err
    )
    cli("hands", saved(STARS), "--to", "phh", "-o", tmp_path / "a.phh")
    assert (tmp_path / "a.phh").read_text().startswith('variant = "NT"')


def test_the_example_session():
    hands = list(read_hands(ROOT / "examples" / "session.txt", strict=True))
    assert (len(hands), {hand.hero for hand in hands}) == (60, {"Hero"})


def test_a_wildcard_that_matches_nothing(cli, tmp_path):
    assert "no such file" in cli("hands", tmp_path / "a**b").err


def test_a_player_who_is_dealt_in_needs_a_seat(cli, saved):
    path = saved(changed(ohh(1.25), '"players":', '"_dealt": ["Nobody"], "players":'))
    (row,) = cli("hands", path, "--format", "json").rows
    assert "without a seat" in row["reason"]


def test_hands_that_stop_at_different_stages_are_parsed_together_as_alone(write):
    broken = (STARS[:200], changed(STARS, "Hold'em", "Razz"), changed(STARS, ": folds", ": checks"))
    files = [write(f"{n}.txt", text) for n, text in enumerate((*broken, *TEXTS.values()))]
    raws = list(Reading(files).raw_hands())

    def told(item):
        return str(item) if isinstance(item, Skip) else (item.identity, item.betting.log)

    together = parse_all(raws)
    assert list(map(told, together)) == [told(parse(raw)) for raw in raws]
    assert len({item.kind for item in together if isinstance(item, Skip)}) == len(broken)
