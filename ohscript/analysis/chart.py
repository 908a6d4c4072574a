"""The 169 starting hands as a formula's rules play them in one spot."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import combinations, cycle
from typing import NamedTuple

from ohscript.cards import DECK, Card, cards_text, hand_class, rank_of, suit_of
from ohscript.errors import StateError
from ohscript.game.spot_edits import check_turn, in_hand
from ohscript.game.state import GameState
from ohscript.game.table import Variant
from ohscript.ranges.range import Range
from ohscript.ranges.shortest import shortest_text
from ohscript.runtime.decision import Decision, frame_of
from ohscript.runtime.frame import Frame
from ohscript.runtime.names import ANY_CASE_DIALECTS
from ohscript.runtime.rules import Rule
from ohscript.runtime.session import Given, Session
from ohscript.runtime.wording import ALL_IN, NOTHING, kind_of, short_action

KINDS = (ALL_IN, "raise", "call", "check", "fold", NOTHING)
SAMPLES = 100
_CANDIDATES_PER_SAMPLE = 10

Combo = tuple[Card, ...]


class Line(NamedTuple):
    """One way to play. `kind` is fold, check, call, raise, all-in or nothing."""

    kind: str
    action: str  # with a raise's size, as in spot text
    rule: Rule | None


class Share(NamedTuple):
    line: Line
    share: float  # of the hand's combos, 0 to 1
    cards: str  # a combo that takes this line most often


class Cell(NamedTuple):
    hand: str
    combos: int  # those that the board leaves
    shares: tuple[Share, ...]  # the largest first
    sampled: bool  # a random draw has a say, so the shares are estimates

    @property
    def kinds(self) -> dict[str, float]:
        """The share of each kind of action, the largest first."""
        kinds: dict[str, float] = {}
        for line, share, _ in self.shares:
            kinds[line.kind] = round(kinds.get(line.kind, 0) + share, 6)
        return dict(sorted(kinds.items(), key=lambda item: -item[1]))


class Part(NamedTuple):
    """All the hands that take one action."""

    action: str
    combos: float
    share: float
    range: str
    rules: tuple[tuple[Rule | None, float], ...]  # each with its combos, the largest first


class Chart:
    """`cells` has every hand that the board leaves. `weights` has each combo's lines."""

    def __init__(
        self, state: GameState, weights: dict[Combo, dict[Line, float]], sampled: set[str]
    ) -> None:
        self.state = state
        self.weights = weights
        by_hand: dict[str, list[Combo]] = {}
        for combo in weights:
            by_hand.setdefault(hand_class(*combo), []).append(combo)
        self.cells = {
            hand: Cell(hand, len(combos), self._shares(combos), hand in sampled)
            for hand, combos in by_hand.items()
        }

    def _shares(self, combos: list[Combo]) -> tuple[Share, ...]:
        shares = []
        for line in dict.fromkeys(line for combo in combos for line in self.weights[combo]):
            each = {combo: self.weights[combo].get(line, 0) for combo in combos}
            example = cards_text(max(each, key=each.__getitem__))
            shares.append(Share(line, round(sum(each.values()) / len(combos), 9), example))
        return tuple(sorted(shares, key=lambda found: -found.share))

    @cached_property
    def parts(self) -> list[Part]:
        """The most aggressive kind of action first."""
        lines = (share.line for cell in self.cells.values() for share in cell.shares)
        ordered = sorted(lines, key=lambda line: KINDS.index(line.kind))
        return [self._part(action) for action in dict.fromkeys(line.action for line in ordered)]

    def _part(self, action: str) -> Part:
        rules: dict[Rule | None, float] = {}
        terms = []
        for combo, lines in self.weights.items():
            taken = {line.rule: weight for line, weight in lines.items() if line.action == action}
            for rule, weight in taken.items():
                rules[rule] = rules.get(rule, 0) + weight
            if percent := round(100 * sum(taken.values())):
                terms.append(f"{cards_text(combo)}@{percent}".removesuffix("@100"))
        text = shortest_text(Range(",".join(terms), board=self.state.board)) if terms else ""
        combos = round(sum(rules.values()), 6)
        ranked = sorted(((rule, round(n, 6)) for rule, n in rules.items()), key=lambda r: -r[1])
        return Part(action, combos, combos / len(self.weights), text, tuple(ranked))


