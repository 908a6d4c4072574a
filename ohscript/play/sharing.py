"""Which turns and values of dealt hands stand for others.

A turn is decided by the plain step, unless an equal one has been. What the decision read tells
which turns are equal to it:

| It read nothing beyond           | It holds for                                |
| the betting and the hand's class | that starting hand at that node, preflop    |
| the betting and the cards        | that node in that deal, whoever sits where  |
| anything else                    | this turn alone                             |

Most preflop decisions only ask which lists the hand is on. Those also hold for every other starting
hand that gives the same answers.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from ohscript.game.moves import PREFLOP
from ohscript.play.deals import Deal
from ohscript.play.records import TurnRecord
from ohscript.play.tree import Node
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.symbols import depends as on

_BETTING, _HOLE, _SUITS, _SEED = map(int, (on.BETTING, on.HOLE, on.SUITS, on.SEED))
_NOT_CARDS, _NOT_THE_CLASS = ~on.EXACT_CARDS.value, ~on.CARDS.value
_THIS_TURN_ALONE = int(on.NAMES | on.CHANCE | on.EARLIER_TURNS | on.EARLIER_HANDS)

Values = dict[str, float]


class _Reads(NamedTuple):
    """The names that one decision read, sorted by what they depend on."""

    depends: int
    of_table: tuple[str, ...]
    of_cards: tuple[str, ...]
    of_class: tuple[str, ...] | None  # those about the hand; None if one also reads the betting


class _Way(NamedTuple):
    """A preflop decision, and the answers about the hand that lead to it."""

    ask: Callable[[Frame], object]
    answers: object
    record: TurnRecord


class _Kept:
    """The preflop decisions at one node of one mind: a program, with its player's variables."""

    __slots__ = ("by_hand", "by_outcome", "ways")

    def __init__(self) -> None:
        self.by_hand: dict[str | None, TurnRecord] = {}
        self.by_outcome: dict[object, TurnRecord] = {}
        self.ways: list[_Way] = []


def kept_record(
    deal: Deal, node: Node, program: Program | None, variables: object
) -> TurnRecord | None:
    """That of an equal turn. `variables` are the player's after his last turn, or None."""
    mind = program if variables is None else (program, variables)
    kept: _Kept | None = node.decisions.get(mind)
    if kept is not None:
        hand = deal.classes[node.actor]
        if hand in kept.by_hand:
            return kept.by_hand[hand]
        if (frame := node.tree.class_frames.get((program, hand))) is not None:
            for ask, answers, record in kept.ways:
                if ask(frame) == answers:
                    kept.by_hand[hand] = record
                    return record
    return deal.decisions.get((mind, node))


def known_values(deal: Deal, node: Node, program: Program) -> tuple[Values, Values]:
    """Those of the table, and of the cards of the player to act. `share` adds to them."""
    of_table, street = node.values.setdefault(program, {}), node.betting.street
    if street == PREFLOP:  # nothing is filled in, so that the frame shows which cards it looked at
        return of_table, {}
    cards = program if program.redefined else None, node.actor, street
    return of_table, deal.values.setdefault(cards, {})


def share_values(frame: Frame, filled: int, of_table: Values, of_cards: Values) -> _Reads:
    """Keeps what other turns can use of the values after the frame's first `filled`."""
    reads = _sorted_reads(frame.program, tuple(islice(frame, filled, None)))
    if not frame.warnings:  # a reused value would not give its warning
        for name in reads.of_table:
            of_table[name] = frame[name]
        for name in reads.of_cards:
            of_cards[name] = frame[name]
    return reads


def share_record(
    deal: Deal, node: Node, frame: Frame, reads: _Reads, record: TurnRecord
) -> TurnRecord:
    """Keeps a decision for the turns that are equal to it. Returns the record to go on with."""
    depends, hand = reads.depends | frame.passing, deal.classes[node.actor]
    if depends & _THIS_TURN_ALONE:
        return record
    mind = (frame.program, frame.earlier[-1].variables) if frame.earlier else frame.program
    is_preflop = frame.street == PREFLOP and hand is not None
    if not is_preflop or depends & _SUITS or (depends & _SEED and frame.opponent_ranges):
        deal.decisions[mind, node] = record
        return record
    # Starting hands that take the same way share one record.
    assert record.decision
    decision, turn = record.decision, record.decision.turn
    outcome = (record.move, decision.adjustments, decision.log, decision.default_bot)
    seen = (decision.warnings, turn.variables, *turn.trail, *turn.values.items())
    kept: _Kept = node.decisions.setdefault(mind, _Kept())
    record = kept.by_outcome.setdefault((*outcome, *seen, *frame.targets.values()), record)
    kept.by_hand[hand] = record
    node.tree.class_frames.setdefault((frame.program, hand), frame)
    if reads.of_class is not None and not (frame.passing & _HOLE or frame.warnings):
        ask = itemgetter(*reads.of_class) if reads.of_class else _nothing
        answers = ask(frame)
        if not any(way.record is record and way.answers == answers for way in kept.ways):
            kept.ways.append(_Way(ask, answers, record))
    return record


def _nothing(_: Frame) -> None:
    return None


@lru_cache(maxsize=4096)
def _sorted_reads(program: Program, names: tuple[str, ...]) -> _Reads:
    depends, of_table, of_cards, of_class = 0, [], [], []
    is_mixed = False
    for name in names:
        own, is_symbol = _depends(program, name)
        depends |= own
        if own == _BETTING:
            of_table.append(name)
        elif is_symbol and not own & _NOT_CARDS:  # two programs' lists may share a name
            of_cards.append(name)
        if own & _HOLE:
            of_class.append(name)
            is_mixed = is_mixed or own & _NOT_THE_CLASS != 0
    return _Reads(depends, (*of_table,), (*of_cards,), None if is_mixed else (*of_class,))


@lru_cache(maxsize=8192)
def _depends(program: Program, name: str) -> tuple[int, bool]:
    """With whether the name is a symbol's."""
    depends, kind = program.own_depends(name), program.meaning(name).kind
    # Only a symbol's or a list's value may be reused: a function must run, to be counted.
    is_value = kind in ("symbol", "list") and depends
    return int(depends if is_value else depends | on.FORMULA), kind == "symbol"
