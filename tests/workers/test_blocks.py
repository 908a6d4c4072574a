import gc
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ohscript.errors import Error, FileError, StateError
from ohscript.play.workers.blocks import Workers, batches, run_blocks
from tests.support import ROOT
from tests.workers import block_work


def test_batches_keep_every_item():
    assert list(batches(range(5), 2)) == [[0, 1], [2, 3], [4]]


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order(jobs):
    results = run_blocks(block_work.times, 7, range(20), Workers(jobs))
    assert list(results) == list(range(0, 140, 7))


def test_any_executor_serves_and_takes_few_blocks_ahead():
    endless = itertools.count()
    with ThreadPoolExecutor(2) as threads:
        with closing(run_blocks(block_work.times, 2, endless, Workers(2, None, threads))) as run:
            assert list(itertools.islice(run, 10)) == list(range(0, 20, 2))
        assert threads.submit(int, "3").result() == 3
    assert next(endless) <= 16


@pytest.mark.parametrize("work", [block_work.die_once, block_work.die_while_answering])
def test_a_killed_worker_loses_nothing(work, tmp_path):
    if sys.platform == "win32" and work is block_work.die_while_answering:
        pytest.skip("a Windows pipe carries whole messages")
    assert list(run_blocks(work, tmp_path, range(12), Workers(2))) == [*range(12)]
    assert (tmp_path / "died").exists()


def test_a_block_that_always_kills_its_worker_is_an_error():
    with pytest.raises(Error, match="a worker stopped 4 times"):
        list(run_blocks(block_work.always_die, None, [1], Workers(2)))


def test_an_error_comes_after_the_results_before_it():
    def unreadable():
        yield from range(3)
        raise FileError("gone")

    for blocks, kind in ((range(9), StateError), (unreadable(), FileError)):
        results = []
        with pytest.raises(kind):
            results += run_blocks(block_work.refuse_three, None, blocks, Workers(2))
        assert results == [0, 1, 2]


def test_stopping_early_stops_busy_workers():
    before = set(multiprocessing.active_children())
    with closing(run_blocks(block_work.stall_after_first, None, range(9), Workers(2))) as run:
        assert next(run) == 0
    assert set(multiprocessing.active_children()) <= before


INTERRUPTED_RUN = """
from ohscript.play.workers.blocks import Workers, run_blocks
from tests.workers.block_work import stall_after_first
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    for result in run_blocks(stall_after_first, None, range(9), Workers(3)):
        print(result, flush=True)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_is_quiet():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", INTERRUPTED_RUN]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes) as run:
        assert run.stdout.readline() == "0\n"
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate(timeout=60) == ("stopped\n", "")


def test_garbage_is_collected_less_often_only_while_a_block_runs():
    before = gc.get_threshold()
    gc.set_threshold(700)
    try:
        [during] = run_blocks(lambda *_: gc.get_threshold()[0], None, [1])
        assert during > gc.get_threshold()[0] == 700
    finally:
        gc.set_threshold(*before)
