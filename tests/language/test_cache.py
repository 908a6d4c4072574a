import subprocess
import sys

import pytest

from ohscript.language import cache

KEYS = [("a + 1", "function", "current"), ("b && && 2", "function", "current")]


@pytest.fixture
def parses(monkeypatch, tmp_path):
    """The bodies that had to be parsed, with an empty cache folder."""
    monkeypatch.setenv("OHSCRIPT_CACHE_DIR", str(tmp_path / "cache"))
    seen, parse = [], cache._parse
    monkeypatch.setattr(cache, "_parse", lambda key: seen.append(key[0]) or parse(key))
    return seen


def entries(tmp_path):
    return list((tmp_path / "cache").glob("*/*"))


def test_a_reload_parses_only_what_changed(parses):
    bodies = cache.BodyCache()
    bodies.parse_all(KEYS)
    bodies.parse_all([*KEYS, ("c", "function", "current"), ("a + 1", "function", "shanky")])
    assert parses == ["a + 1", "b && && 2", "c", "a + 1"]


def test_another_process_finds_the_bodies_and_their_errors_on_disk(parses):
    first = cache.BodyCache().parse_all(KEYS, "bot.ohf")
    second = cache.BodyCache().parse_all(KEYS, "bot.ohf")
    assert (second, len(parses)) == (first, 2)
    assert second[KEYS[1]].faults[0].code == "syntax"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b"syntax", b"sintax"),
        lambda data: data.replace(b"ohscript ", b"ohscript 9"),
    ],
)
def test_a_damaged_or_stale_entry_is_ignored(parses, tmp_path, damage):
    first = cache.BodyCache().parse_all(KEYS, "bot.ohf")
    [entry] = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert (cache.BodyCache().parse_all(KEYS, "bot.ohf"), len(parses)) == (first, 4)


def test_a_folder_that_cannot_be_written_is_ignored(parses, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert cache.BodyCache().parse_all(KEYS, "bot.ohf")[KEYS[0]].reads == ("a",)


def test_the_cache_is_bounded(parses, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_ENTRIES", 3)
    monkeypatch.setattr(cache, "MEMORY_LIMIT", 250)
    bodies = cache.BodyCache()
    for number in [*range(6), 0]:
        bodies.parse_all([(str(number), "function", "current")], f"{number}.ohf")
    assert len(entries(tmp_path)) == 3
    assert len(bodies._memory) <= 3


def test_a_cached_load_does_not_import_lark(parses):
    program = (
        "import sys; from ohscript.language import parse_expression, parse_formula;"
        "parse_formula('##f$a##\\n1 + 2', 'bot.ohf').sections[0].tree;"
        "parse_expression('pokerval'); print('lark' in sys.modules)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", program], text=True) for _ in range(2)]
    assert [run.strip() for run in runs] == ["True", "False"]
