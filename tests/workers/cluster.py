"""A real Dask cluster of worker processes, on loopback."""

from contextlib import contextmanager

import pytest


@contextmanager
def local_cluster(workers=2):
    """Gives the scheduler's address."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=60,
    ) as cluster:
        yield cluster.scheduler_address
