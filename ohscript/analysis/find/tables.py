"""The tables that a search plays at: the formula's own game, or the user's tables."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ohscript.cards import DECK
from ohscript.errors import RangeError, StateError
from ohscript.game.betting import Betting
from ohscript.game.positions import positions
from ohscript.game.spot_table import SpotTable, read_table, table_settings
from ohscript.game.table import NO_CHAIR
from ohscript.language import Section, tree
from ohscript.language.words import FIXED_ACTIONS
from ohscript.ranges.lists import HandList
from ohscript.runtime import standard
from ohscript.runtime.program import Program

SIT_AND_GO = "prizes 50/30/20"
GAMES = ("NL", "PL", "FL", "PLO", "PLO8", "NLO", "FLO8")
CONTESTS = ("", SIT_AND_GO, "mtt", "don")

_CASH_DEPTHS = (100, 100, 100, 100, 100, 200, 50, 25)
_TOURNAMENT_DEPTHS = (15, 10, 10, 12, 8, 5, 20, 30, 75)
_PLAYERS = (6, 6, 6, 6, 9, 9, 2, 3, 4)
_TOURNAMENT_SIGNS = frozenset(("IsBubble", "PreBubble", "InTheMoney", "PlayersLeftInTournament"))
_SIZED_RAISES = {word for word in FIXED_ACTIONS.values() if word.startswith("Raise")} - {"Raise"}
_LEAST_LIMIT_RAISES = 5  # fewer rules say too little about the game
_SIZING = frozenset(("f$allin", "f$betsize", *standard.POT_SHARES))
# Each field of `TableChoice`, and the settings of spot text that leave it no freedom.
_FIXED_BY = {
    "game": {"game", "hilo"},
    "contest": {"tournament", "mtt", "don", "cash", "prizes"},
    "players": {"chairs", "players", "seats", "button", "away", "undealt", "stack"},
    "depth": {"stacks", "stack"},
    "flags": {"flags"},
}


class TableChoice(NamedTuple):
    """A table as words of spot text. A field that `given` settles is empty, and not in `free`."""

    given: str
    free: frozenset[str]
    game: str = ""
    contest: str = ""
    chairs: int = 0
    players: int = 0
    depth: float = 0
    stacks: tuple[tuple[int, float], ...] = ()  # by seat, where they differ from `depth`
    away: frozenset[int] = frozenset()  # the seats that sit out
    blinds: str = ""
    ante: float = 0
    flags: frozenset[int] = frozenset()

    @property
    def text(self) -> str:
        """All but the words about single seats."""
        words = (
            self.given,
            self.game,
            self.contest,
            self.players and f"{max(self.chairs, self.players)}max {self.players}-handed",
            self.depth and f"{self.depth:.2f}bb",
            self.blinds,
            self.ante and f"ante {self.ante}",
            self.flags and "flags " + "/".join(map(str, sorted(self.flags))),
        )
        return " ".join(str(word) for word in words if word)


def seats_of(betting: Betting) -> tuple[int, ...]:
    """The chairs from the big blind backwards, so that most keep their number at any table."""
    order = betting.order
    return order if len(order) == 2 else (order[1], order[0], *order[:1:-1])


@lru_cache(maxsize=4096)
def table_at(seating: TableChoice) -> SpotTable:
    if not (seating.stacks or seating.away):
        return read_table(seating.text, 2)
    even = table_at(seating._replace(stacks=(), away=frozenset())).betting
    names = [positions(even)[chair] for chair in seats_of(even)]
    words = [f"{names[seat]}={size:.2f}" for seat, size in seating.stacks if seat < len(names)]
    words += [f"away {name}" for seat, name in enumerate(names) if seat in seating.away]
    return read_table(" ".join((seating.text, *words)), 2)


def own_game(program: Program) -> tuple[str, str]:
    """The game and the kind of contest that the bot's own file seems written for."""
    bot = program.files[-1].definitions if program.files else {}
    names = {*bot, *(name for section in bot.values() for name in section.reads)}
    is_tournament = names & _TOURNAMENT_SIGNS or any(n.startswith(("icm", "f$icm")) for n in names)
    game = "NL"
    lists = (program.lists[name] for name in bot if name in program.lists)
    if any(name.startswith("Omaha_") for name in names) or any(map(_needs_four_cards, lists)):
        game = "PLO"
    elif program.is_oh_script:
        game = "NL" if _SIZING & dict(program.action_functions).keys() else "FL"
    elif not names & _SIZED_RAISES and _only_raises_the_minimum(bot.values()):
        game = "FL"
    return game, SIT_AND_GO if is_tournament else ""


def _only_raises_the_minimum(sections: Iterable[Section]) -> bool:
    nodes = (node for each in sections if each.kind == "function" for node in tree.walk(each.tree))
    actions = [node for node in nodes if isinstance(node, tree.WhenAction)]
    if any(action.kind.startswith("raise") for action in actions):
        return False
    words = [action.value.name for action in actions if isinstance(action.value, tree.Name)]
    return words.count("Raise") >= _LEAST_LIMIT_RAISES


def _needs_four_cards(hands: HandList) -> bool:
    try:
        hands.holds(DECK[:2], DECK[-3:])
    except RangeError:
        return True
    return False


class TablePicker:
    def __init__(self, program: Program, given: Sequence[str], *, any_game: bool) -> None:
        """With `any_game` and no table given, a search may leave the formula's own game."""
        self._game, self._contest = own_game(program)
        self._bases = [self._base(text) for text in given]
        if not given:
            free = {*_FIXED_BY, "stakes"} - (set() if any_game else {"game", "contest"})
            self._bases = [TableChoice("", frozenset(free), self._game, self._contest)]

    def _base(self, text: str) -> TableChoice:
        if read_table(text, 2).betting.actor == NO_CHAIR:
            raise StateError(f"at `{text}` the blinds put everybody all in, so nobody has a turn")
        words, repeated = table_settings(text.lower())
        said = {*words, *(name for name, _ in repeated)}
        unsaid = {field for field, settings in _FIXED_BY.items() if not said & settings}
        return TableChoice(
            text,
            frozenset(unsaid - {"game", "contest"}),
            self._game * ("game" in unsaid),
            self._contest * ("contest" in unsaid),
        )

    def __str__(self) -> str:
        return "; ".join(base.text for base in self._bases)

    def usual(self, seating: TableChoice) -> TableChoice:
        """The plainest table that `seating` may be."""
        base = next(base for base in self._bases if base.given == seating.given)
        return _filled(base, _PLAYERS[0], _depths(base)[0])

    def in_own_game(self, seating: TableChoice) -> TableChoice:
        return (
            seating if seating.given else seating._replace(game=self._game, contest=self._contest)
        )

    def any(self, draw: Random) -> TableChoice:
        base = draw.choice(self._bases)
        return _filled(base, draw.choice(_PLAYERS), draw.choice(_depths(base)))


def _depths(base: TableChoice) -> tuple[int, ...]:
    return _TOURNAMENT_DEPTHS if table_at(base).host.tournament else _CASH_DEPTHS


def _filled(base: TableChoice, players: int, depth: float) -> TableChoice:
    if "players" in base.free:
        base = base._replace(chairs=2 if players == 2 else 6, players=players)
    if "stakes" in base.free and base.contest:
        base = base._replace(blinds="50/100")
    return base._replace(depth=depth) if "depth" in base.free else base
