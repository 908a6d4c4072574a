"""Makes the percent orderings in ohscript/ranges/data. It needs a C compiler; see docs/ranges.md.

A full-ring, 6- or 3-handed ordering evolves over ten rounds, each twice as long as the last. A hand
meets one blind and those of the other seats that hold a good hand, all for one chip. At first every
hand is good; after a round, those are that got back more than their chip on average.
"""

import argparse
import importlib.util
import sys
import tempfile
import time
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
from cffi import FFI
from numpy.typing import NDArray

from ohscript.ranges.counting.classes import HandClasses, hand_classes
from ohscript.ranges.counting.orderings import GAIN_UNIT, holdings_of, table_path
from ohscript.ranges.games import GAMES, RangeGame

HERE = Path(__file__).parent
SEED = 2006
ROUNDS = 10

# By hole cards. Eight six-card hands and a board would take 53 cards, so seven is a full ring.
FULL_RING = {2: 10, 4: 10, 5: 9, 6: 7}
LARGEST_POOL = {2: 29, 4: 14, 5: 13, 6: 12}
# Hands scored in the last round. A table costs about as much as TABLE_COST hands.
LAST_ROUND = {2: 4e8, 4: 2.5e9, 5: 1.2e9, 6: 1.5e8}
TABLE_COST = 100

INTERFACE = """
typedef struct {
    int hole, hi_lo, rows;
    const int32_t *first_of_row;
    const uint8_t *shapes;
    const uint16_t *place_in_row;
} numbering;
typedef struct { double returns, trials; } tally;
void play_tables(const numbering *, const uint8_t *, int, int, int64_t, uint64_t, tally *);
void play_boards(const numbering *, const uint64_t *, const int32_t *, int, tally *, tally *);
"""

Floats = NDArray[np.float64]


def compile_simulator(folder: str, *, portable: bool) -> Any:
    builder = FFI()
    builder.cdef(INTERFACE)
    windows = sys.platform == "win32"
    flags = ["/std:c11", "/O2"] if windows else ["-std=c11", "-O3", "-ffp-contract=off"]
    builder.set_source(
        "_simulate",
        '#include "simulate.c"',
        include_dirs=[str(HERE.resolve()), str(HERE.resolve().parent.parent / "csrc")],
        define_macros=[] if portable else [("OHS_WIDE", None)],
        extra_compile_args=flags + ([] if portable else ["/arch:AVX2" if windows else "-mavx2"]),
    )
    spec = importlib.util.spec_from_file_location("_simulate", builder.compile(tmpdir=folder))
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Simulator:
    """Its methods return, for each class, the mean result and the number of trials."""

    def __init__(self, module: Any, game: RangeGame) -> None:
        self.ffi, self.lib = module.ffi, module.lib
        self.hole = game.hole
        self.classes = classes = hand_classes(game.hole)
        self._arrays = [
            self.ffi.from_buffer("int32_t[]", classes.first_of_row.astype(np.int32)),
            self.ffi.from_buffer("uint8_t[]", classes.space.shapes.astype(np.uint8)),
            self.ffi.from_buffer("uint16_t[]", classes.place_in_row),
        ]
        header = [game.hole, game.hi_lo, len(classes.space.rows)]
        self._numbering = self.ffi.new("numbering *", [*header, *self._arrays])

    def play_tables(
        self, is_good: NDArray[np.bool_], seats: int, hands: float, seed: int
    ) -> tuple[Floats, Floats]:
        pool = min(LARGEST_POOL[self.hole], 52 - 5 - (seats - 1) * self.hole)
        tables = int(hands / (comb(pool, self.hole) + TABLE_COST))
        tallies = np.zeros((len(self.classes), 2))
        good = self.ffi.from_buffer("uint8_t[]", is_good)
        out = self.ffi.from_buffer("tally[]", tallies)
        self.lib.play_tables(self._numbering, good, seats, pool, tables, seed, out)
        return tallies[:, 0] / np.maximum(tallies[:, 1], 1), tallies[:, 1]

    def play_every_board(self) -> dict[str, Floats]:
        boards = hand_classes(5)
        tallies = {name: np.zeros((len(self.classes), 2)) for name in ("vr", "es")}
        self.lib.play_boards(
            self._numbering,
            self.ffi.from_buffer("uint64_t[]", boards.examples),
            self.ffi.from_buffer("int32_t[]", boards.sizes.astype(np.int32)),
            len(boards),
            *(self.ffi.from_buffer("tally[]", tally) for tally in tallies.values()),
        )
        return {name: tally[:, 0] / tally[:, 1] for name, tally in tallies.items()}


