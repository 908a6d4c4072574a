"""Small random edits to a sketch, aimed at the term that failed."""

from collections.abc import Callable
from functools import cache
from random import Random

from ohscript.analysis.find.distance import Obstacle
from ohscript.analysis.find.sketch import (
    ALL_IN,
    BOARD_CARDS,
    FOLDS,
    STAYS,
    Intent,
    Played,
    Sketch,
    TurnKey,
)
from ohscript.analysis.find.tables import CONTESTS, GAMES, TablePicker, seats_of
from ohscript.cards import DECK, Card, make_card, rank_of, suit_of
from ohscript.game.host import FLAG_COUNT
from ohscript.game.moves import FLOP, PREFLOP, RAISE, RIVER, STREET_NAMES
from ohscript.game.table import MAX_CHAIRS
from ohscript.language import tree
from ohscript.runtime.frame import Frame
from ohscript.runtime.program import Program
from ohscript.runtime.resolved_name import ResolvedName
from ohscript.symbols.depends import BETTING, BOARD, CHANCE, EARLIER_HANDS, HOLE, NAMES
from ohscript.symbols.registry import Unit

GAME_SYMBOLS = frozenset(("lim", "isnl", "ispl", "isfl", "isomaha"))
CONTEST_SYMBOLS = frozenset(("istournament", "ismtt", "isdon", "issng"))
_USUAL_POTS = (0.33, 0.5, 0.66, 0.75, 1)

_POTS = (*_USUAL_POTS, 0, 0, 0.25, 1.5, 2, 4, ALL_IN, ALL_IN)
_DEPTHS = (1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 400)
_DEEPEST = 10_000
_BLINDS = ("", "0.01/0.02", "0.05/0.10", "0.25/0.50", "5/10", "10/20", "50/100", "500/1000")
_FLAGS = {f"f{number}": number for number in range(FLAG_COUNT)}
_FROM_THE_HOST = frozenset(("isfinaltable", "isrush", "prizepool", "prizepoolmultiplier"))
_IN_SPOT_TEXT = frozenset(("nchairs", "flagbits", "fmax", *_FLAGS))
_WHOLE_UNITS = (Unit.COUNT, Unit.CHAIR, Unit.BITS, Unit.SECONDS)

Change = Callable[["Editor"], Sketch]


def is_outside_a_spot(key: str, meaning: ResolvedName) -> bool:
    """Whether only a pin can give it another value: statistics, memory, what the host knows."""
    symbol = meaning.symbol
    if symbol is None:
        return key.startswith(("me_re_", "dll"))
    if symbol.value is not None or key in _IN_SPOT_TEXT:
        return False
    if symbol.is_library:  # the others follow from built-in symbols, which are pinned instead
        return key.startswith("Starting") and bool(symbol.depends & EARLIER_HANDS)
    from_the_host = symbol.module.endswith(".host") or key in _FROM_THE_HOST
    return from_the_host or bool(symbol.depends & (EARLIER_HANDS | NAMES)) or key.startswith("dll")


