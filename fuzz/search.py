"""One target under atheris. It notes each kind of fault once, and goes on searching."""

import resource
import signal
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random

import atheris

from fuzz.mutations import Mutator

HANG_SECONDS = 10  # of CPU, with every branch counted
MEMORY_CAP = 3 << 30
LONGEST_INPUT = 8192
# atheris never frees the result of a comparison, and in this module that is a large array.
UNWATCHED = ["ohscript.ranges.counting.table"]


class Hang(BaseException):
    """Not an `Exception`, so that no reader can catch it."""


def _stop(*_: object) -> None:
    raise Hang


def _note(fault: BaseException, data: bytes, finds: Path) -> None:
    """Keeps the shortest input for each exception and the place that raises it."""
    frames = traceback.extract_tb(fault.__traceback__)
    ours = [frame for frame in frames if {"ohscript", "fuzz"} & set(Path(frame.filename).parts)]
    last = ours[-2 if isinstance(fault, Hang) else -1]
    name = f"{type(fault).__name__}-{Path(last.filename).stem}-{last.lineno}"
    saved = finds / f"{name}.input"
    if not saved.exists() or len(data) < saved.stat().st_size:
        saved.write_bytes(data)
        report = "".join(traceback.format_exception(fault, limit=-12))
        saved.with_suffix(".txt").write_text(report, "utf-8", "backslashreplace")


def _guarded(target: Callable[[bytes], None], finds: Path) -> Callable[[bytes], None]:
    from ohscript import Error

    def run(data: bytes) -> None:
        try:
            signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
            try:
                target(data)
            except Error as error:
                str(error)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except (Exception, Hang) as fault:
            _note(fault, data, finds)

    return run


def search(name: str, folder: Path, seconds: int, more_seeds: list[Path]) -> None:
    """Does not return: libFuzzer ends the process."""
    corpus, finds = folder / "corpus", folder / "finds"
    for each in (corpus, finds):
        each.mkdir(parents=True, exist_ok=True)
    # The hook stays in place, as the readers import much of themselves on first use.
    atheris.instrument_imports(["ohscript"], UNWATCHED, enable_loader_override=False).__enter__()
    from fuzz.seeds import SEEDS
    from fuzz.targets import TARGETS

    for number, seed in enumerate(SEEDS[name]()):
        (corpus / f"seed-{number}").write_bytes(seed.encode())
    folders = [corpus, *more_seeds]
    samples = (file for each in folders for file in each.rglob("*") if file.is_file())
    mutator = Mutator(file.read_bytes()[:LONGEST_INPUT] for file in samples)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        random = Random(seed)
        if random.random() < 0.25:
            return bytes(atheris.Mutate(data, most))
        return mutator.mutate(data, random)[:most]

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGPROF, _stop)
    options = [f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT}", "-print_final_stats=1"]
    # A crash of the C core, or a hang inside it, is libFuzzer's to save.
    options += [f"-artifact_prefix={finds}/", "-timeout=600", "-report_slow_units=600"]
    # Mutants of a slow input are slow too, so it gets fewer of them.
    options += ["-entropic_scale_per_exec_time=1"]
    arguments = ["fuzz", *options, *map(str, folders)]
    atheris.Setup(arguments, _guarded(TARGETS[name], finds), custom_mutator=mutate)
    atheris.Fuzz()
