"""List sections that are written as ranges. `lists` imports this only if a formula has one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import permutations

from ohscript.cards import DECK, Card, CardMask
from ohscript.errors import Diagnostic, RangeError
from ohscript.files import MEGABYTE
from ohscript.ranges.classic import CODES, RANK_BITS
from ohscript.ranges.games import GAMES, game_named
from ohscript.ranges.lists import HandList, game_for
from ohscript.ranges.matcher import Matcher, Test
from ohscript.ranges.reading import Definition, RangeReading, reworded
from ohscript.ranges.text.reader import Reader
from ohscript.ranges.tree import Node, treats_suits_alike
from ohscript.ranges.weights import FULL_WEIGHT

# Names cannot make a formula more work than the largest file that spells its lists out.
MAX_TOTAL_EXPANSION = 32 * MEGABYTE
_ONE_GAME_OF_EACH_SIZE = ("holdem", "plo4", "plo5", "plo6")
# Listing every hand costs about as much as testing this many.
_ASKED_BEFORE_LISTING = 150
_MOST_REMEMBERED = 4096


def listed_combos(
    body: str, game: str, board: Sequence[Card], definitions: Mapping[str, Definition]
) -> list[tuple[CardMask, float]]:
    from ohscript.ranges.range import Range

    masks, weights = Range(body, game, board, dialect="list", defs=definitions).combos()
    return list(zip(masks.tolist(), weights.tolist(), strict=True))


class ListReaders:
    """Reads the lists of one formula, each once for each game."""

    def __init__(self, bodies: Mapping[str, str]) -> None:
        self.definitions = {name: Definition(body, dialect="list") for name, body in bodies.items()}
        self._readers: dict[str, Reader] = {}
        self._compiled: dict[str, dict[Node, Test]] = {}
        self._counted: set[str] = set()
        self._expansion = 0

    def read(self, name: str, game: str) -> RangeReading | RangeError:
        if game not in self._readers:
            self._readers[game] = Reader(game_named(game), self.definitions)
        try:
            reading = self._readers[game].names.saved(name)
        except RangeError as error:
            return error
        if name not in self._counted and reading.uses:
            if self._expansion + reading.expansion > MAX_TOTAL_EXPANSION:
                message = "the formula's lists together expand past the limit of 32 MB"
                return RangeError("too-many", message, self.definitions[name].text)
            self._counted.add(name)
            self._expansion += reading.expansion
        return reading

    def matcher(self, reading: RangeReading, game: str) -> Matcher:
        return Matcher(reading.node, GAMES[game], self._compiled.setdefault(game, {}))

    def needed_by(self, name: str, game: str) -> dict[str, Definition]:
        """The lists that one names, directly or through others."""
        needed: dict[str, Definition] = {}
        pending = [name]
        while pending:
            if (last := pending.pop()) not in needed:
                needed[last] = self.definitions[last]
                pending += self._readers[game].names.saved(last).uses
        return needed


class RangeList(HandList):
    def __init__(self, name: str, readers: ListReaders) -> None:
        self.name = name
        self._readers = readers
        self._body = readers.definitions[name].text
        self._matchers: dict[str, tuple[Matcher, bool]] = {}
        self._answers: dict[tuple[Card, ...], float] = {}
        self._by_starting_hand: dict[int, float] = {}  # by `CODES`, unless it names suits
        self._first_game = next(
            (game for game in _ONE_GAME_OF_EACH_SIZE if self.error_in(game) is None), None
        )
        if self._first_game:
            reading = self._reading(self._first_game)
            self.uses = frozenset(reading.uses)
            self.is_weighted = bool(reading.weights - {0, FULL_WEIGHT})

    @cached_property
    def names_no_suit(self) -> bool:
        if self._first_game != "holdem":
            return False
        reading = self._reading("holdem")
        return not reading.needs_board and treats_suits_alike(reading.node)

    def error_in(self, game: str) -> RangeError | None:
        found = self._readers.read(self.name, game)
        return found if isinstance(found, RangeError) else None

    def _reading(self, game: str) -> RangeReading:
        found = self._readers.read(self.name, game)
        if isinstance(found, RangeError):
            raise self._failure(f"is not valid in {game_named(game).title}", found)
        return found

    def _failure(self, what: str, error: RangeError) -> RangeError:
        return reworded(error, f"`{self.name}` {what}: {error.message}")

    def holds(self, hole: Sequence[Card], board: Sequence[Card] = (), hi_lo: bool = False) -> bool:
        return self.share(hole, board, hi_lo) > 0

    def share(self, hole: Sequence[Card], board: Sequence[Card] = (), hi_lo: bool = False) -> float:
        if len(hole) != 2 or not self.names_no_suit:
            return self._share_of_combo(hole, board, hi_lo)
        first, second = hole
        code = RANK_BITS[first] | RANK_BITS[second] | (first ^ second < 16)
        share = self._by_starting_hand.get(code)
        if share is None:
            weight = self._matcher("holdem")[0].weight_of(hole)
            share = self._by_starting_hand[code] = weight / FULL_WEIGHT
        return share

    def _matcher(self, game: str) -> tuple[Matcher, bool]:
        """With whether it needs a board."""
        if game not in self._matchers:
            reading = self._reading(game)
            self._matchers[game] = self._readers.matcher(reading, game), bool(reading.needs_board)
        return self._matchers[game]

    def _share_of_combo(self, hole: Sequence[Card], board: Sequence[Card], hi_lo: bool) -> float:
        key = (*hole, hi_lo)
        if key in self._answers:
            return self._answers[key]
        game = game_for(len(hole), hi_lo=hi_lo)
        if game is None:
            return 0.0
        matcher, needs_board = self._matcher(game)
        if needs_board:
            self._check_board(game, board)
            return matcher.weight_of(hole, tuple(board)) / FULL_WEIGHT
        if game == "holdem" and len(self._answers) == _ASKED_BEFORE_LISTING:
            self._list_holdem_answers(hi_lo)
        elif len(self._answers) >= _MOST_REMEMBERED:
            self._answers.clear()
        answer = self._answers[key] = matcher.weight_of(hole) / FULL_WEIGHT
        return answer

    def _list_holdem_answers(self, hi_lo: bool) -> None:
        weights = dict(self.combos())
        for first, second in permutations(DECK, 2):
            weight = weights.get(1 << first | 1 << second, 0)
            self._answers[first, second, hi_lo] = weight / FULL_WEIGHT

    def _check_board(self, game: str, board: Sequence[Card]) -> None:
        if len(board) < 3 and (error := self._reading(game).needs_board):
            raise self._failure("cannot be used before the flop", error)

    def combos(
        self, game: str = "holdem", board: Sequence[Card] = ()
    ) -> list[tuple[CardMask, float]]:
        self._reading(game)
        self._check_board(game, board)
        return listed_combos(self._body, game, board, self._readers.needed_by(self.name, game))

    def findings(self) -> Iterator[Diagnostic]:
        if self._first_game is None:
            yield self._finding(self._likeliest_error())
            return
        reading = self._reading(self._first_game)
        for code, message, start, end, severity, help in reading.notes:
            yield Diagnostic.at(code, message, start, end, help, severity)._replace(file=self.name)
        if error := reading.needs_board:
            message = f"`{self.name}` can be used only once there is a flop"
            yield self._finding(error)._replace(severity="note", message=message, help="", fix=None)
        error = self.error_in("holdem")
        if error and self._looks_like_holdem(error):
            message = f"`{self.name}` is valid in Omaha only; in hold'em, {error.message}"
            found = self._finding(error)
            yield found._replace(severity="warning", code="omaha-only", message=message)

    def _finding(self, error: RangeError) -> Diagnostic:
        return error.diagnostic._replace(file=self.name)

    def _looks_like_holdem(self, error: RangeError) -> bool:
        """Whether the list, which hold'em refuses with `error`, was probably meant for it."""
        words = self._body.lower().split()
        if 2 * sum(word in CODES for word in words) >= len(words) > 1:
            return True
        return error.kind not in ("too-long", "unsupported", "syntax")

    def _likeliest_error(self) -> RangeError:
        holdem, omaha = self.error_in("holdem"), self.error_in("plo4")
        assert holdem and omaha
        if self._looks_like_holdem(holdem) or holdem.kind == "syntax":
            return holdem
        # Omaha's, if it got past what stopped hold'em.
        return omaha if omaha.position > holdem.position else holdem
