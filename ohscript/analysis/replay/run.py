"""A replay from start to end, in this process or as blocks on workers."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from ohscript.analysis.replay.replayer import Job, Replayer
from ohscript.analysis.replay.report import Report, likeliest_names, make_report
from ohscript.analysis.replay.rows import Options, Row
from ohscript.analysis.replay.tally import NO_HERO, Rank, Tally
from ohscript.errors import HistoryError, did_you_mean
from ohscript.files import StrPath
from ohscript.histories import RawHand, Reading, Skip, fingerprint, parse
from ohscript.histories.record import NOT_A_HISTORY
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, batches, run_blocks
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy

HANDS_PER_BLOCK = 200

Events = Sequence[Row | Skip]


class _Block(NamedTuple):
    hands: list[tuple[int, RawHand]]
    floors: tuple[Rank, ...]


class _Done(NamedTuple):
    events: Events
    tally: Tally
    fingerprints: list[int | None]


class Replay:
    """Go through `run()`, and then ask for the `report()`. Workers never change a result."""

    def __init__(
        self,
        strategy: Strategy,
        paths: Iterable[StrPath],
        setup: Setup | None = None,
        options: Options | None = None,
        workers: Workers = THIS_PROCESS,
    ) -> None:
        self._job = job = Job(strategy, setup or Setup(), options or Options())
        for name in job.setup.given or ():
            strategy.program.pin_key(name)  # A misspelt one would fail every turn.
        # If there are any, hands run in sequence.
        self.remembered = strategy.program.remembers(job.options.show)
        self.reading = Reading(paths)
        self._workers = workers
        self._tally = Tally(job.options)
        self._bytes_done: int | None = None  # workers are behind the reading

    @property
    def hands(self) -> int:
        """Those replayed so far."""
        return self._tally.hands

    @property
    def bytes_done(self) -> int:
        """Of `reading.total_bytes`."""
        return self.reading.bytes_read if self._bytes_done is None else self._bytes_done

    def run(self) -> Generator[Events, None, None]:
        """The rows and the skipped hands in order, a hand or a block at a time."""
        if self._workers.parallel and not self.remembered:
            yield from self._in_blocks()
        else:
            if self.remembered:
                self._job = self._job._replace(setup=self._job.setup.before(self.reading.preview()))
            replayer = Replayer(self._job, self._tally, remembering=bool(self.remembered))
            for number, item in enumerate(self.reading):
                yield replayer.replay(item, number)
        self._check_something_matched()

    def report(self) -> Report:
        return make_report(self._job.strategy, self._tally, self.reading.duplicates)

    def _in_blocks(self) -> Iterator[Events]:
        sent: deque[tuple[list[tuple[int, RawHand]], int]] = deque()

        def blocks() -> Iterator[_Block]:
            for hands in batches(enumerate(self.reading.raw_hands()), HANDS_PER_BLOCK):
                sent.append((hands, self.reading.bytes_read))
                yield _Block(hands, self._tally.floors)

        with closing(run_blocks(_replay_block, self._job, blocks(), self._workers)) as results:
            for done in results:
                hands, self._bytes_done = sent.popleft()
                marks = zip(hands, done.fingerprints, strict=True)
                fresh = [hand for hand, mark in marks if self.reading.is_new(mark)]
                if len(fresh) < len(hands):
                    # A worker cannot know which hands were seen before, and has counted them.
                    done = _replay_block(self._job, _Block(fresh, self._tally.floors))
                self._tally.merge(done.tally)
                yield done.events

    def _check_something_matched(self) -> None:
        tally, options = self._tally, self._job.options
        if not (tally.hands or options.hands or tally.skips.keys() - {NOT_A_HISTORY}):
            raise HistoryError("no hands were found")
        if missing := sorted(set(options.hands) - tally.hands_found):
            raise HistoryError(f"no hand has the id {missing[0]}: `ohscript hands` lists them")
        if tally.hands_with_player:
            return
        if options.players and tally.hands:
            name = next(iter(options.players))
            problem = f"`{name}` is not dealt into any hand{did_you_mean(name, tally.names)}"
        elif tally.passed_over[NO_HERO]:
            problem = "the history does not say who hero is: give --hero NAME or --all-players"
        else:
            return
        lines = (
            f"  {name}: {hands:,} of {tally.hands:,} hands, cards known in {known:,}"
            for name, hands, known in likeliest_names(tally)
        )
        raise HistoryError("\n".join((problem, "The likeliest names:", *lines)))


def _replay_block(job: Job, block: _Block) -> _Done:
    tally = Tally(job.options, block.floors)
    replayer = Replayer(job, tally, remembering=False)
    events: list[Row | Skip] = []
    fingerprints = []
    for number, raw in block.hands:
        item = parse(raw)
        fingerprints.append(fingerprint(item))
        events += replayer.replay(item, number)
    return _Done(events, tally, fingerprints)
