import random
import shutil
import sys
import threading
import time
from contextlib import suppress
from decimal import Decimal
from functools import wraps
from queue import SimpleQueue

import pytest

import ohscript
from ohscript import GameState
from ohscript.authoring.reload import hot_reload
from ohscript.authoring.reload.hot_reload import HotReload
from ohscript.game.spot_edits import in_hand
from ohscript.language import bodies
from ohscript.runtime.compiler import compile_function

PREFLOP = GameState.parse("2max 9000bb; BTN AhKh")
FLOP = GameState.parse("2max 9000bb; BTN AhKh; BTN call; Qh7h2c")
LONG_WAIT = 30


def text(number):
    """Both streets raise to `number` big blinds, which sizes leave as it is below 125."""
    rule = f"WHEN Others RaiseTo {number} FORCE"
    return f"##f$preflop##\n{rule}\n##f$flop##\n{rule}\n"


def size(strategy):
    return strategy.session().decide(PREFLOP).amount / 2


def patiently(save):
    """Windows cannot move or delete a file while it is being read, so editors try again."""

    @wraps(save)
    def until_it_works(path, content):
        for _ in range(100):
            with suppress(PermissionError):
                return save(path, content)
            time.sleep(0.01)
        return save(path, content)

    return until_it_works


def in_place(path, content):
    path.write_text(content)


@patiently
def by_rename(path, content):
    draft = path.with_name("draft.tmp")
    draft.write_text(content)
    draft.replace(path)


@patiently
def after_backing_up(path, content):
    if path.exists():  # not if the last try got this far
        path.replace(path.with_name("backup~"))
    path.write_text(content)


@patiently
def after_deleting(path, content):
    path.unlink(missing_ok=True)
    time.sleep(0.001)
    path.write_text(content)


