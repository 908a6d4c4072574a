"""Past each limit the answer is an error that names it, with memory capped at 1 GB."""

import gzip
import json

import pytest

from ohscript import GameState
from tests.limits.process import finish, needs_linux, start
from tests.support import ROOT

pytestmark = needs_linux

MB = 1 << 20
DECIDE = ("decide", "{}", "--spot", "AhKh")
RANGE = ("range", "--file", "{}")
SESSION = (ROOT / "examples" / "session.txt").read_text("utf-8")


def run(words, path):
    status, out, err = finish(start(*(word.replace("{}", str(path)) for word in words)))
    return status, out.decode() + err


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        (DECIDE, "32 MB"),
        (("check", "starter", "--library", "{}"), "32 MB"),
        (("tablemap", "{}"), "32 MB"),
        (RANGE, "1 MB"),
        (("decide", "starter", "--spot", "{}"), "1 MB"),
    ],
)
def test_a_file_larger_than_memory_is_refused_unread(tmp_path, words, limit):
    path = tmp_path / "huge.json"
    with path.open("wb") as file:
        file.truncate(4096 * MB)
    status, said = run(words, path)
    assert status == 2
    assert f"limit of {limit}" in said


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("(" * 201 + "1" + ")" * 201, "200"),
        ("(" * 300_000, "200"),
        ("f$a\n##f$a##\nf$b\n##f$b##\nf$a", "more than 100 deep"),
        ("me_st_a_f$preflop", "more than 100 deep"),
        ("vs$multiplex$f$preflop$prwin", "more than 100 deep"),
        ("prwin\n##f$prwin_number_of_iterations##\n100000001", "100,000,000"),
        ("prwin\n##f$prwin_number_of_iterations##\n10 ** 400", "100,000,000"),
        (" + ".join(f"me_re_a{n}" + "_userchair" * 4 for n in range(3000)), "limit of 100,000"),
        ("vs$multiplex$" * 2000 + "pot" + "$prwin" * 2000, "too many multiplexers"),
        ("me_st_a_" * 10_000 + "pot", "too many memory commands"),
    ],
    ids=lambda value: value[:20],
)
def test_a_formula_past_a_limit(tmp_path, body, limit):
    path = tmp_path / "bot.ohf"
    path.write_text(f"##f$preflop##\n{body}\n")
    status, said = run(DECIDE, path)
    assert status in (1, 2)
    assert limit in said


@pytest.mark.parametrize("depth", [101, 400_000])
def test_a_range_nested_too_deep(tmp_path, depth):
    path = tmp_path / "range.txt"
    path.write_text("(" * depth + "AA" + ")" * depth)
    status, said = run(RANGE, path)
    assert status == 2
    assert "100" in said.partition("\n")[0]


def test_many_lists_that_name_a_huge_one(tmp_path):
    doubling = "".join(f"##list{n + 1}##\n$list{n},$list{n}\n" for n in range(17))
    copies = "".join(f"##listCopy{n}##\n$list17\n" for n in range(30))
    (tmp_path / "bot.ohf").write_text(f"##list0##\nAsKh\n{doubling}{copies}##f$preflop##\n0")
    status, said = run(DECIDE, tmp_path / "bot.ohf")
    assert status == 1
    assert "limit of 32 MB" in said


def test_macros_that_double_sixty_times():
    macros = [f"--define=m{n + 1}=$m{n},$m{n}" for n in range(60)]
    status, said = run(("range", "$m60", "--define=m0=AsKh", *macros), "")
    assert status == 2
    assert "10 MB" in said


def test_a_hand_larger_than_memory_is_skipped_and_the_rest_are_read(tmp_path):
    path = tmp_path / "session.txt.gz"
    header, filler = SESSION.partition("\n")[0], gzip.compress(b"x" * 10 * MB)
    path.write_bytes(
        gzip.compress(f"{header}\n".encode())
        + filler * 11
        + gzip.compress(f"\n\n{SESSION}".encode())
    )
    _, _, said = finish(start("hands", path, megabytes=100))
    assert "limit of 1 MB" in said
    assert f"{SESSION.count('*** SUMMARY ***') + 1} hands; skipped: 1 unreadable" in said


def test_serve_refuses_a_long_request_and_answers_the_next():
    request = GameState.parse("AhAd").to_json().encode()
    _, out, _ = finish(start("serve", "starter"), b" " * 2 * MB + b"%s\n%s\n" % (request, request))
    refusal, answer = map(json.loads, out.splitlines())
    assert "1 MB" in str(refusal["error"])
    assert answer["action"] == "raise"