class Editor:
    """Each method gives one edited copy of the sketch last passed to `change` or `simplify`."""

    def __init__(self, program: Program, tables: TablePicker, draw: Random) -> None:
        self._program, self._tables, self._draw = program, tables, draw
        self._levers_of = cache(self._levers)

    def change(self, played: Played, frame: Frame, obstacle: Obstacle | None) -> Sketch:
        """One that may move the obstacle; without one, any."""
        self._played, self._sketch, self._frame = played, played.sketch, frame
        self._sides = obstacle.sides if obstacle else ()
        self._names: dict[str, ResolvedName] = {}
        levers = _ANY_CHANGE
        if obstacle is not None:
            function, node, _ = obstacle
            names = tuple(part.name for part in tree.walk(node) if isinstance(part, tree.Name))
            self._names, levers = self._levers_of(function, names)
        return self._draw.choice(levers)(self)

    def _levers(
        self, function: str, written: tuple[str, ...]
    ) -> tuple[dict[str, ResolvedName], tuple[Change, ...]]:
        """All that some names read, and the changes that bear on it."""
        program = self._program
        section = program.section_named(function)
        names = program.reachable(program.key_in(section, name) for name in written)
        inside = {key: m for key, m in names.items() if not is_outside_a_spot(key, m)}
        depends = program.depends_of(names)
        levers: list[Change] = []
        if names.keys() <= {"betround", "preflop", "flop", "turn", "river"}:
            return names, (Editor._street, Editor._street, Editor._resize, Editor._stacks)
        if names.keys() & GAME_SYMBOLS:
            levers += [Editor._game] * 8
        if names.keys() & CONTEST_SYMBOLS or any(map(_is_about_tournaments, names.values())):
            levers += [Editor._contest] * 4
        if names.keys() & {*_FLAGS, "flagbits", "fmax"}:
            levers += [Editor._flag] * 16
        if names.keys() & {"ante", "sblind", "bblind", "BigBlindSize"}:
            levers += [Editor._stakes] * 4
        if any("SittingOut" in key or "active" in key for key in names):
            levers += [Editor._sit_out] * 6
        if len(inside) < len(names):
            levers += [Editor._pin] * 24
        elif depends & EARLIER_HANDS:
            levers += [Editor._pin] * 4
        if any(meaning.depends & BETTING for meaning in inside.values()):
            levers += _BETTING_CHANGES
        if depends & HOLE:
            levers += [Editor._hole] * 6 + [Editor._hole_card] * 6
        if depends & BOARD:
            levers += [Editor._board_card] * 6 + [Editor._made_hand] * 4
            levers += [Editor._board, Editor._street]
        if depends & CHANCE:
            levers += [Editor._suits] * 4 + [Editor._hole_card] * 4
        return names, tuple(levers) or _ANY_CHANGE

    def simplify(self, played: Played) -> Sketch:
        """One with less that is unusual."""
        sketch, seating = played.sketch, played.sketch.seating
        usual = self._tables.usual(seating)
        seatings = [seating._replace(**{field: getattr(usual, field)}) for field in seating._fields]
        seatings += [
            seating._replace(stacks=tuple(kept for kept in seating.stacks if kept != stack))
            for stack in seating.stacks
        ]
        seatings += [seating._replace(flags=seating.flags - {flag}) for flag in seating.flags]
        seatings.append(seating._replace(depth=5 * round(seating.depth / 5) or seating.depth))
        options = [sketch._replace(seating=other) for other in seatings if other != seating]
        for name, value in sketch.pins.items():
            rounded = float(f"{value:.{self._draw.randint(1, 2)}g}")
            options.append(sketch._replace(pins={**sketch.pins, name: rounded}))
            options.append(
                sketch._replace(pins={n: v for n, v in sketch.pins.items() if n != name})
            )
        for turn in played.turns:
            intent = sketch.plan.get(turn, STAYS)
            if intent.action is RAISE:
                for plainer in (STAYS, Intent(RAISE, self._draw.choice(_USUAL_POTS))):
                    options.append(sketch._replace(plan={**sketch.plan, turn: plainer}))
            if intent != FOLDS and turn == (PREFLOP, turn.seat, 0):
                options.append(sketch._replace(plan={**sketch.plan, turn: FOLDS}))
        return self._draw.choice(options or [sketch])

    # Cards

    def _with_card(self, cards: tuple[Card, ...], place: int) -> tuple[Card, ...]:
        """Most new cards pair, suit or connect with one in play, as rare hands need."""
        draw, state, old = self._draw, self._played.state, cards[place]
        other = draw.choice(
            cards[: len(state.betting.board)] + cards[BOARD_CARDS:][: len(state.hole)]
        )
        near = rank_of(other) + draw.choice((-2, -1, 1, 2))
        rank = draw.choice((rank_of(old), rank_of(other), near, draw.randint(2, 14), 14))
        suit = draw.choice((suit_of(old), suit_of(other), draw.randrange(4)))
        new = make_card(rank, suit) if 2 <= rank <= 14 else old
        new = draw.choice(DECK) if new == old else new
        return _placed(cards, place, new)

    def _new_cards(self, places: range, count: int) -> Sketch:
        cards = self._sketch.cards
        for place in self._draw.sample(places, min(count, len(places))):
            cards = self._with_card(cards, place)
        return self._sketch._replace(cards=cards)

    def _hole_card(self) -> Sketch:
        return self._new_cards(range(BOARD_CARDS, BOARD_CARDS + len(self._played.state.hole)), 1)

    def _hole(self) -> Sketch:
        return self._new_cards(range(BOARD_CARDS, BOARD_CARDS + len(self._played.state.hole)), 4)

    def _board_card(self) -> Sketch:
        size = len(self._played.state.betting.board)
        return self._new_cards(range(size), 1) if size else self._hole()

    def _board(self) -> Sketch:
        return self._new_cards(range(BOARD_CARDS), self._draw.randint(2, BOARD_CARDS))

    def _made_hand(self) -> Sketch:
        """Four or five of the cards in play become a straight flush, quads, or a lesser hand."""
        draw, state, cards = self._draw, self._played.state, self._sketch.cards
        high, suit, twins = (
            draw.choice((14, *range(5, 15))),
            draw.randrange(4),
            draw.sample(DECK, 2),
        )
        run = [rank if rank > 1 else 14 for rank in range(high - 4, high + 1)]
        alike = [[make_card(rank_of(card), suit) for suit in range(4)] for card in twins]
        shape = draw.choice(
            (
                [make_card(rank, suit) for rank in run],
                [make_card(rank, draw.randrange(4)) for rank in run],
                [make_card(rank, suit) for rank in draw.sample(range(2, 15), 5)],
                alike[0],
                draw.sample(alike[0], 3) + draw.sample(alike[1], 2),
            )
        )
        # Two hole cards play in Omaha. In hold'em the board alone may make the hand.
        hole = [BOARD_CARDS, BOARD_CARDS + 1][: draw.choice((2, 2, 1, 0))]
        sketch, size = self._sketch, len(state.betting.board)
        if size and not hole and draw.random() < 0.7:
            sketch, size = self._moved_to(RIVER), BOARD_CARDS
        board = draw.sample(range(size), size)
        shape = draw.sample(shape, len(shape) - (draw.random() < 0.2))
        for place, card in zip((*hole, *board), shape, strict=False):
            cards = _placed(cards, place, card)
        return sketch._replace(cards=cards)

    def _suits(self) -> Sketch:
        """The same hand to a player, but with other random draws."""
        suits, cards = self._draw.sample(range(4), 4), self._sketch.cards
        swapped = tuple(make_card(rank_of(card), suits[suit_of(card)]) for card in cards)
        return self._sketch._replace(cards=swapped)

    # Betting

    def _near(self, amount: float) -> float:
        """Big blinds that are near `amount`, or that may close the failed comparison."""
        draw, table = self._draw, self._played.state.table
        options = [amount * draw.uniform(0.5, 1.6), amount + draw.choice((-1, -0.5, 0.5, 1))]
        if self._sides:
            # The sides may be in big blinds or in money.
            unit = draw.choice((1, 1, float(table.money(table.big_blind))))
            left, right = (side / unit for side in self._sides)
            past = draw.choice((0, 0, 0.5, -0.5, 1, -1))
            options += [
                x + past for x in (left, right, amount + left - right, amount + right - left)
            ]
        chosen = min(_DEEPEST, max(0.5, draw.choice(options)))
        return round(chosen, 2) if draw.random() < 0.2 else round(2 * chosen) / 2

    def _any_intent(self) -> Intent:
        draw = self._draw
        return draw.choice((FOLDS, STAYS, STAYS, *[Intent(RAISE, draw.choice(_POTS))] * 2))

    def _planned(self, changes: dict[TurnKey, Intent]) -> Sketch:
        return self._sketch._replace(plan={**self._sketch.plan, **changes})

    def _late(self, turns: list[TurnKey]) -> TurnKey:
        return turns[int(len(turns) * self._draw.random() ** 0.5)]

    def _move(self) -> Sketch:
        if not self._played.turns:
            return self._seat()
        return self._planned({self._late(self._played.turns): self._any_intent()})

    def _resize(self) -> Sketch:
        state, draw = self._played.state, self._draw
        moves = state.betting.log[::-1]
        moves = [move for move in moves if not move.cards][: len(self._played.turns)][::-1]
        totals = {
            turn: move.total / state.table.big_blind
            for turn, move in zip(self._played.turns, moves, strict=True)
            if move.kind is RAISE
        }
        if not totals:
            return self._move()
        turn = self._late(list(totals))
        sizes = Intent(RAISE, draw.choice(_POTS)), Intent(RAISE, blinds=self._near(totals[turn]))
        return self._planned({turn: draw.choice(sizes)})

    def _entrant(self) -> Sketch:
        """One more player, or one fewer, puts money in."""
        turn = TurnKey(PREFLOP, self._draw.randrange(len(self._played.state.betting.order)), 0)
        if self._sketch.plan.get(turn, FOLDS) != FOLDS:
            return self._planned({turn: FOLDS})
        leaves = self._draw.choice((FLOP, RIVER + 1))
        turns = (TurnKey(street, turn.seat, n) for street in STREET_NAMES for n in range(3))
        return self._planned({t: STAYS if t.street < leaves else FOLDS for t in turns})

    def _reopen(self) -> Sketch:
        """Hero acts, and an opponent raises."""
        stop, betting, draw = self._sketch.stop, self._played.state.betting, self._draw
        seats = [n for n, chair in enumerate(seats_of(betting)) if betting.playing >> chair & 1]
        seat = draw.choice([seat for seat in seats if seat != stop.seat])
        number = sum(turn[:2] == (stop.street, seat) for turn in self._played.turns)
        raises = Intent(RAISE, draw.choice(_POTS))
        sketch = self._planned(
            {stop: self._any_intent(), TurnKey(stop.street, seat, number): raises}
        )
        return sketch._replace(stop=stop._replace(number=stop.number + 1))

    def _street(self) -> Sketch:
        draw = self._draw
        if self._sketch.stop.street != PREFLOP and draw.random() < 0.4:
            return self._moved_to(draw.randint(FLOP, RIVER))
        stop = TurnKey(draw.randint(PREFLOP, RIVER), self._sketch.stop.seat, draw.choice((0, 0, 1)))
        return self._sketch._replace(stop=stop)

    def _moved_to(self, street: int) -> Sketch:
        """The betting that hero faces, on another street. Any streets between are checked."""
        stop, plan = self._sketch.stop, self._sketch.plan
        earlier = {t: i for t, i in plan.items() if t.street < min(street, stop.street)}
        moved = {t._replace(street=street): i for t, i in plan.items() if t.street == stop.street}
        return self._sketch._replace(plan=earlier | moved, stop=stop._replace(street=street))

    def _seat(self) -> Sketch:
        """Hero moves to another seat, and may take the planned moves along."""
        sketch, old = self._sketch, self._sketch.stop.seat
        new = self._draw.randrange(len(self._played.state.betting.order))
        swap = {old: new, new: old} if self._draw.random() < 0.6 else {}
        plan = {t._replace(seat=swap.get(t.seat, t.seat)): i for t, i in sketch.plan.items()}
        return sketch._replace(plan=plan, stop=sketch.stop._replace(seat=new))

    # The table

    def _seated(self, freedom: str, **fields: object) -> Sketch:
        seating = self._sketch.seating
        if freedom not in seating.free:
            return self._move()
        return self._sketch._replace(seating=seating._replace(**fields))  # type: ignore[arg-type]

    def _stacks(self) -> Sketch:
        seating, draw = self._sketch.seating, self._draw
        if draw.random() < 0.3:
            depth = draw.choice((draw.choice(_DEPTHS), self._near(seating.depth)))
            return self._seated("depth", depth=depth, stacks=draw.choice(((), seating.stacks)))
        anybody = draw.randrange(len(self._played.state.betting.order))
        seat, stacks = draw.choice((anybody, anybody, self._sketch.stop.seat)), dict(seating.stacks)
        stacks[seat] = draw.choice(
            (draw.choice(_DEPTHS), self._near(stacks.get(seat, seating.depth)))
        )
        return self._seated("depth", stacks=tuple(sorted(stacks.items())))

    def _sit_out(self) -> Sketch:
        seat = self._draw.randrange(len(self._played.state.betting.order))
        return self._seated("players", away=self._sketch.seating.away ^ {seat})

    def _players(self) -> Sketch:
        """Hero keeps the number of seats behind, or else the number in front."""
        draw, stop, old = self._draw, self._sketch.stop, len(self._played.state.betting.order)
        players = draw.choice((draw.randint(2, MAX_CHAIRS), old + draw.choice((-1, 1))))
        players = min(MAX_CHAIRS, max(2, players))
        sketch = self._seated("players", players=players, chairs=draw.choice((2, 6, 6, 9)))
        if sketch.seating.players != players or draw.random() < 0.5:
            return sketch
        return sketch._replace(stop=stop._replace(seat=max(0, stop.seat + players - old)))

    def _stakes(self) -> Sketch:
        draw = self._draw
        if draw.random() < 0.3:
            return self._seated("stakes", ante=draw.choice((0, 0.1, 0.125, 0.25)))
        blind = round(
            min(abs(draw.choice(self._sides or (2,))) * draw.choice((1, 1, 2, 0.5)), 10**6), 2
        )
        wanted = f"{max(0.01, blind / 2):.2f}/{max(0.02, blind):.2f}"
        return self._seated("stakes", blinds=draw.choice((*_BLINDS, wanted, wanted)))

    def _game(self) -> Sketch:
        return self._seated("game", game=self._draw.choice(GAMES))

    def _contest(self) -> Sketch:
        return self._seated("contest", contest=self._draw.choice(CONTESTS))

    def _flag(self) -> Sketch:
        read = [number for name, number in _FLAGS.items() if name in self._names]
        flag = self._draw.choice(read or range(FLAG_COUNT))
        return self._seated("flags", flags=self._sketch.seating.flags ^ {flag})

    # What no spot can say

    def _pin(self) -> Sketch:
        frame, draw, program = self._frame, self._draw, self._program
        read = [key for key, meaning in self._names.items() if key in frame or not meaning.kept]
        # An OpenPPL symbol does not declare the built-in ones that it reads.
        keys = self._pinnable(read) or self._pinnable(list(frame))
        if not keys:
            return self._move()
        key = draw.choice(keys)
        symbol, old = program.meaning(key).symbol, frame[key]
        unit = symbol.unit if symbol else Unit.COUNT
        low, high = (symbol and symbol.bounds) or (-(10**9), 10**9)
        step = 1 if unit in _WHOLE_UNITS else 0.01
        options = [old * draw.uniform(0.5, 2), draw.random() * 10 ** draw.randint(0, 2)]
        if unit in (Unit.TRUTH, Unit.SHARE):
            options[1], high = draw.random(), 1
        options += [side + step * draw.choice((-1, 0, 1)) for side in self._sides]
        value = min(high, max(low, 0 if symbol else low, draw.choice(options)))
        value = not old if unit is Unit.TRUTH else round(value, 0 if step == 1 and symbol else 2)
        return self._sketch._replace(pins={**self._sketch.pins, key: float(value)})

    def _pinnable(self, keys: list[str]) -> list[str]:
        program, frame = self._program, self._frame
        held = program.pins(frame.start.setup.given)
        return [k for k in keys if k not in held and is_outside_a_spot(k, program.meaning(k))]


def _placed(cards: tuple[Card, ...], place: int, new: Card) -> tuple[Card, ...]:
    """If the card is already elsewhere, the two change places."""
    old = cards[place]
    return tuple(new if card == old else old if card == new else card for card in cards)


def _is_about_tournaments(meaning: ResolvedName) -> bool:
    return bool(meaning.symbol and meaning.symbol.module.endswith((".tournament", ".icm")))


# A change that stands twice is made twice as often.
_BETTING_CHANGES: tuple[Change, ...] = (
    *(Editor._move, Editor._move, Editor._move, Editor._resize, Editor._resize, Editor._entrant),
    *(Editor._reopen, Editor._street, Editor._seat, Editor._seat, Editor._players),
    *(Editor._stacks, Editor._stacks, Editor._stacks),
)
_ANY_CHANGE: tuple[Change, ...] = (
    *_BETTING_CHANGES,
    *(Editor._hole, Editor._hole_card, Editor._board_card) * 3,
    *(Editor._board, Editor._made_hand, Editor._suits, Editor._stakes),
)
