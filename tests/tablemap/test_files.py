"""Reading, checking and writing `.tm` files."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ohscript
from ohscript.files import lossless_codec
from ohscript.tablemap import TableMap, TableMapError, load_tablemap
from tests.support import OPENHOLDEM, needs_openholdem

SAMPLE = """\
.osdb2
// Café
z$targetsize       800  600
s$nchairs                   6
s$sitename                  KitchenTable
s$titletext                 Café
s$ttlimits                  ^* - ^L ^s/^b
r$p0dealer            12  40  12  40 ff00a0ff  -20 C surplus
t0$7 40 47 58 60
t0$7 40 47
p1$   2    3
h1$Ah                 0badcafe
i$dot              2   1
0000ffff00ff00ff
"""


def table_map(*lines):
    return TableMap("\n".join((".osdb2", *lines)).encode(), "my.tm")


@pytest.mark.parametrize("newline", ["\r\n", "\n", "\r"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_map_reads_the_same_and_keeps_its_bytes_however_it_was_saved(encoding, newline, tmp_path):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    (tmp_path / "in.tm").write_bytes(saved(SAMPLE))
    found = load_tablemap(tmp_path / "in.tm")
    assert (found.nchairs, found.sitename, found.fits("Le Café")) == (6, "kitchentable", True)
    assert [record.kind for record in found.records] == list("zssssrttphi")
    assert found.records[5].fields == (12, 40, 12, 40, 0xFF00A0FF, -20, "C")
    found.write(tmp_path / "out.tm")
    assert (tmp_path / "out.tm").read_bytes() == saved(SAMPLE)
    assert found.edited("nchairs", "9").data == saved(SAMPLE.replace("  6\n", "  9\n"))


def test_a_glyph_can_be_any_byte():
    data = b".ohdb2\r\nt0$\x85 1 2\r\nt0$\x81 3\r\nt1$$ 4\r\ns$nchairs 6\r\n"
    assert len(TableMap(data).records) == 4
    assert TableMap(data).edited("nchairs", "2").data.startswith(data[:-13])


def test_edits_are_laid_out_as_the_editor_does_and_new_records_join_their_kind():
    edited = (
        table_map("z$a 1 2", "// note", "s$b c")
        .edited("z$targetsize", "800 600")
        .edited("r$p0cardface2", "1 2 3 4 FF00 -5 H0")
    )
    assert edited.data.decode().splitlines()[1:] == [
        "z$a 1 2",
        "z$targetsize       800  600",
        "// note",
        "s$b c",
        "r$p0cardface2          1   2   3   4     ff00   -5 H0",
    ]
    assert edited.omaha


@pytest.mark.parametrize(
    ("name", "value"), [("z$a", "1"), ("a", ""), ("t0$a", "1"), ("a", "b\ns$c d"), ("a b", "c")]
)
def test_bad_edits_are_refused(name, value):
    with pytest.raises(ohscript.Error, match="cannot be"):
        table_map().edited(name, value)


def test_every_error_is_reported_at_its_place():
    with pytest.raises(TableMapError) as caught:
        table_map(
            *("x$what 1", "z$size 800", "  r$seat 1 2 3 4 fg 0 C", "s$network", "p4$ 1 1", "t0$a"),
            *("i$wide 2 2", "0000ffff00ff00ff", "0000ffff", "i$huge 300 101", "i$short 1 1"),
            *("s$titletext", "h0$x 123456789"),
        )
    assert [
        (d.line, d.column, d.code) for d in pickle.loads(pickle.dumps(caught.value)).diagnostics
    ] == [
        (2, 1, "unknown-record"),
        (3, 1, "missing-field"),
        (4, 18, "bad-field"),
        (5, 1, "missing-field"),
        (6, 1, "unknown-record"),
        (7, 1, "missing-field"),
        (8, 1, "bad-image"),
        (11, 1, "bad-image"),
        (12, 1, "bad-image"),
        (14, 6, "bad-field"),
    ]


def test_there_are_ten_font_groups_and_an_unknown_transform_only_warns():
    found = table_map("t8$7 10 1f", "t9$7 10 1f", "r$a 1 2 3 4 ff 0 T9", "r$b 1 2 3 4 ff 0 A1 0 80")
    odd = [(d.line, d.code) for d in found.warnings if d.code != "missing-record"]
    assert odd == [(5, "unknown-transform")]


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"\n.osdb1\n", "version 2"), (b"s$a b", "not a table map"), (b" \n", "empty")],
)
def test_other_files_are_refused(data, reason):
    with pytest.raises(ohscript.Error, match=reason):
        TableMap(data)


def test_a_repeated_key_is_reported_and_the_first_wins():
    found = table_map(
        *("s$nchairs 6", ".osdb2", "s$nchairs 9", "t0$a 1 2", "t0$b 01 2", "t1$a 1 2"),
        *("h0$a 1", "h0$a 2", "h0$b 2", "i$a 1 1", "000000ff", "i$a 1 1", "000000FE"),
    )
    assert found.nchairs == 6
    assert [d.line for d in found.warnings if d.code == "repeated-record"] == [4, 6, 10]


@pytest.mark.parametrize(
    ("value", "chairs", "warned"), [("9 seats", 9, False), ("11", 10, True), ("yes", 10, True)]
)
def test_the_number_of_chairs(value, chairs, warned):
    found = table_map(f"s$nchairs {value}")
    assert (found.nchairs, "bad-setting" in [d.code for d in found.warnings]) == (chairs, warned)


def test_a_tables_map_needs_its_records_and_a_lobbys_does_not():
    assert [d.code for d in table_map().warnings] == ["missing-record"] * 8
    assert table_map("s$islobby True").warnings == ()
    assert table_map("s$ispopup 1", "s$ttlimits ^q").warnings[0].code == "bad-pattern"


@pytest.mark.parametrize(
    ("name", "chairs"), [("heads-up", 2), ("HU", 2), ("6max", 6), ("6-max", 6), ("9max.tm", 9)]
)
def test_shipped_maps_go_by_name_and_are_complete(name, chairs):
    found = load_tablemap(name)
    assert (found.nchairs, found.warnings) == (chairs, ())


@settings(max_examples=150, deadline=None)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_map_loads_or_gets_an_error(start, length, junk):
    data = SAMPLE.encode()
    data = data[:start] + junk + data[start + length :]
    try:
        found = TableMap(data)
    except ohscript.Error as error:
        assert "table map" in str(error)
    else:
        assert found.edited("network", "x").network == "x"


@needs_openholdem
def test_real_maps_load_and_an_edit_changes_one_line(tmp_path):
    files = sorted(OPENHOLDEM.rglob("*.tm"))
    assert len(files) >= 12
    for file in files:
        found = load_tablemap(file)
        found.write(tmp_path / "copy.tm")
        assert (tmp_path / "copy.tm").read_bytes() == file.read_bytes()
        lines = zip(
            found.edited("nchairs", "3").data.split(b"\n"), found.data.split(b"\n"), strict=True
        )
        assert [new.split() for new, old in lines if new != old] == [[b"s$nchairs", b"3"]]


def test_the_command_shows_settings_and_a_title(cli):
    title = "Sunday Freeroll - No Limit Hold'em - Blinds 1,500/3,000 Ante 300"
    [row] = cli("tablemap", "9max", "--title", title, "--format", "json").rows
    expected = {"nchairs": 9, "lim": 0, "sblind": 1500, "bblind": 3000, "ante": 300, "ismtt": True}
    assert {key: row[key] for key in expected} == expected
    assert ["bblind", "3000"] in map(
        str.split, cli("tablemap", "9max", "--title", title).out.split("\n")
    )
    assert "nchairs,9" in cli("tablemap", "9max", "--format", "csv").out


def test_the_commands_exit_status(cli, tmp_path):
    file = tmp_path / "my.tm"
    file.write_text(".osdb2\nz$size 1\n")
    broken = cli("tablemap", file)
    assert (broken.status, "my.tm:2:1: error[missing-field]" in broken.err) == (1, True)
    assert cli("eval", "nchairs", "--spot", "AhKh", "--tablemap", file).status == 2
    assert "did you mean `6max`" in cli("tablemap", "6mac").err


def test_the_command_writes_an_edited_copy_and_never_over_its_input(cli, tmp_path):
    original, copy = tmp_path / "a.tm", tmp_path / "b.tm"
    original.write_bytes(SAMPLE.encode())
    assert cli("tablemap", original, "--set", "nchairs=9", "--output", copy).status == 0
    assert load_tablemap(copy).nchairs == 9
    assert cli("tablemap", original, "--set", "nchairs=9", "--output", original).status == 2
    assert original.read_bytes() == SAMPLE.encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_written_back(encoding):
    data = "\ufeffs$sitename café\r\n".encode(encoding)
    codec = lossless_codec(data)
    assert data.decode(*codec) == "\ufeffs$sitename café\r\n"
    assert data.decode(*codec).encode(*codec) == data
