"""Reads range text for one game: chooses its dialect and resolves its names."""

import re
from collections.abc import Iterator, Mapping

from lark import Token

from ohscript.errors import RangeError, nearest
from ohscript.files import MEGABYTE
from ohscript.ranges import classic, dialects
from ohscript.ranges.common import CommonHoldemBuilder, CommonOmahaBuilder
from ohscript.ranges.games import Game, game_named
from ohscript.ranges.generic import GenericBuilder, branches
from ohscript.ranges.keywords import is_keyword
from ohscript.ranges.macros import MACROS
from ohscript.ranges.patterns import RANK, SUIT, slots_of
from ohscript.ranges.percents import BARE_ORDERINGS
from ohscript.ranges.reading import Definition, Note, Reading
from ohscript.ranges.syntax import MAX_NESTING, Place, Source
from ohscript.ranges.tree import Named, Patterns, Pieces, Slot, is_weighted

MAX_TEXT = MEGABYTE
MAX_EXPANSION = 10 * MEGABYTE
DIALECTS = ("auto", "generic", "common", "list")

_TAG = re.compile(r"[\s\ufeff]*(generic|common)\s*=", re.IGNORECASE)
_NAME = re.compile(r"\$([a-zA-Z0-9_]+)")
_CARDS = re.compile(f"({RANK}{SUIT}?){{1,5}}")
_ONE_BRACKET = re.compile(r"\[[^\[\]]*\]")


def _kind_of_text(text: str) -> str:
    tag = _TAG.match(text)
    body = text[tag.end() if tag else 0 :].strip()
    if body.startswith((":", "!")):
        return "CONSTRAINT"
    return "CARD_MACRO" if _ONE_BRACKET.fullmatch(body) else "GROUP"


def _classic_reading(words: list[str], game: Game, *, is_list: bool) -> Reading:
    codes = classic.codes_of(words, bare_is_offsuit=is_list and game.family == "holdem")
    patterns = tuple(slots_of(classic.generic_text(code)) for code in sorted(codes))
    return Reading("classic", Patterns(patterns), size=game.hole, expansion=4 * len(words))