class Model:
    """return = base[ranks] + gain[ranks] * sum of holding[ranks in a suit], by least squares.

    Five and six cards have too many classes to measure each one well, or to ship.
    """

    # As many trials as pull a gain halfway to 1, where suits make little difference to a row.
    GAIN_PRIOR = 30.0

    def __init__(self, classes: HandClasses) -> None:
        self.rows = classes.rows
        self.holdings = holdings_of(classes).astype(np.intp)
        self.base = np.zeros(len(classes.space.rows))
        self.gain = np.ones(len(classes.space.rows))
        self.holding = np.zeros(1 << 13)

    def _suited(self) -> Floats:
        return self.holding[self.holdings].sum(axis=0)

    def predicted(self) -> Floats:
        return self.base[self.rows] + self.gain[self.rows] * self._suited()

    def fit(self, means: Floats, trials: Floats, passes: int) -> None:
        def by_row(values: Floats) -> Floats:
            return np.bincount(self.rows, trials * values, len(self.base))

        def by_holding(values: Floats) -> Floats:
            return sum(np.bincount(ranks, values, 1 << 13) for ranks in self.holdings)

        row_trials = np.maximum(by_row(np.ones(1)), 1)
        row_mean = by_row(means) / row_trials
        for _ in range(passes):
            suited = self._suited()
            suited_mean = by_row(suited) / row_trials
            suited -= suited_mean[self.rows]
            spread = by_row(suited * suited) + self.GAIN_PRIOR
            self.gain = (by_row(suited * means) + self.GAIN_PRIOR) / spread
            gain = self.gain[self.rows]
            errors = means - row_mean[self.rows] - gain * suited
            step = by_holding(trials * gain * errors) / (by_holding(trials * gain * gain) + 1)
            # A lone card of a suit makes no flush. The holdings of one hand move at once, so each
            # takes only part of its step.
            self.holding += 0.6 * step * (np.bitwise_count(np.arange(1 << 13)) > 1)
        self.base = row_mean - self.gain * by_row(self._suited()) / row_trials

    def table(self) -> dict[str, NDArray[np.int16]]:
        terms = {"base": 8192 * self.base, "gain": GAIN_UNIT * self.gain}
        terms["holding"] = 8192 * self.holding
        assert all(np.abs(values).max() < 2**15 for values in terms.values())
        return {name: np.rint(values).astype(np.int16) for name, values in terms.items()}


def listed(means: Floats) -> dict[str, NDArray[np.int16]]:
    scores = np.empty(len(means), dtype=np.int16)
    scores[np.argsort(-means, kind="stable")] = np.arange(len(means), 0, -1)
    return {"score": scores}


def evolve(simulator: Simulator, seats: int, effort: float) -> dict[str, NDArray[np.int16]]:
    model = Model(simulator.classes) if simulator.hole > 4 else None
    is_good = np.ones(len(simulator.classes), dtype=bool)
    # Against one random hand nobody chooses, and the last round says it all.
    for rounds_left in range(ROUNDS - 1 if seats > 2 else 0, -1, -1):
        hands = effort * LAST_ROUND[simulator.hole] / 2**rounds_left
        seed = np.random.SeedSequence([SEED, seats, rounds_left]).generate_state(1, np.uint64)[0]
        means, trials = simulator.play_tables(is_good, seats, hands, int(seed))
        if model:
            model.fit(means, trials, passes=8 if rounds_left else 80)
            means = model.predicted()
        is_good = means > 1
    return model.table() if model else listed(means)


def main() -> None:
    flop_games = [name for name, game in GAMES.items() if game.has_flop]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=flop_games, help="default: all")
    parser.add_argument("--effort", type=float, default=1.0, help="a factor on the trials")
    parser.add_argument("--portable", action="store_true", help="for processors without AVX2")
    parser.add_argument("--to", type=Path, help="another folder for the tables")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        module = compile_simulator(folder, portable=arguments.portable)
        for game in (GAMES[name] for name in arguments.game or flop_games):
            simulator = Simulator(module, game)
            started = time.process_time()
            seats = {"full": FULL_RING[game.hole], "6h": 6, "3h": 3}
            tables = {name: evolve(simulator, n, arguments.effort) for name, n in seats.items()}
            if game.family == "holdem":
                tables |= {name: listed(m) for name, m in simulator.play_every_board().items()}
            else:
                tables["vr"] = evolve(simulator, 2, arguments.effort)
            for name, table in tables.items():
                path = table_path(game.name, name)
                np.savez_compressed(arguments.to / path.name if arguments.to else path, **table)
            print(f"{game.name}: {time.process_time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