def chart(
    session: Session,
    state: GameState,
    given: Given = None,
    samples: int = SAMPLES,
    on_progress: Callable[[float], object] | None = None,
) -> Chart:
    """Hero's own cards in `state` are ignored, and the session is left as it was.

    Every combo is decided. Where that draws a random number, it is decided `samples` times.
    """
    if state.table.variant is not Variant.HOLDEM:
        raise StateError("a chart shows hold'em's 169 starting hands, and this spot is Omaha")
    check_turn(state)
    sampler = _Sampler(session, state, given, samples)
    weights: dict[Combo, dict[Line, float]] = {}
    sampled: set[str] = set()
    groups = list(_alike(state.betting.board))
    for done, group in enumerate(groups):
        drawing = []
        for combo in group:
            decision = sampler.decide(state, combo)
            weights[combo] = {_line(decision): 1.0}
            if sampler.is_chancy(decision):
                drawing.append(combo)
        if drawing:
            weights |= sampler.mixes(drawing)
            sampled.add(hand_class(*drawing[0]))
        if on_progress:
            on_progress(done / len(groups))
    return Chart(state, weights, sampled)


def _alike(board: tuple[Card, ...]) -> Iterator[list[Combo]]:
    """The combos of one hand whose suits have the same company on the board, best hands first."""
    company = Counter(map(suit_of, board))
    live = sorted((card for card in DECK if card not in board), key=rank_of, reverse=True)
    groups: dict[object, list[Combo]] = {}
    for high, low in combinations(live, 2):
        key = hand_class(high, low), company[suit_of(high)], company[suit_of(low)]
        groups.setdefault(key, []).append((high, low))
    return iter(groups.values())


def _line(decision: Decision) -> Line:
    return Line(str(kind_of(decision)), short_action(decision), decision.rule)


def _is_draw(name: str) -> bool:
    return name.startswith(("random", "Random"))


class _Sampler:
    """All hands get the same draws, spread evenly, so one rule shows one frequency throughout."""

    def __init__(self, session: Session, state: GameState, given: Given, samples: int) -> None:
        self._session, self._state, self._given, self._samples = session, state, given, samples
        reached = session.strategy.program.reachable()
        self._draws = [name for name in reached if _is_draw(name) and reached[name].symbol]
        self._draws = [name for name in self._draws if name not in (given or {})]
        self._spreads: dict[str, list[GameState]] = {}
        # A draw at an earlier turn reaches this one through what it stored.
        stores = any(meaning.kind in ("variable", "memory") for meaning in reached.values())
        self._inherits = bool(self._draws) and stores and any(state.earlier_turns())

    def decide(self, state: GameState, combo: Combo, *, traced: bool = False) -> Decision:
        holding = GameState(state.betting, state.hero, combo, state.host)
        return self._session.preview(holding, self._given, traced=traced)

    def is_chancy(self, decision: Decision) -> bool:
        frame = frame_of(decision)
        return self._inherits or bool(frame.draws) or any(name in frame for name in self._draws)

    def mixes(self, combos: list[Combo]) -> dict[Combo, dict[Line, float]]:
        """The combos share their samples, unless a few draws show that their suits matter."""
        states = self._spread(combos[0])
        probes = (states[0], states[len(states) // 2], states[-1])
        kinds: dict[tuple[Line, ...], list[Combo]] = {}
        for combo in combos:
            marks = tuple(_line(self.decide(state, combo)) for state in probes)
            kinds.setdefault(marks, []).append(combo)
        mixes: dict[Combo, dict[Line, float]] = {}
        for kind in kinds.values():
            lines = Counter(map(_line, map(self.decide, states, cycle(kind))))
            for combo in kind:
                mixes[combo] = {line: count / len(states) for line, count in lines.items()}
        return mixes

    def _spread(self, combo: Combo) -> list[GameState]:
        """Hands in which the combo's first draw covers its range evenly, from low to high."""
        draw = self._first_draw(frame_of(self.decide(self._state, combo, traced=True)))
        if draw not in self._spreads:
            state = GameState(self._state.betting, self._state.hero, combo, self._state.host)
            count = self._samples * _CANDIDATES_PER_SAMPLE
            states = [in_hand(state, f"chart {number}") for number in range(count)]
            states.sort(key=lambda state: self._session.look(state, self._given)[draw])
            self._spreads[draw] = states[_CANDIDATES_PER_SAMPLE // 2 :: _CANDIDATES_PER_SAMPLE]
        return self._spreads[draw]

    def _first_draw(self, frame: Frame) -> str:
        for key, start, end in frame.trace:
            section = frame.program.section_named(key)
            written = section.body[start:end]
            name = "Random" if section.dialect in ANY_CASE_DIALECTS else written
            if _is_draw(written) and name in self._draws:
                return name
        return self._draws[0] if self._draws else "random"
