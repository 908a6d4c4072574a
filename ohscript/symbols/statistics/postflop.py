"""The situations that players were in after the flop, and what they did in each."""

from collections.abc import Iterator

from ohscript.game.betting import Betting
from ohscript.game.moves import (
    CALL,
    CHECK,
    FLOP,
    FOLD,
    PREFLOP,
    RAISE,
    RIVER,
    STREET_NAMES,
    Action,
    Move,
)
from ohscript.game.table import NO_CHAIR
from ohscript.symbols.statistics.preflop import NO, YES, Event, Preflop

_NARROWED = frozenset(
    ("flop cbet", "flop faces cbet", "flop checked", "flop faces check-raise", "faces float")
)


def postflop_events(
    betting: Betting, preflop: Preflop, streets: list[list[Move]]
) -> Iterator[Event]:
    playing = list(betting.order)
    leader = preflop.raisers[-1] if preflop.raisers else NO_CHAIR  # who may continuation-bet
    folded_to_reraise: dict[int, bool] = {}
    for street, moves in enumerate(streets[1:], start=FLOP):
        name = STREET_NAMES[street]
        folded = [move.chair for move in streets[street - 1 - PREFLOP] if move.kind is FOLD]
        playing = [chair for chair in playing if chair not in folded]
        for chair in playing:
            yield chair, f"saw {name}", YES
        bettors: list[int] = []
        checked: set[int] = set()  # and have not acted since
        check_raised = NO_CHAIR
        for move in moves:
            chair, action = move.chair, move.kind
            assert isinstance(action, Action)
            found = [name]
            if not bettors:
                found += [f"{name} cbet"] * (chair == leader) + ["river bet"] * (street == RIVER)
            elif bettors == [leader]:
                found.append(f"{name} faces cbet")
            if bettors and chair in checked:
                found.append(f"{name} checked")
            if chair == check_raised:
                found.append(f"{name} faces check-raise")
                check_raised = NO_CHAIR
            if street == FLOP and leader != NO_CHAIR:
                if not bettors and chair != leader:
                    found += _flop_without_lead(betting, preflop, chair, checked)
                found += _by_preflop_line(preflop, chair, found)
            for situation in found:
                yield chair, situation, action
            if len(bettors) >= 3:
                folded_to_reraise[chair] = action is FOLD
            if action is RAISE:
                if len(bettors) == 1 and chair in checked:
                    check_raised = bettors[0]
                bettors.append(chair)
            if action is CHECK:
                checked.add(chair)
            else:
                checked.discard(chair)
        if bettors != [leader]:
            leader = NO_CHAIR
    for chair, gave_up in folded_to_reraise.items():
        yield chair, "folded to reraise", YES if gave_up else NO


def _able_on_flop(betting: Betting) -> list[int]:
    """The chairs that began the flop with cards and chips, in order."""
    latest = {move.chair: move for move in betting.log if move.street == PREFLOP}
    out = [chair for chair, move in latest.items() if move.kind is FOLD or not move.balance]
    return [chair for chair in betting.order if chair not in out]


def _flop_without_lead(
    betting: Betting, preflop: Preflop, chair: int, checked: set[int]
) -> list[str]:
    """For a player who may open the flop, having called the last preflop raiser."""
    raisers = preflop.raisers
    if raisers[-1] not in checked:
        if raisers[-1] not in _able_on_flop(betting):
            return []
        made_3bet, faced_3bet = chair in raisers[1:2], chair in preflop.faced_reraise
        return ["donk"] * (not made_3bet) + ["donk, faced 3bet"] * faced_3bet
    if len(raisers) == 1:
        return ["float"]
    raised_then_called = preflop.lines.get(chair) == (RAISE, CALL)
    return ["float, called 3bet"] * (raised_then_called and _able_on_flop(betting)[-1] == chair)


def _by_preflop_line(preflop: Preflop, chair: int, found: list[str]) -> list[str]:
    """The flop's situations again, narrowed by what the player did preflop."""
    raisers, narrowed = preflop.raisers, []
    if "flop checked" in found and chair == raisers[-1]:
        found = [*found, "faces float"]
        narrowed += ["faces float, only raiser"] * (len(raisers) == 1)
    if len(raisers) > 1:
        for line, holds in (
            ("made 3bet", chair == raisers[1]),
            ("reraised", chair in raisers[1:]),
            ("faced 3bet", chair in preflop.faced_reraise),
        ):
            if holds:
                narrowed += [f"{name}, {line}" for name in found if name in _NARROWED]
    return narrowed
