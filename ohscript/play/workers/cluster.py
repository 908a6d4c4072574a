"""A Dask cluster as an executor, with its ways of failing put in a user's words."""

import asyncio
import logging
import re
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from ohscript.errors import Error, missing_extra
from ohscript.version import VERSION

CONNECT_SECONDS = 10
# Long enough for a worker that died to be started again.
WORKERLESS_SECONDS = 60

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})")


class Cluster:
    def __init__(self, distributed: Any, client: Any, address: str) -> None:
        self.executor: Executor = client.get_executor(pure=False)
        self.losses: tuple[type[BaseException], ...] = (distributed.KilledWorker,)
        self._client, self._address = client, address
        self._last_staffed = time.monotonic()

    def size(self) -> int:
        """Workers may join and leave during a run. Raises if there are none for long."""
        if self._client.status != "running":
            raise ConnectionError("it no longer answers")
        if threads := int(sum(self._client.nthreads().values())):
            self._last_staffed = time.monotonic()
        elif time.monotonic() - self._last_staffed > WORKERLESS_SECONDS:
            raise _no_worker(self._address)
        return max(1, threads)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    check_address(address)
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise missing_extra("--scheduler", "cluster") from None
    # Dask's runner works in a notebook too, where an event loop is running already.
    runner = distributed.utils.LoopRunner()
    runner.run_sync(_greet, distributed, address)
    # The client logs a traceback for each loss that is told below.
    log = logging.getLogger("distributed.client")
    log.addFilter(_has_no_traceback)
    try:
        with distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            try:
                client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            except TimeoutError:
                raise _no_worker(address) from None
            _check_versions(client)
            yield Cluster(distributed, client, address)
    except OSError as error:
        raise Error(f"the Dask scheduler at {address} was lost: {error}") from None
    finally:
        log.removeFilter(_has_no_traceback)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info


def check_address(address: str) -> None:
    found = _ADDRESS.fullmatch(address)
    if not found or not 0 < int(found[1]) < 2**16:
        raise Error(
            f"`{address}` is not a scheduler's address: write it as `dask scheduler` prints it, "
            "such as tcp://127.0.0.1:8786"
        )


async def _greet(distributed: Any, address: str) -> None:
    """A `Client` that meets anything but a scheduler fails slowly, and again as Python exits."""
    security = distributed.Security().get_connection_args("client")
    try:
        async with distributed.rpc(
            address, connection_args=security, timeout=CONNECT_SECONDS
        ) as peer:
            kind = (await asyncio.wait_for(peer.identity(), CONNECT_SECONDS))["type"]
    except Exception:  # Another kind of server can cause any error, even a MemoryError.
        kind = None
    if kind != "Scheduler":
        raise Error(
            f"no Dask scheduler answers at {address}: see that `dask scheduler` is running, "
            "and that this is its own address, not its dashboard's or a worker's"
        )


def _check_versions(client: Any) -> None:
    """The scheduler unpacks the work too."""
    question = resolve_name, "ohscript.version:VERSION"
    try:
        versions = {"the scheduler": client.run_on_scheduler(*question)}
    except ImportError as error:
        versions = {"the scheduler": error}
    versions |= client.run(*question, on_error="return")
    for machine, version in versions.items():
        if version != VERSION:
            has = f"ohscript {version}" if isinstance(version, str) else "no ohscript"
            raise Error(f"in the cluster, {machine} has {has}: install ohscript {VERSION} there")


def _no_worker(address: str) -> Error:
    return Error(f"the cluster has no worker: start `dask worker {address}`")
