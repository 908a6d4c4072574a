"""Running a match: to a number of hands or a precision, here or on workers."""

import math
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any, BinaryIO

from ohscript.analysis.match.entrants import Player, enter
from ohscript.analysis.match.plan import Plan, make_plan
from ohscript.analysis.match.play import WarmUp, play_block
from ohscript.analysis.match.standings import MatchResult
from ohscript.analysis.match.tables import BlockOrder
from ohscript.errors import Error
from ohscript.files import StrPath, output_file
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, run_blocks
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.context import Plugin

if TYPE_CHECKING:
    from concurrent.futures import Executor

USUAL_HANDS, USUAL_TOURNAMENTS = 10_000, 200


def match(
    players: Iterable[Player],
    hands: int | None = None,
    *,
    seed: int = 0,
    until_ci: float | None = None,
    given: Mapping[str, float] | None = None,
    plugins: Mapping[str, Plugin] | None = None,
    opponent_ranges: Mapping[int, Any] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    executor: "Executor | None" = None,
    log: StrPath | None = None,
    **table: Any,
) -> MatchResult:
    """Play strategies, formula files, baselines or functions of a state against each other.

    `hands` counts tournaments with `sng=True`. `table` takes `compare`, `seats`, `game`, `limit`,
    `blinds`, `ante`, `stack`, `rake`, `rake_cap`, `sng`, `prizes`, `level_hands`, `session_hands`,
    `duplicate` and `all_in_equity`.
    """
    setup = Setup(seed, given, opponent_ranges=opponent_ranges or {}, plugins=plugins or {})
    result = MatchResult(make_plan(enter(players), setup, **table))
    with output_file(log, formula_files(result.plan)) as file:
        for _ in play(result, hands, until_ci, Workers(jobs, scheduler, executor), file):
            pass
    return result


def trials_wanted(plan: Plan, trials: int | None, until_ci: float | None) -> int | None:
    """None plays on until the precision is reached."""
    if (trials is not None and trials < 1) or (until_ci is not None and not until_ci > 0):
        raise Error("the number of hands, and the precision to reach, must be above 0")
    if trials is None and until_ci is None:
        return USUAL_TOURNAMENTS if plan.level_hands else USUAL_HANDS
    return trials


def play(
    result: MatchResult,
    trials: int | None,
    until_ci: float | None = None,
    workers: Workers = THIS_PROCESS,
    log: BinaryIO | None = None,
) -> Generator[None, None, None]:
    """Adds blocks to `result` in order, and yields after each. No deal is cut short."""
    plan = replace(result.plan, keeps_hands=log is not None)
    numbers = count(1)
    orders = block_orders(plan, trials_wanted(plan, trials, until_ci))
    with closing(run_blocks(play_block, plan, orders, workers)) as played:
        for block in played:
            if log:
                log.write("".join(f"[{next(numbers)}]\n{phh}\n" for _, phh in block.hands).encode())
            result.add(block)
            yield
            width = result.widest_interval
            if until_ci and width is not None and width <= until_ci:
                return


def block_orders(plan: Plan, trials: int | None) -> Iterator[BlockOrder]:
    deals, warm_up = math.inf if trials is None else -(-trials // plan.rotations), WarmUp(plan)
    for number in count():
        start = number * plan.block_size
        if start >= deals:
            return
        end = int(min(start + plan.block_size, deals))
        yield BlockOrder(number, range(start, end), warm_up.memories(number))


def one_hand(plan: Plan, number: str) -> list[str]:
    """The PHH of the hand with that id, once for each lineup. Its block is played up to it."""
    form = r"[1-9]\d{0,14}" + r"-[1-9]\d{0,8}" * bool(plan.level_hands)
    if not re.fullmatch(form, number):
        example = "12-7, for hand 7 of tournament 12" if plan.level_hands else "1234"
        raise Error(f"`{number}` is not a hand's number: write it as in the log, such as {example}")
    deal = (int(number.partition("-")[0]) - 1) // plan.rotations
    index = deal // plan.block_size
    order = BlockOrder(
        index, range(index * plan.block_size, deal + 1), WarmUp(plan).memories(index)
    )
    block = play_block(replace(plan, keeps_hands=True), order)
    found = [phh for hand_id, phh in block.hands if hand_id == number]
    if not found:
        raise Error(f"that tournament ended before hand {number}")
    return found


def formula_files(plan: Plan) -> list[str]:
    strategies = (entrant.plays for entrant in plan.entrants)
    return [file for plays in strategies if isinstance(plays, Strategy) for file in plays.files]
