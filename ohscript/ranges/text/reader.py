"""Reads range text for one game: chooses its dialect, and builds its tree."""

import re
from collections.abc import Mapping
from functools import partial

from ohscript.errors import RangeError
from ohscript.files import MEGABYTE
from ohscript.ranges import classic
from ohscript.ranges.games import Game
from ohscript.ranges.keywords import is_keyword
from ohscript.ranges.reading import Definition, Note, Reading, reworded
from ohscript.ranges.text import dialects
from ohscript.ranges.text.common import CommonHoldemBuilder, CommonOmahaBuilder
from ohscript.ranges.text.generic import GenericBuilder, branches
from ohscript.ranges.text.names import Names, kind_of_text
from ohscript.ranges.text.patterns import slots_of
from ohscript.ranges.text.percents import BARE_ORDERINGS
from ohscript.ranges.text.syntax import DIALECT_TAG, Place, Source
from ohscript.ranges.tree import Patterns, is_weighted

MAX_TEXT = MEGABYTE
DIALECTS = ("auto", "generic", "common", "list")


def _classic_reading(words: list[str], game: Game, *, is_list: bool) -> Reading:
    codes = classic.codes_of(words, bare_is_offsuit=is_list and game.family == "holdem")
    patterns = tuple(slots_of(classic.generic_text(code)) for code in sorted(codes))
    return Reading("classic", Patterns(patterns), size=game.hole, expansion=4 * len(words))


class Reader:
    def __init__(self, game: Game, definitions: Mapping[str, Definition]) -> None:
        self.game = game
        self.names = Names(game, definitions, partial(self.read, is_saved=True))

    def read(self, definition: Definition, *, is_saved: bool = False) -> Reading:
        text, _, dialect, ranking = definition
        if dialect not in DIALECTS:
            choices = ", ".join(DIALECTS)
            raise RangeError("unsupported", f"`{dialect}` is not a dialect; they are {choices}")
        if ranking not in BARE_ORDERINGS:
            raise RangeError("unsupported", f"`{ranking}` is not a ranking: balanced or equity")
        if len(text) > MAX_TEXT:
            raise RangeError("too-many", "the range text is longer than the limit of 1 MB")
        constraint = (is_saved or dialect == "list") and kind_of_text(text) == "CONSTRAINT"
        tag = DIALECT_TAG.match(text)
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
            return GenericBuilder(self.names, source, ranking)
        kind = CommonHoldemBuilder if self.game.family == "holdem" else CommonOmahaBuilder
        return kind(self.names, source, ranking)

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
                raise reworded(error, f"{error.message} ({reason})") from None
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


def _noted(reading: Reading, message: str, place: Place) -> Reading:
    reading.notes.insert(0, Note("range-dialect", message, *place))
    return reading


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
