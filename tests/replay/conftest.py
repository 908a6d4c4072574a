import pytest

from tests.replay.samples import HANDS, TIGHT


@pytest.fixture
def replay(cli, tmp_path, monkeypatch):
    """Runs `ohscript replay bot.ohf hands.phhs` on the samples, or on other texts."""
    monkeypatch.chdir(tmp_path)

    def run(*words, formula=TIGHT, hands=HANDS):
        (tmp_path / "bot.ohf").write_text(formula, encoding="utf-8")
        (tmp_path / "hands.phhs").write_text("".join(hands), encoding="utf-8")
        return cli("replay", "bot.ohf", "hands.phhs", *words)

    return run