def in_two_writes(path, content):
    with path.open("w") as file:
        file.write(content[: len(content) // 2])
        file.flush()
        time.sleep(0.001)
        file.write(content[len(content) // 2 :])


WAYS = (in_place, by_rename, after_backing_up, after_deleting, in_two_writes)


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setattr(hot_reload, "PATIENCE_SECONDS", 0.05)
    path = tmp_path / "my bot.ohf"
    path.write_text(text(3))
    return path


class Saves(SimpleQueue):
    def next(self, *, loads=True):
        """On a busy machine a save may be seen halfway, so this waits for the kind wanted."""
        while (version := self.get(timeout=LONG_WAIT)).error is not None and loads:
            pass
        return version


@pytest.fixture
def saves():
    return Saves()


@pytest.mark.parametrize("save", WAYS)
def test_each_way_of_saving_is_followed_more_than_once(bot, saves, save):
    with HotReload(bot, on_change=saves.put) as live:
        for number in (4, 5):
            save(bot, text(number))
            assert size(saves.next().strategy) == size(live.strategy) == number


def test_a_broken_save_keeps_the_last_good_version(bot, saves):
    with HotReload(bot, on_change=saves.put) as live:
        by_rename(bot, text("nonsense"))
        version = saves.next(loads=False)
        assert (version.number, size(live.strategy)) == (1, 3)
        assert [found.line for found in version.diagnostics] == [2, 4]
        bot.unlink()
        assert "no such file" in str(saves.next(loads=False).error)
        by_rename(bot, text(3))
        assert (saves.next().number, live.latest.error) == (1, None)


@pytest.mark.skipif(sys.platform != "linux", reason="needs inotify")
def test_half_a_file_that_loads_is_not_used_while_its_writer_has_it_open(bot, saves):
    first, second = text(7).split("##f$flop##")
    with HotReload(bot, on_change=saves.put), bot.open("w") as file:
        file.write(first)
        file.flush()
        time.sleep(0.2)
        file.write(f"##f$flop##{second}")
        file.close()
        assert saves.next().strategy.session().decide(FLOP).amount == 14


def test_libraries_the_custom_library_and_the_table_map_are_followed(bot, saves):
    bot.write_text(text("f$size + nchairs"))
    (bot.parent / "lib").mkdir()
    library, tablemap = bot.parent / "lib" / "sizes.ohf", bot.parent / "site.tm"
    library.write_text("##f$size##\n1")
    tablemap.write_bytes(ohscript.load_tablemap("6max").data)
    with HotReload(bot, [library], tablemap=tablemap, on_change=saves.put):
        by_rename(library, "##f$size##\n2")
        assert size(saves.next().strategy) == 4
        by_rename(bot.with_name("custom_function_library.ohf"), "##f$size##\n3")
        assert size(saves.next().strategy) == 5
        by_rename(tablemap, ohscript.load_tablemap("9max").data.decode())
        assert saves.next().tablemap.nchairs == 9


def test_a_folder_that_is_made_again_is_still_followed(tmp_path, saves):
    folder = tmp_path / "bots"
    folder.mkdir()
    (folder / "bot.ohf").write_text(text(3))
    with HotReload(folder / "bot.ohf", on_change=saves.put):
        folder.rename(tmp_path / "old")
        folder.mkdir()
        by_rename(folder / "bot.ohf", text(4))
        assert size(saves.next().strategy) == 4


def test_a_formula_that_is_broken_from_the_start(bot, saves):
    bot.write_text(text("nonsense"))
    with pytest.raises(ohscript.FormulaError):
        HotReload(bot)
    with pytest.raises(ohscript.FileError):
        HotReload(bot.with_name("absent.ohf"), start_broken=True)
    with HotReload(bot, on_change=saves.put, start_broken=True) as live:
        assert live.latest.number == 0
        by_rename(bot, text(4))
        assert saves.next().number == 1


def test_only_the_edited_section_is_parsed_and_compiled_again(bot, saves, monkeypatch):
    parsed, parse = [], bodies.parse_body
    with HotReload(bot, on_change=saves.put) as live:
        live.strategy.session().decide(FLOP)
        monkeypatch.setattr(bodies, "parse_body", lambda *key: parsed.append(key) or parse(*key))
        compiled = compile_function.cache_info().misses
        by_rename(bot, "// a line above\n" + text(3).replace("3", "3 + 0.0625 * 16", 1))
        decision = saves.next().strategy.session().decide(FLOP)
    assert (len(parsed), compile_function.cache_info().misses - compiled) == (1, 1)
    assert decision.rule.line == 5


def test_a_hand_ends_in_its_version_and_memory_and_statistics_survive(bot, saves):
    counter = "##f$ini_function_on_handreset##\nme_inc_hands\n"
    bot.write_text(text(3) + counter)
    with HotReload(bot, on_change=saves.put) as live:
        session = live.follow(live.strategy.session())
        statistics = session.statistics
        assert session.decide(in_hand(PREFLOP, "1")).amount == 6
        by_rename(bot, text(4) + counter)
        saves.next()
        assert session.decide(in_hand(FLOP, "1")).amount == 6
        assert session.decide(in_hand(PREFLOP, "2")).amount == 8
        assert session.evaluate("me_re_hands", in_hand(PREFLOP, "2")) == 2
        assert session.statistics is statistics


@pytest.fixture
def quick_switches():
    """Each file operation waits for the busy thread to give way, by default for 5 ms."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.00005)
    yield
    sys.setswitchinterval(usual)


def test_a_thousand_saves_while_another_thread_decides(bot, monkeypatch, quick_switches):
    monkeypatch.setattr(hot_reload, "PATIENCE_SECONDS", 0.001)
    draw, hands, done = random.Random(1), [], threading.Event()

    def marked(number):
        # The mark comes last, so no first half of this loads.
        rule = f"WHEN f$mark RaiseTo {number % 100 + 3} FORCE"
        return f"##f$preflop##\n{rule}\n##f$flop##\n{rule}\n##f$mark##\n{number}+(1)"

    def play(session):
        while not done.is_set():
            states = [in_hand(state, str(len(hands))) for state in (PREFLOP, FLOP)]
            hands.append(None)
            hands[-1] = [
                (session.decide(state).amount, session.evaluate("f$mark", state) - 1)
                for state in states
            ]

    bot.write_text(marked(0))
    valid = {0}
    with HotReload(bot, settle=0.001) as live:
        player = threading.Thread(target=play, args=[live.follow(live.strategy.session())])
        player.start()
        try:
            for number in range(1, 1001):
                kind = "valid" if number % 50 == 0 else draw.choice(("valid", "broken", "half"))
                content = marked(number)
                if kind == "valid":
                    valid.add(number)
                elif kind == "broken":
                    content = content.replace("FORCE", "FROCE")
                else:
                    content = content[: draw.randrange(40, content.index("##f$mark"))]
                draw.choice(WAYS)(bot, content)
                deadline = time.monotonic() + LONG_WAIT
                while number % 50 == 0 and not any(h and h[0][1] == number for h in hands[-2:]):
                    assert player.is_alive() and time.monotonic() < deadline
                    time.sleep(0.002)
        finally:
            done.set()
            player.join()

    assert all(hand and hand[0] == hand[1] for hand in hands)
    assert all(amount == Decimal(2 * (int(mark) % 100 + 3)) for (amount, mark), _ in hands)
    marks = [hand[0][1] for hand in hands]
    assert marks == sorted(marks)
    assert set(range(50, 1001, 50)) <= set(marks) <= valid
    assert marks[-1] == 1000


def test_files_that_join_or_leave_a_library_folder_are_followed(bot, saves):
    bot.write_text(text("f$size"))
    (folder := bot.parent / "lib").mkdir()
    (folder / "a.ohf").write_text("##f$size##\n4")
    (folder / "b.ohf").write_text("##f$size##\n5")
    with HotReload(bot, [folder], on_change=saves.put):
        (folder / "b.ohf").unlink()
        assert size(saves.next().strategy) == 4
        for number in (6, 7):
            by_rename(folder / "c.ohf", f"##f$size##\n{number}")
            assert size(saves.next().strategy) == number


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete the current folder")
def test_the_current_folder_can_be_deleted_and_made_again(tmp_path, monkeypatch, saves):
    (folder := tmp_path / "bots").mkdir()
    (folder / "bot.ohf").write_text(text(3))
    monkeypatch.chdir(folder)
    with HotReload("bot.ohf", on_change=saves.put):
        shutil.rmtree(folder)
        folder.mkdir()
        by_rename(folder / "bot.ohf", text(4))
        strategy = saves.next().strategy
    assert (size(strategy), strategy.files) == (4, ("bot.ohf",))


def test_a_library_line_is_followed_even_before_its_file_exists(bot, saves):
    part = bot.parent / "parts" / "sizes.ohf"
    with HotReload(bot, on_change=saves.put):
        by_rename(bot, "// ohscript: library parts/sizes.ohf\n" + text("f$size"))
        assert "no such file" in str(saves.next(loads=False).error)
        part.parent.mkdir()
        for number in (4, 5):
            by_rename(part, f"##f$size##\n{number}")
            assert size(saves.next().strategy) == number


def test_a_loadformula_file_is_followed_and_a_broken_save_of_it_is_not_played(bot, saves):
    bot.write_text(text(3) + "##f$select_formula_file##\nloadformula$next$ohf")
    other = bot.with_name("next.ohf")
    with HotReload(bot, on_change=saves.put) as live:
        for number in (4, 5):
            by_rename(other, text(number))
            assert size(saves.next().strategy) == number
        by_rename(other, text("nonsense"))
        assert saves.next(loads=False).error
        assert size(live.strategy) == 5


def test_a_save_that_is_no_player_does_not_replace_one(bot, saves):
    with HotReload(bot, on_change=saves.put, needs_player=True) as live:
        by_rename(bot, "##listA##\nAA")
        assert "not a player" in str(saves.next(loads=False).error)
        assert size(live.strategy) == 3
