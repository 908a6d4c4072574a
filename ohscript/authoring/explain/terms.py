"""The terms behind a condition, each with its value, opened as far as a screen allows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from ohscript.authoring.explain.evidence import Trace, has_run, result_of
from ohscript.authoring.explain.opponents import against
from ohscript.authoring.formula_parts import (
    COMPARISONS,
    without_nots,
)
from ohscript.cards import cards_text, hand_class
from ohscript.game.moves import STREET_NAMES
from ohscript.game.positions import positions
from ohscript.language import tree
from ohscript.runtime.frame import Frame
from ohscript.runtime.hand_lists import SHARE_PREFIX
from ohscript.runtime.wording import short_place, value_text
from ohscript.symbols.actions import ACTION_NAMES
from ohscript.symbols.registry import Unit

SCREEN = 24
DIGITS = 4
MAX_DEPTH = 30

_MOST_TOGETHER = 8
_LINE = 80
_SHORT_SIDE = 40
_RANK_NAMES: dict[float, str] = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


@dataclass
class Term:
    """A piece of a condition. `facts` are phrases such as `AmountToCall is 3bb`."""

    text: str
    value: float
    file: str
    line: int
    column: int
    facts: list[str]
    because: "Terms" = field(default_factory=lambda: Terms())
    reading: str = ""  # of a lone name that is a number: `3bb`. Its first fact says the same


@dataclass
class Terms:
    shown: list[Term] = field(default_factory=list)
    left_out: int = 0


Source = tuple[Trace, tree.Expression]


class TermBuilder:
    """`terms` gives a condition's own terms; `deepen` then opens the functions that they read.

    `limit` is about how many terms there may be in all; None is no limit.
    """

    def __init__(self, frame: Frame, limit: int | None = SCREEN) -> None:
        self._frame = frame
        self._room = limit
        self._opened: set[str] = set()
        self._closed: list[tuple[int, int, int, Term, Source]] = []
        self._order = count()

    def terms(self, trace: Trace, conditions: Iterable[tree.Expression]) -> Terms:
        return self._terms([(trace, condition) for condition in conditions], 0, 0)

    def spend(self, lines: int) -> None:
        if self._room is not None:
            self._room -= lines

    def deepen(self) -> None:
        while self._closed and (self._room is None or self._room > 1):
            cost, _, depth, term, source = heappop(self._closed)
            if depth < MAX_DEPTH:
                term.because = self._terms(list(self._inside(*source)), cost, depth + 1)

    def _terms(self, sources: list[Source], cost: int, depth: int) -> Terms:
        nodes = [(trace, node) for trace, root in sources for node in trace.settling(root)]
        # Many rules may fail on one term, which is worth saying once.
        distinct: dict[tuple[str, bool], Source] = {}
        for trace, node in nodes:
            distinct.setdefault((trace.section.text(node), bool(trace.value(node))), (trace, node))
        kept = list(distinct.values())
        if self._room is not None:
            most = min(_MOST_TOGETHER, self._room - 1) if depth else _MOST_TOGETHER
            kept = kept if len(kept) == most + 1 else kept[:most]
        terms = Terms([_term(*source) for source in kept], len(distinct) - len(kept))
        long = sum(len(", ".join((term.text, *term.facts))) > _LINE for term in terms.shown)
        self.spend(len(kept) + long + bool(terms.left_out))
        for term, source in zip(terms.shown, kept, strict=True):
            # A function that is true says more than one that is false or only a number.
            is_call = isinstance(source[1], tree.Name)
            further = 1 if is_call and (term.value or len(kept) == 1) else 4
            heappush(self._closed, (cost + further, next(self._order), depth, term, source))
        return terms

    def _inside(self, trace: Trace, node: tree.Expression) -> Iterator[Source]:
        node = without_nots(node)
        if _branches(node):
            yield trace, node
            return
        for name in _names(trace, node):
            key = trace.target(name)
            if key not in self._opened and has_run(self._frame, key):
                self._opened.add(key)
                inner = Trace(self._frame, key)
                yield from ((inner, ground) for ground in inner.grounds(inner.steps))


def _branches(node: tree.Expression) -> bool:
    is_logic = isinstance(node, tree.Chain) and node.operators[0] in ("&&", "||")
    return is_logic or isinstance(node, tree.Ladder)


def _names(trace: Trace, root: tree.Expression) -> list[tree.Name]:
    """Each name that was read in it, once."""
    read = (node for node in tree.walk(root) if isinstance(node, tree.Name))
    known = (name for name in read if trace.value(name) is not None and not trace.is_constant(name))
    return list({name.name: name for name in known}.values())


def _term(trace: Trace, node: tree.Expression) -> Term:
    section = trace.section
    place = section.file, *section.position(node.start)
    term = Term(section.text(node), trace.value(node) or 0.0, *place, facts(trace, node))
    if isinstance(node, tree.Name) and _names(trace, node) and not _is_truth(trace, node):
        term.reading = _reading(trace, node)
    return term


def facts(trace: Trace, node: tree.Expression) -> list[str]:
    """The values inside an expression that its own truth does not give away."""
    node = without_nots(node)
    if _branches(node):
        return []
    if isinstance(node, tree.Name) and _is_truth(trace, node):
        origin = _origin(trace, node)
        return [origin] if origin else []
    names = _names(trace, node)
    found = [f"{trace.section.text(name)} is {_reading(trace, name)}" for name in names]
    if isinstance(node, tree.Chain) and node.operators[0] in COMPARISONS:
        for place, side in enumerate(map(tree.unbracketed, node.operands)):
            value, text = trace.value(side), trace.section.text(side)
            if not isinstance(side, tree.Name) and value is not None and _names(trace, side):
                by_place = "right side" if place else "left side"
                subject = text if len(text) <= _SHORT_SIDE else by_place
                found.append(f"{subject} is {value_text(value, DIGITS)}")
    return found


def _is_truth(trace: Trace, name: tree.Name) -> bool:
    return trace.value(name) in (0, 1) and _unit(trace, name) in (None, Unit.TRUTH)


def _unit(trace: Trace, name: tree.Name) -> Unit | None:
    meaning = trace.meaning(name)
    return meaning.symbol.unit if meaning and meaning.symbol else None


def _reading(trace: Trace, name: tree.Name) -> str:
    value = in_unit(trace.value(name) or 0.0, _unit(trace, name), trace.frame)
    pinned = " (pinned)" if trace.target(name) in trace.frame.given else ""
    opponents = against(trace.frame, [trace.frame.program.names.target(trace.target(name))])
    return f"{value}{pinned} {opponents}".rstrip()


def in_unit(value: float, unit: Unit | None, frame: Frame) -> str:
    text = value_text(value, DIGITS)
    whole = int(value) if value.is_integer() else None
    match unit:
        case Unit.TRUTH if value in (0, 1):
            return "true" if value else "false"
        case Unit.BIG_BLINDS:
            return f"{text}bb"
        case Unit.ACTION:
            return ACTION_NAMES.get(value, text)
        case Unit.STREET if whole in STREET_NAMES:
            return f"{text} ({STREET_NAMES[int(value)]})"
        case Unit.RANK if value in _RANK_NAMES:
            return f"{text} ({_RANK_NAMES[value]})"
        case Unit.CHAIR if whole in frame.betting.order:
            return f"{text} ({positions(frame.betting)[int(value)]})"
        case Unit.BITS if whole is not None and whole > 1:
            return bin(whole)
    return text


def _origin(trace: Trace, name: tree.Name) -> str:
    """Where a bare true or false came from, if there is more to say."""
    frame, meaning, value = trace.frame, trace.meaning(name), trace.value(name)
    if trace.target(name) in frame.given:
        return "pinned"
    if meaning and meaning.kind == "list" and frame.hole:
        hand = hand_class(*frame.hole) if len(frame.hole) == 2 else cards_text(frame.hole)
        share = frame.get(SHARE_PREFIX + trace.target(name), 0)
        if 0 < share < 1:
            draw = _list_draw(frame, trace.target(name), bool(value))
            return f"{hand} is on the list at {100 * share:.{DIGITS}g}%, and {draw}"
        return f"{hand} is {'' if value else 'not '}on the list"
    if meaning and meaning.kind == "variable":
        return _setter(frame, name.name.lower()) if value else "not set in this hand"
    return ""


def _list_draw(frame: Frame, name: str, holds: bool) -> str:
    if name not in frame.list_parts:
        return "an earlier turn drew this answer"
    start, end = (100 * bound for bound in frame.list_parts[name])
    part = f"{start:.{DIGITS}g} to {min(end, 100):.{DIGITS}g}"
    if end > 100:
        part += f" and 0 to {end - 100:.{DIGITS}g}"
    draw = int(10_000 * frame.list_draw()) / 100  # rounded down, so that it stays inside its part
    return f"the draw {draw:g} is {'in' if holds else 'outside'} its part, {part}"


def _setter(frame: Frame, variable: str) -> str:
    now = frame.end()
    for turn in (*frame.earlier, now):
        for key, index in turn.trail:
            step = frame.program.steps(key)[index] if index >= 0 else None
            target = result_of(step) if step and step.kind == "set" else None
            if isinstance(target, tree.Name) and target.name.lower() == variable:
                when = "" if turn is now else f", in the {turn.state.street} betting"
                return f"set by {short_place(frame.program.rule(key, index))}{when}"
    return "set earlier in this hand"
