"""Long runs as ordered blocks of work, done here, in local processes or on a cluster."""

import gc
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ohscript.errors import Error

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Job = TypeVar("Job")
Block = TypeVar("Block")
Result = TypeVar("Result")

ATTEMPTS = 4
_BLOCKS_AHEAD_PER_WORKER = 3
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# Windows sees Ctrl-C only between waits.
_WAIT_SECONDS = 0.5


class Workers(NamedTuple):
    """Where blocks run: by default in this process."""

    jobs: int = 1  # local processes; or how many workers `executor` has
    scheduler: str | None = None  # the address of a Dask scheduler
    executor: "Executor | None" = None  # the caller's own, which is left open
    pool: "_Pool | None" = None  # set by `kept_running`

    @property
    def parallel(self) -> bool:
        return self.jobs > 1 or self.scheduler is not None or self.executor is not None


THIS_PROCESS = Workers()


class _Pool(NamedTuple):
    executor: "Executor"
    size: Callable[[], int]  # raises if the workers are gone for good
    losses: tuple[type[BaseException], ...]  # what a block raises if its worker died


def batches(items: Iterable[Block], size: int) -> Iterator[list[Block]]:
    stream = iter(items)
    return iter(lambda: list(islice(stream, size)), [])


def run_blocks(
    work: Callable[[Job, Block], Result],
    job: Job,
    blocks: Iterable[Block],
    workers: Workers = THIS_PROCESS,
) -> Generator[Result, None, None]:
    """`work(job, block)` for each block, in order. Only a few blocks are taken ahead.

    `work` is a module's function that changes neither argument, as a block whose worker died is
    run again. `job` is unpickled once per worker. To stop early, close the generator
    (`contextlib.closing`), which stops the workers.
    """
    if not workers.parallel:
        yield from (_done(work, job, block) for block in blocks)
        return
    packed = pickle.dumps((work, job))
    pending: deque[tuple[Block, Future[Result]]] = deque()
    with _pool(workers) as pool:
        try:
            for block in _then_failure(blocks):
                if isinstance(block, Error):
                    # What came before unreadable input is given first, as in one process.
                    while pending:
                        yield _next_result(pool, packed, pending)
                    raise block
                pending.append((block, pool.executor.submit(_run, packed, block)))
                if len(pending) >= _BLOCKS_AHEAD_PER_WORKER * pool.size():
                    yield _next_result(pool, packed, pending)
            while pending:
                yield _next_result(pool, packed, pending)
        finally:
            for _, future in pending:
                future.cancel()


def _then_failure(blocks: Iterable[Block]) -> Iterator[Block | Error]:
    try:
        yield from blocks
    except Error as error:
        yield error


def _next_result(
    pool: _Pool, packed: bytes, pending: "deque[tuple[Block, Future[Result]]]"
) -> Result:
    from concurrent.futures import BrokenExecutor, CancelledError, wait

    losses: tuple[type[BaseException], ...] = (BrokenExecutor, CancelledError, *pool.losses)
    block, future = pending.popleft()
    for attempt in range(ATTEMPTS):
        try:
            if attempt:
                future = pool.executor.submit(_run, packed, block)
            while not (future.done() or wait([future], _WAIT_SECONDS).done):
                pool.size()
            return future.result()
        except losses:
            continue
    raise Error(
        f"a worker stopped {ATTEMPTS} times on the same block of work: "
        "it may be short of memory, or unable to import ohscript"
    )


def _run(packed: bytes, block: object) -> Any:
    work, job = _unpacked(packed)
    return _done(work, job, block)


def _done(work: Callable[[Job, Block], Result], job: Job, block: Block) -> Result:
    """Python looks for garbage after every 700 new objects. With a betting tree to search each
    time that can be half of the work, so while a block runs it looks less often."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _OBJECTS_BETWEEN_COLLECTIONS:
        return work(job, block)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return work(job, block)
    finally:
        gc.set_threshold(*usual)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Any:
    return pickle.loads(packed)


@contextmanager
def kept_running(workers: Workers) -> Iterator[Workers]:
    """The same workers for several `run_blocks` in a row, started only once."""
    if workers.parallel:
        with _pool(workers) as pool:
            yield workers._replace(pool=pool)
    else:
        yield workers


@contextmanager
def _pool(workers: Workers) -> Iterator[_Pool]:
    if workers.pool is not None:
        yield workers.pool
    elif workers.executor is not None:
        yield _Pool(workers.executor, lambda: workers.jobs, ())
    elif workers.scheduler is not None:
        from ohscript.play.workers.cluster import connected

        with connected(workers.scheduler) as cluster:
            yield _Pool(cluster.executor, cluster.size, cluster.losses)
    else:
        from ohscript.play.workers.processes import Processes

        with Processes(workers.jobs) as processes:
            yield _Pool(processes, lambda: workers.jobs, ())
