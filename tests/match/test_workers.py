import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import ohscript
from benchmarks.forks import OPPONENTS, edited
from tests.workers.cluster import local_cluster


class DiesOnce:
    """Always calls. In a worker, the first to reach hand 150 ends its process."""

    def __init__(self, marker):
        self.marker, self.parent = marker, os.getpid()

    def __call__(self, state):
        if state.table.hand_id == "150" and os.getpid() != self.parent and not self.marker.exists():
            self.marker.touch()
            os._exit(1)
        return "call"


def outcome(folder, name, **workers):
    log = folder / f"{name}.phhs"
    result = ohscript.match(["six-max", DiesOnce(folder / name)], 400, seed=3, log=log, **workers)
    return result.rows(), result.coverage, result.series[0].curve(), log.read_text()


def test_any_workers_give_the_same_result_even_if_one_is_killed(tmp_path):
    alone = outcome(tmp_path, "alone")
    with ThreadPoolExecutor(2) as threads:
        assert outcome(tmp_path, "threads", jobs=2, executor=threads) == alone
    assert outcome(tmp_path, "processes", jobs=2) == alone
    with local_cluster() as address:
        assert outcome(tmp_path, "cluster", scheduler=address) == alone
    assert (tmp_path / "processes").exists()
    assert (tmp_path / "cluster").exists()


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_a_forked_comparison_is_the_same_on_workers(opponent):
    players = [edited(""), edited("WHEN IsTurn AND HavePair BetPot FORCE"), OPPONENTS[opponent]]
    alone, shared = (ohscript.match(players, 800, compare=True, jobs=jobs) for jobs in (1, 2))
    assert alone.difference.differing
    assert alone.rows() == shared.rows()
