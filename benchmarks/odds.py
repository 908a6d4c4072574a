"""Equity, batch evaluation and ICM beside their fastest installable peers.

`python -m benchmarks.odds WORD...` runs only the workloads with those words. Both sides take turns
on the same questions, which change every round. Their answers must agree.
"""

import ctypes
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import process_time
from typing import Any, NamedTuple

import numpy as np
import poker_equity
import pokerkit
import xiapl.range
import xiapl.simulation
from phevaluator import _pheval
from pokerfast import equity as ompeval

import ohscript
from benchmarks.measure import Row, duration
from ohscript import native
from ohscript.cards import DECK, cards_text

RANGES = ("22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+", "77+,A9s+,KTs+,QTs+,AJo+,KQo")
# Added to the first range in turn, so that no round repeats a question.
EXTRA_HANDS = ("", ",87s", ",76s", ",65s", ",54s", ",K8s", ",Q8s", ",J8s", ",T8s", ",A9o")
BATCH_HANDS = 1 << 20


class Answer(NamedTuple):
    value: Any
    units: int = 1  # trials or hands, where the sides do different numbers of them


class Race(NamedTuple):
    ours: Callable[[], Answer]
    theirs: Callable[[], Answer]
    tolerance: float = 1e-9
    comparable: Callable[[Any, Any], tuple[Any, Any]] = lambda ours, theirs: (ours, theirs)


class Workload(NamedTuple):
    name: str
    peer: str
    race: Callable[[int], Race]
    rounds: int = 7
    questions: int = 1  # in a round


def cards(turn: int, first: Sequence[str]) -> list[str]:
    """The given cards on turn 0, and as many random ones on each later turn."""
    deck = random.Random(turn).sample(DECK, 52)
    return [cards_text(deck.pop() for _ in text[::2]) if turn else text for text in first]


def our_equity(players: list[str], trials: int | None = None, **question: str) -> Answer:
    found = ohscript.equity(players, exact=not trials, trials=trials, **question)
    return Answer(found.equity, trials or 1)


def ompeval_players(players: list[str]) -> list[str]:
    return [player.replace("*", "random") for player in players]


def ompeval_sampled(players: list[str], board: str) -> Answer:
    """pokerfast's own wrapper drops the number of trials, so this calls the function under it."""
    texts = (ctypes.c_char_p * len(players))(*map(str.encode, ompeval_players(players)))
    shares, trials = (ctypes.c_double * len(players))(), ctypes.c_uint64()
    question = texts, len(players), board.encode(), b""
    if ompeval._load().pf_equity(*question, 0, 0.0, 1, 1.0, shares, ctypes.byref(trials)):
        raise RuntimeError(f"OMPEval refused {players} on {board}")
    return Answer(list(shares), trials.value)


def exact_race(players: list[str], **question: str) -> Race:
    return Race(
        lambda: our_equity(players, **question),
        lambda: Answer(ompeval.equity(ompeval_players(players), **question)),
    )


def sampled_holdem(opponents: int, flop: str, turn: int) -> Race:
    hole, board = cards(turn, ["AhKh", flop])
    players = [hole, *"*" * opponents]
    ours = partial(our_equity, players, 5_000_000, board=board)
    return Race(ours, partial(ompeval_sampled, players, board), tolerance=0.002)


def against_random(opponents: int, turn: int) -> Race:
    hole, board = cards(turn, ["AhKh", "Qh7h2c"])
    return exact_race([hole, *"*" * opponents], board=board)


def hand_against_hand(dead: str, turn: int) -> Race:
    *players, dead = cards(turn, ["AhKh", "QsQd", dead])
    return exact_race(players, dead=dead)


def ranges(turn: int) -> list[str]:
    return [RANGES[0] + EXTRA_HANDS[turn % len(EXTRA_HANDS)], RANGES[1]]


def ranges_on_flop(read_first: bool, turn: int) -> Race:
    from xiapl.card import Card
    from xiapl.utils import cards_to_mask

    (board,), simulation = cards(turn, ["Qh7h2c"]), xiapl.simulation
    mask = cards_to_mask([Card.from_string(board[i : i + 2]) for i in (0, 2, 4)])

    players: list[Any] = [*map(ohscript.Range, ranges(turn))] if read_first else ranges(turn)
    read = [*map(xiapl.range.Range.from_string, ranges(turn))]

    def theirs() -> Answer:
        options = simulation.SimulationOptions.exact()
        options.threads = 1
        parsed = read if read_first else map(xiapl.range.Range.from_string, ranges(turn))
        mode = simulation.RangeEquityMode.AggregateOnly
        found = simulation.calculate_range_equity(*parsed, mask, options, mode)
        return Answer([found.hero_aggregate_equity, found.villain_aggregate_equity])

    return Race(lambda: our_equity(players, board=board), theirs)


