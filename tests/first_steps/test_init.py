from pathlib import Path

import pytest

from ohscript.runtime.layers import shipped_strategies


@pytest.mark.parametrize("strategy", shipped_strategies())
def test_a_new_folder_passes_its_own_tests(cli, write, strategy):
    assert cli("init", "my bot/é", "--from", strategy).status == 0
    names = sorted(path.name for path in Path("my bot/é").iterdir())
    assert names == ["bot.ohf", "bot.spots", "session.txt"]
    assert cli("test", "my bot/é").status == 0


def test_nothing_is_written_over_or_beside_a_file_in_the_way(cli, write):
    write("session.txt", "mine")
    result = cli("init")
    assert (result.status, "exists already" in result.err) == (2, True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("session.txt", "mine")]
    assert cli("init", "session.txt").status == 2
