"""The `$` names of a range: built-in macros, definitions and a formula's lists."""

import re
from collections.abc import Callable, Iterator, Mapping

from lark import Token

from ohscript.errors import RangeError, nearest
from ohscript.files import MEGABYTE
from ohscript.ranges.games import RangeGame, game_named
from ohscript.ranges.reading import Definition, RangeReading, reworded
from ohscript.ranges.text.macros import MACROS
from ohscript.ranges.text.patterns import RANK, SUIT
from ohscript.ranges.text.syntax import DIALECT_TAG, MAX_NESTING, RangeSource
from ohscript.ranges.tree import Named, Patterns, Pieces, Slot

MAX_EXPANSION = 10 * MEGABYTE

_NAME = re.compile(r"\$([a-zA-Z0-9_]+)")
_CARDS = re.compile(f"({RANK}{SUIT}?){{1,5}}")
_ONE_BRACKET = re.compile(r"\[[^\[\]]*\]")


def kind_of_text(text: str) -> str:
    """The terminal of the grammar that a name for this text stands as."""
    tag = DIALECT_TAG.match(text)
    body = text[tag.end() if tag else 0 :].strip()
    if body.startswith((":", "!")):
        return "CONSTRAINT"
    return "CARD_MACRO" if _ONE_BRACKET.fullmatch(body) else "GROUP"


class RangeNames:
    """Definitions are read when first used, and once."""

    def __init__(
        self,
        game: RangeGame,
        definitions: Mapping[str, Definition],
        read: Callable[[Definition], RangeReading],
    ) -> None:
        self.game = game
        self._definitions = definitions
        self._read = read
        self._spellings: dict[str, list[str]] = {}
        for name in definitions:
            if name.lower() in MACROS:
                raise RangeError("unsupported", f"`${name}` is built in and cannot be redefined")
            self._spellings.setdefault(name.lower(), []).append(name)
        self._kinds: dict[str, str] = {}
        self._known: dict[str, RangeReading | RangeError] = {}
        # The definitions that are being read, each with the names in it that are yet to be seen.
        self._open: dict[str, Iterator[str]] = {}

    def name_of(self, token: Token, source: RangeSource) -> str:
        """The definition that `token` names. Case counts only between names that need it."""
        names = self._spellings.get(token[1:].lower(), [])
        if token[1:] in names:
            return token[1:]
        if len(names) == 1:
            return names[0]
        shown = source.quote(token)
        if names:
            message = f"`{shown}` can mean `${names[0]}` or `${names[1]}`"
            raise source.error("ambiguous", message, token, f"${names[0]}")
        raise source.error("unknown-name", f"`{shown}` is not defined", token, self._meant(shown))

    def kind_of(self, token: Token, source: RangeSource) -> str:
        if macro := MACROS.get(token[1:].lower()):
            return macro.kind
        name = self.name_of(token, source)
        if name not in self._kinds:
            self._kinds[name] = kind_of_text(self._definitions[name].text)
        return self._kinds[name]

    def _meant(self, written: str) -> str:
        if close := nearest(written, [f"${name}" for name in self._definitions]):
            return close
        macro = MACROS.get(written[1].lower())
        if macro and macro.kind == "CARD_MACRO" and _CARDS.fullmatch(written[2:].lower()):
            return f"{written[:2]} {written[2:]}"
        usable = (name for name, macro in MACROS.items() if macro.family in ("", self.game.family))
        return nearest(written, [f"${name}" for name in usable]) or ""

    def saved(self, name: str) -> RangeReading:
        """A definition, by its own spelling. Errors point into its own text."""
        # Those that it names are read first, so that a long chain of names needs no deep stack.
        if name not in self._known:
            self._open[name] = self._names_in(name)
        while self._open:
            last = next(reversed(self._open))
            unread = (n for n in self._open[last] if n not in self._known and n not in self._open)
            if needed := next(unread, None):
                self._open[needed] = self._names_in(needed)
                continue
            try:
                reading = self._known[last] = self._read(self._definitions[last])
                reading.node = Named(reading.node)
            except RangeError as error:
                self._known[last] = error
            del self._open[last]
        return self._result(name)

    def _names_in(self, name: str) -> Iterator[str]:
        for written in _NAME.findall(self._definitions[name].text):
            names = self._spellings.get(written.lower(), [])
            yield from [written] if written in names else names

    def _result(self, name: str) -> RangeReading:
        known = self._known[name]
        if isinstance(known, RangeError):
            raise reworded(known, known.message)
        return known

    def range_named(self, token: Token, source: RangeSource) -> RangeReading:
        """The definition that `token` names. Errors point at `token`."""
        name = self.name_of(token, source)
        if name in self._open:
            last = next(reversed(self._open))
            path = "" if last == name else f", by way of `${last}`"
            raise source.error("recursive-name", f"`${name}` uses itself{path}", token)
        saved_for = self._definitions[name].game
        if saved_for and _hand_size(game := game_named(saved_for)) != _hand_size(self.game):
            message = f"`{token}` was saved for {game.title}, and this is {self.game.title}"
            raise source.error("game-mismatch", message, token)
        try:
            reading = self._result(name) if self._open else self.saved(name)
        except RangeError as error:
            message = error.message
            if error.kind not in ("recursive-name", "too-many") and not error.names_definition:
                hint = f"; write `{error.suggestion}`" if error.suggestion else ""
                message = f"in `{token}`: {message}{hint}"
            outer = source.error(error.kind, message, token)
            outer.names_definition = True
            raise outer from None
        if isinstance(reading.node, Named) and isinstance(reading.node.inner, Pieces):
            raise source.error(
                "syntax", f"`{token}` has a `|`, which cannot be inside a range", token
            )
        return reading

    def slot_of(self, reading: RangeReading) -> Slot:
        """The one slot of a definition that is one bracket."""
        assert isinstance(reading.node, Named) and isinstance(reading.node.inner, Patterns)
        return reading.node.inner.patterns[0][0]

    def check_limits(self, reading: RangeReading, token: Token, source: RangeSource) -> None:
        if reading.nesting > MAX_NESTING:
            raise source.too_deep(token)
        if reading.expansion > MAX_EXPANSION:
            raise source.error("too-many", "the names expand past the limit of 10 MB", token)


def _hand_size(game: RangeGame) -> tuple[int, int]:
    return game.hole, game.most_cards