class Reader:
    """Definitions are read when first used, and once."""

    def __init__(self, game: Game, definitions: Mapping[str, Definition]) -> None:
        self.game = game
        self._definitions = definitions
        self._spellings: dict[str, list[str]] = {}
        for name in definitions:
            if name.lower() in MACROS:
                raise RangeError("unsupported", f"`${name}` is built in and cannot be redefined")
            self._spellings.setdefault(name.lower(), []).append(name)
        self._kinds: dict[str, str] = {}
        self._known: dict[str, Reading | RangeError] = {}
        # The definitions that are being read, each with the names in it that are yet to be seen.
        self._open: dict[str, Iterator[str]] = {}

    def read(self, definition: Definition, *, is_saved: bool = False) -> Reading:
        text, _, dialect, ranking = definition
        if dialect not in DIALECTS:
            choices = ", ".join(DIALECTS)
            raise RangeError("unsupported", f"`{dialect}` is not a dialect; they are {choices}")
        if ranking not in BARE_ORDERINGS:
            raise RangeError("unsupported", f"`{ranking}` is not a ranking: balanced or equity")
        if len(text) > MAX_TEXT:
            raise RangeError("too-many", "the range text is longer than the limit of 1 MB")
        constraint = (is_saved or dialect == "list") and _kind_of_text(text) == "CONSTRAINT"
        tag = _TAG.match(text)
        if tag:
            dialect = tag[1].lower()
        elif not self.game.has_flop and dialect != "common":
            dialect = "generic"
        if dialect in ("auto", "list"):
            words = classic.classic_words(text)
            if words is not None and (dialect == "list" or (words and self.game.hole == 2)):
                return _classic_reading(words, self.game, is_list=dialect == "list")
            if words and len(words) > 1:
                raise self._ambiguous_classic(text, words)
        source = Source(text, tag.end() if tag else 0)
        if dialect in ("auto", "list"):
            return self._either(source, ranking, constraint)
        if dialect == "common" and not self.game.has_flop:
            message = f"the common dialect is for hold'em and Omaha, not for {self.game.title}"
            raise source.error("unsupported", message, tag.span(1) if tag else (0, len(text)))
        return self._build(self._builder(dialect, source, ranking), constraint)

    def _ambiguous_classic(self, text: str, words: list[str]) -> RangeError:
        hands = [
            classic.generic_text(classic.CODES[word]) if len(word) == 3 else word.upper()
            for word in words[:12]
        ]
        more = ",..." if len(words) > len(hands) else ""
        either = ",".join(hands) + more
        message = (
            f"in Omaha this can mean any one of these hands (write `{either}`) "
            "or all of them in one hand (start the range with `generic=`)"
        )
        return RangeError("ambiguous", message, text, 0, len(text), "" if more else either)

    def _builder(self, dialect: str, source: Source, ranking: str) -> GenericBuilder:
        if dialect == "generic":
            return GenericBuilder(self, source, ranking)
        kind = CommonHoldemBuilder if self.game.family == "holdem" else CommonOmahaBuilder
        return kind(self, source, ranking)

    def _build(self, builder: GenericBuilder, constraint: bool) -> Reading:
        tree = builder.parse(constraint=constraint)
        if constraint and len(terms := branches(branches(tree)[0])) > 1:
            message = "a constraint is one term; put its alternatives in parentheses"
            raise builder.error("syntax", message, terms[1])
        reading = builder.build(tree)
        if constraint and is_weighted(reading.node):
            raise builder.error("bad-weight", "a constraint takes no weight", tree)
        return reading

    def _either(self, source: Source, ranking: str, constraint: bool) -> Reading:
        common = self._builder("common", source, ranking)
        if mark := dialects.common_mark(source, self.game):
            reason = f"read in the common dialect because of `{source.quote(mark)}`"
            try:
                return _noted(self._build(common, constraint), reason, mark)
            except RangeError as error:
                raise _reworded(error, f"{error.message} ({reason})") from None
        if trap := dialects.trap(source, self.game):
            raise trap
        as_generic: Reading | RangeError
        try:
            as_generic = self._build(self._builder("generic", source, ranking), constraint)
        except RangeError as error:
            as_generic = error
        # Without a contested form the second reading could only agree with the first.
        might_differ = self.game.family == "holdem" and re.search(r"\S[^\S\n]+\S", source.text)
        if isinstance(as_generic, Reading) and not (
            might_differ or dialects.contest(source, self.game, [])
        ):
            return as_generic
        try:
            as_common = self._build(common, constraint)
        except RangeError as error:
            if isinstance(as_generic, RangeError):
                raise _with_second_opinion(as_generic, error, bool(common.spaces)) from None
            if not (contest := dialects.contest(source, self.game, common.spaces)):
                return as_generic
            word = (error.position, error.position + error.length)
            reason = (
                f"read in the generic dialect because of `{source.quote(word)}`, "
                f"so {contest.name} means {contest.generic}"
            )
            return _noted(as_generic, reason, contest.place)
        if isinstance(as_generic, RangeError):
            return as_common
        if contest := dialects.contest(source, self.game, common.spaces):
            raise contest.error(source)
        return as_generic

    def name_of(self, token: Token, source: Source) -> str:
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

    def kind_of(self, token: Token, source: Source) -> str:
        if macro := MACROS.get(token[1:].lower()):
            return macro.kind
        name = self.name_of(token, source)
        if name not in self._kinds:
            self._kinds[name] = _kind_of_text(self._definitions[name].text)
        return self._kinds[name]

    def _meant(self, written: str) -> str:
        if close := nearest(written, [f"${name}" for name in self._definitions]):
            return close
        macro = MACROS.get(written[1].lower())
        if macro and macro.kind == "CARD_MACRO" and _CARDS.fullmatch(written[2:].lower()):
            return f"{written[:2]} {written[2:]}"
        usable = (name for name, macro in MACROS.items() if macro.family in ("", self.game.family))
        return nearest(written, [f"${name}" for name in usable]) or ""

    def saved(self, name: str) -> Reading:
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
                reading = self._known[last] = self.read(self._definitions[last], is_saved=True)
                reading.node = Named(reading.node)
            except RangeError as error:
                self._known[last] = error
            del self._open[last]
        return self._result(name)

    def _names_in(self, name: str) -> Iterator[str]:
        for written in _NAME.findall(self._definitions[name].text):
            names = self._spellings.get(written.lower(), [])
            yield from [written] if written in names else names

    def _result(self, name: str) -> Reading:
        known = self._known[name]
        if isinstance(known, RangeError):
            raise _reworded(known, known.message)
        return known

    def range_named(self, token: Token, source: Source) -> Reading:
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
            if error.kind not in ("recursive-name", "too-many") and not message.startswith("in `$"):
                hint = f"; write `{error.suggestion}`" if error.suggestion else ""
                message = f"in `{token}`: {message}{hint}"
            raise source.error(error.kind, message, token) from None
        if isinstance(reading.node, Named) and isinstance(reading.node.inner, Pieces):
            raise source.error(
                "syntax", f"`{token}` has a `|`, which cannot be inside a range", token
            )
        return reading

    def slot_of(self, reading: Reading) -> Slot:
        """The one slot of a definition that is one bracket."""
        assert isinstance(reading.node, Named) and isinstance(reading.node.inner, Patterns)
        return reading.node.inner.patterns[0][0]

    def check_limits(self, reading: Reading, token: Token, source: Source) -> None:
        if reading.nesting > MAX_NESTING:
            raise source.too_deep(token)
        if reading.expansion > MAX_EXPANSION:
            raise source.error("too-many", "the names expand past the limit of 10 MB", token)


def _hand_size(game: Game) -> tuple[int, int]:
    return game.hole, game.most_cards


def _noted(reading: Reading, message: str, place: Place) -> Reading:
    reading.notes.insert(0, Note("range-dialect", message, *place))
    return reading


def _reworded(error: RangeError, message: str) -> RangeError:
    return RangeError(
        error.kind, message, error.text, error.position, error.length, error.suggestion
    )


def _with_second_opinion(generic: RangeError, common: RangeError, has_spaces: bool) -> RangeError:
    """Generic's error. Where common made more of the text, it points at what stopped common."""
    word = common.text[common.position : common.position + common.length]
    lead = common.position - generic.position
    if (
        lead < 0
        or not (lead or has_spaces or is_keyword(word))
        or common.message == generic.message
    ):
        return generic
    message = f"{common.message} (and in the generic dialect, {generic.message})"
    return RangeError(
        generic.kind, message, common.text, common.position, common.length, common.suggestion
    )