def sampled_omaha(game: str, variant: str, hand: str, turn: int) -> Race:
    (hole,), trials = cards(turn, [hand]), 300_000

    def theirs() -> Answer:
        players = [hole, "*" * (len(hole) // 2)]
        found = poker_equity.chunk_from_text(variant, players, samples=trials, threads=1)
        return Answer([player["equity"] for player in found["players"]], trials)

    return Race(partial(our_equity, [hole, "*"], 2_000_000, game=game), theirs, tolerance=0.005)


def batch(turn: int) -> Race:
    numbers = np.random.default_rng(turn).random((BATCH_HANDS, 52), np.float32).argsort()[:, :7]
    bits = (16 * (numbers % 4) + numbers // 4).astype(np.uint64)
    masks, hands = (np.uint64(1) << bits).sum(axis=1), numbers.tolist()
    # The C function under phevaluator's Python wrapper, which is several times slower.
    evaluate = _pheval.evaluate_7cards

    def places(ours: Any, theirs: Any) -> tuple[Any, Any]:
        return tuple(np.unique(x, return_inverse=True)[1] for x in (ours, -np.array(theirs)))

    return Race(
        lambda: Answer(ohscript.pokervals(masks), BATCH_HANDS),
        lambda: Answer([evaluate(*hand) for hand in hands], BATCH_HANDS),
        comparable=places,
    )


def icm(turn: int) -> Race:
    stacks = [1000 * player + turn for player in range(1, 11)]
    prizes = [place / 55 for place in range(10, 0, -1)]
    return Race(
        lambda: Answer(ohscript.icm(stacks, prizes)),
        lambda: Answer(pokerkit.calculate_icm(prizes, stacks)),
    )


WORKLOADS = (
    Workload("Monte Carlo, flop against 1", "OMPEval", partial(sampled_holdem, 1, "Qh7h2c"), 5),
    Workload("Monte Carlo, flop against 2", "OMPEval", partial(sampled_holdem, 2, "Qh7h2c"), 5),
    Workload("Monte Carlo, flop against 5", "OMPEval", partial(sampled_holdem, 5, "Qh7h2c"), 5),
    Workload("Monte Carlo, six-way preflop", "OMPEval", partial(sampled_holdem, 5, ""), 5),
    Workload("Exact, flop against one", "OMPEval", partial(against_random, 1), questions=20),
    Workload("Exact, flop against two", "OMPEval", partial(against_random, 2), 3),
    Workload("Exact, hand against hand", "OMPEval", partial(hand_against_hand, ""), questions=20),
    # A dead card keeps the preflop table out of it.
    Workload(
        "Exact, the same, a card dead", "OMPEval", partial(hand_against_hand, "7c"), questions=20
    ),
    Workload("Exact ranges, flop", "xiapl", partial(ranges_on_flop, False), questions=5),
    Workload(
        "Exact, the same, text read before", "xiapl", partial(ranges_on_flop, True), questions=5
    ),
    Workload("Exact ranges, preflop", "OMPEval", lambda turn: exact_race(ranges(turn)), 3),
    Workload(
        "PLO4 Monte Carlo", "poker-equity", partial(sampled_omaha, "plo4", "omaha", "AhKhQsJs")
    ),
    Workload(
        "PLO5 Monte Carlo",
        "poker-equity",
        partial(sampled_omaha, "plo5", "omaha_five", "AhKhQsJs9d"),
    ),
    Workload("Batch evaluation", "phevaluator", batch, 3),
    Workload("ICM, ten players, all paid", "pokerkit", icm, 3),
)


def timed(sides: Sequence[Callable[[], Answer]]) -> tuple[list[Answer], float]:
    start = process_time()
    answers = [side() for side in sides]
    return answers, (process_time() - start) / sum(answer.units for answer in answers)


def rounds(workload: Workload) -> Iterator[tuple[float, float]]:
    """Seconds for one unit of work: ours and the peer's."""
    turns = workload.rounds * workload.questions
    workload.race(turns).ours()  # imports, and reads what it needs from disk
    for first in range(0, turns, workload.questions):
        races = [workload.race(first + turn) for turn in range(workload.questions)]
        ours, our_time = timed([race.ours for race in races])
        theirs, their_time = timed([race.theirs for race in races])
        for race, our_answer, their_answer in zip(races, ours, theirs, strict=True):
            found, expected = race.comparable(our_answer.value, their_answer.value)
            np.testing.assert_allclose(found, expected, 0, race.tolerance, err_msg=workload.name)
        yield our_time, their_time


def figure(seconds: float) -> str:
    return f"{1e-6 / seconds:.3g} M/s" if seconds < 1e-5 else duration(seconds)


def rows(words: Sequence[str] = ()) -> Iterator[Row]:
    for workload in WORKLOADS:
        if all(word.lower() in workload.name.lower() for word in words):
            yield Row(workload.name, workload.peer, list(rounds(workload)), figure)


def portable_ratios() -> dict[str, float]:
    assert native.path_name() == "portable"
    return {row.work: row.ratio for row in rows()}


if __name__ == "__main__":
    for row in rows(sys.argv[1:]):
        print(*row.cells(), sep=" | ", flush=True)
