"""One real cluster serves all of these, since starting it is most of their time."""

import socket
import threading

import pytest

from ohscript import Error
from ohscript.play.workers import cluster
from ohscript.play.workers.blocks import Workers, run_blocks
from tests.workers import block_work
from tests.workers.cluster import local_cluster

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def address():
    with local_cluster() as scheduler:
        yield scheduler


def run_at(address):
    return list(run_blocks(block_work.times, 2, range(3), Workers(scheduler=address)))


def test_a_diff_is_the_same_as_in_one_process(cli, address):
    words = "diff", "starter", "six-max", "--hands", 120, "--table", "2max", "--format", "json"
    alone = cli(*words)
    assert alone.rows
    assert cli(*words, "--scheduler", address) == alone


def test_another_version_of_ohscript_is_refused(address, monkeypatch):
    monkeypatch.setattr(cluster, "VERSION", "99")
    with pytest.raises(Error, match="install ohscript 99 there"):
        run_at(address)


def test_a_workers_address_is_not_the_schedulers(address):
    with distributed.Client(address, set_as_default=False) as client:
        worker = next(iter(client.nthreads()))
    with pytest.raises(Error, match="no Dask scheduler answers"):
        run_at(worker)


def test_a_killed_worker_loses_nothing(address, tmp_path):
    results = run_blocks(block_work.die_once, tmp_path, range(12), Workers(scheduler=address))
    assert list(results) == [*range(12)]
    assert (tmp_path / "died").exists()


def test_a_web_page_is_not_a_scheduler():
    def refuse():
        with server.accept()[0] as link:
            link.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=refuse, daemon=True).start()
        with pytest.raises(Error, match="not its dashboard's"):
            run_at(f"127.0.0.1:{server.getsockname()[1]}")


@pytest.mark.parametrize("text", ["", "8786", "box", "box:http", "box:99999", "http://box:8787"])
def test_what_is_no_address(text):
    with pytest.raises(Error, match="is not a scheduler's address"):
        cluster.check_address(text)


@pytest.mark.parametrize("ending", ["workers", "scheduler"])
def test_a_cluster_that_goes_away_ends_the_run(monkeypatch, ending):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
    with distributed.LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp",
        scheduler_kwargs={"dashboard": False},
        **options,
    ) as local:

        def blocks():
            yield 0
            local.close() if ending == "scheduler" else local.sync(local.workers[0].close)
            yield 1

        with pytest.raises(Error, match="was lost" if ending == "scheduler" else "has no worker"):
            list(run_blocks(max, 0, blocks(), Workers(scheduler=local.scheduler_address)))
