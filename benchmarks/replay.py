"""Replaying PHHS through `starter`, beside pokerkit, which only steps through the states."""

import io
import json
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from itertools import islice
from pathlib import Path
from time import process_time

import pokerkit

from benchmarks.hands import HERO, phhs_hands
from benchmarks.measure import Row, hands_a_second
from ohscript import cli

ROUNDS = 7
HANDS = 1000
WAYS = {
    "Replay of PHHS, one player, the report": ("--hero", HERO, "--summary"),
    "Replay of PHHS, one player, a JSON row a turn": ("--hero", HERO),
    "Replay of PHHS, all players, the report": ("--all-players", "--summary"),
    "Replay of PHHS, all players, a JSON row a turn": ("--all-players",),
}


def pokerkit_turns(path: Path) -> int:
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        return sum(
            action is not None and action.split()[1] in ("f", "cc", "cbr")
            for history in pokerkit.HandHistory.load_all(file)
            for _, action in history.state_actions
        )


def our_output(path: Path, words: tuple[str, ...]) -> str:
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = cli.main(["replay", "starter", str(path), *words, "--format", "json"])
    assert status == 0, err.getvalue()
    return out.getvalue()


def race(path: Path, words: tuple[str, ...]) -> tuple[float, float]:
    start = process_time()
    output = our_output(path, words)
    middle = process_time()
    turns = pokerkit_turns(path)
    end = process_time()
    if "--all-players" in words:
        ours = json.loads(output)["decisions"] if "--summary" in words else output.count("\n")
        assert ours == turns, f"ohscript finds {ours} turns, and pokerkit {turns}"
    return (middle - start) / HANDS, (end - middle) / HANDS


def rows() -> Iterator[Row]:
    hands = phhs_hands()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "round.phhs")
        for work, words in WAYS.items():
            rounds = []
            for _ in range(ROUNDS):
                path.write_text("".join(islice(hands, HANDS)), encoding="utf-8")
                rounds.append(race(path, words))
            yield Row(work, "pokerkit", rounds, hands_a_second)
