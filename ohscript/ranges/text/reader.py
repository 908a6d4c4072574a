"""Reads range text for one game: chooses its dialect, and builds its tree."""

import re
from collections.abc import Mapping
from functools import partial

from ohscript.errors import RangeError
from ohscript.files import MEGABYTE
from ohscript.ranges import classic
from ohscript.ranges.games import RangeGame
from ohscript.ranges.keywords import is_keyword
from ohscript.ranges.reading import Definition, Note, RangeReading, reworded
from ohscript.ranges.text import dialects
from ohscript.ranges.text.common import CommonHoldemBuilder, CommonOmahaBuilder
from ohscript.ranges.text.generic import GenericBuilder, branches
from ohscript.ranges.text.names import RangeNames, kind_of_text
from ohscript.ranges.text.patterns import slots_of
from ohscript.ranges.text.percents import BARE_ORDERINGS
from ohscript.ranges.text.solver import SolverHoldemBuilder, SolverOmahaBuilder
from ohscript.ranges.text.solver_marks import (
    LABEL,
    WILDCARD,
    SolverSource,
    doubtful_weight,
    solver_mark,
)
from ohscript.ranges.text.syntax import DIALECT_TAG, Place, RangeSource, place_of
from ohscript.ranges.tree import Patterns, is_weighted

MAX_TEXT = MEGABYTE
DIALECTS = ("auto", "generic", "common", "solver", "list")


def _classic_reading(words: list[str], game: RangeGame, *, is_list: bool) -> RangeReading:
    codes = classic.codes_of(words, bare_is_offsuit=is_list and game.family == "holdem")
    patterns = tuple(slots_of(classic.generic_text(code)) for code in sorted(codes))
    return RangeReading("classic", Patterns(patterns), size=game.hole, expansion=4 * len(words))


class Reader:
    def __init__(self, game: RangeGame, definitions: Mapping[str, Definition]) -> None:
        self.game = game
        self.names = RangeNames(game, definitions, partial(self.read, is_saved=True))

    def read(self, definition: Definition, *, is_saved: bool = False) -> RangeReading:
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
        if dialect in ("auto", "list"):
            return self._unnamed(text, ranking, constraint, is_list=dialect == "list")
        if dialect != "generic" and not self.game.has_flop:
            message = f"the {dialect} dialect is for hold'em and Omaha, not for {self.game.title}"
            raise RangeSource(text).error(
                "unsupported", message, tag.span(1) if tag else (0, len(text))
            )
        start = tag.end() if tag else 0
        if dialect == "solver":
            if labelled := self._labelled(text, start, ranking, is_named=True):
                return labelled
            solver = self._solver(text, start, ranking, is_named=True)
            return self._build(solver, constraint, is_named=True)
        builder = self._builder(dialect, RangeSource(text, start), ranking)
        return self._build(builder, constraint, is_named=True)

    def _unnamed(self, text: str, ranking: str, constraint: bool, *, is_list: bool) -> RangeReading:
        """Reads text in the dialect that it looks written in."""
        if not self.game.has_flop:
            return self._build(self._builder("generic", RangeSource(text), ranking), constraint)
        words = classic.classic_words(text)
        if words is not None and (is_list or (words and self.game.hole == 2)):
            return _classic_reading(words, self.game, is_list=is_list)
        if words and len(words) > 1:
            raise self._ambiguous_classic(text, words)
        if labelled := self._labelled(text, 0, ranking):
            return labelled
        if not constraint and (mark := solver_mark(text, self.game)):
            return self._because_of(mark, self._solver(text, 0, ranking), constraint)
        source = RangeSource(text)
        if weight := doubtful_weight(text, self.game):
            number = weight["colon"]
            message = (
                f"`{weight[0]}` can mean a weight (write `@{number}`) or only the hands that are "
                f"also `{number}{weight['percent']}` (write `:({number}{weight['percent']})`)"
            )
            raise source.error("ambiguous", message, weight.span(), f"@{number}")
        wildcards = (word for word, _ in source.words() if WILDCARD.fullmatch(word))
        if self.game.family == "holdem" and (wildcard := next(wildcards, None)):
            return self._with_wildcard(source, place_of(wildcard), ranking, constraint)
        return self._either(source, ranking, constraint)

    def _solver(
        self, text: str, start: int, ranking: str, *, is_named: bool = False
    ) -> GenericBuilder:
        kind = SolverHoldemBuilder if self.game.family == "holdem" else SolverOmahaBuilder
        return kind(self.names, SolverSource(text, start, self.game, is_named=is_named), ranking)

    def _labelled(
        self, text: str, start: int, ranking: str, *, is_named: bool = False
    ) -> RangeReading | None:
        """`16.1%, 22+ A2s+ ...`, where the percent tells the size of the rest and adds no hands."""
        label = LABEL.match(text, start)
        if not label or self.game.family != "holdem":
            return None
        rest, decimals = text[label.end() :], len(label[2] or "")
        # Solvers put a comma after the label, and only spaces between the hands.
        looks_exported = (
            "," in label[0] and "," not in rest.rstrip(", \r\n") and len(rest.split()) > 1
        )
        if not decimals and not looks_exported:
            return None
        try:
            solver = self._solver(text, label.end(), ranking, is_named=is_named)
            reading = self._build(solver, constraint=False)
        except RangeError:
            return None
        assert isinstance(solver, SolverHoldemBuilder)
        size, place = solver.percent_of_all_hands(), (label.start(1), text.index("%") + 1)
        if size is not None and abs(size - float(label[1])) < 10**-decimals:
            message = f"read in the solver dialect: `{label[1]}%` is the size of the hands after it"
            return _noted(reading, message, place)
        if size is not None and decimals and (looks_exported or solver_mark(rest, self.game)):
            message = (
                f"`{label[1]}%` can mean a label, though the hands after it are {size:.1f}% "
                f"(remove it), or the best {label[1]}% of hands as well (write `({label[1]}%)`)"
            )
            raise solver.error("ambiguous", message, place)
        return None

    def _with_wildcard(
        self, source: RangeSource, wildcard: Place, ranking: str, constraint: bool
    ) -> RangeReading:
        """`Ax` is a solver's word, unless the text is generic, where `x` is a suit."""
        solver = self._solver(source.text, 0, ranking)
        try:
            as_generic = self._either(source, ranking, constraint)
        except RangeError as error:
            if error.kind == "ambiguous":
                raise
            return self._because_of(wildcard, solver, constraint)
        try:
            self._build(solver, constraint)
        except RangeError:
            return as_generic
        if contest := dialects.contest(source, self.game, solver.spaces):
            raise contest.error(source, "solver")
        return as_generic

    def _because_of(self, mark: Place, builder: GenericBuilder, constraint: bool) -> RangeReading:
        reason = f"read in the {builder.dialect} dialect because of `{builder.source.quote(mark)}`"
        try:
            return _noted(self._build(builder, constraint), reason, mark)
        except RangeError as error:
            raise reworded(error, f"{error.message} ({reason})") from None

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

    def _builder(self, dialect: str, source: RangeSource, ranking: str) -> GenericBuilder:
        if dialect == "generic":
            return GenericBuilder(self.names, source, ranking)
        kind = CommonHoldemBuilder if self.game.family == "holdem" else CommonOmahaBuilder
        return kind(self.names, source, ranking)

    def _build(
        self, builder: GenericBuilder, constraint: bool, *, is_named: bool = False
    ) -> RangeReading:
        tree = builder.parse(constraint=constraint)
        if constraint and len(terms := branches(branches(tree)[0])) > 1:
            message = "a constraint is one term; put its alternatives in parentheses"
            raise builder.error("syntax", message, terms[1])
        reading = builder.build(tree)
        if constraint and is_weighted(reading.node):
            raise builder.error("bad-weight", "a constraint takes no weight", tree)
        if builder.typo and not is_named:
            raise builder.typo
        return reading

    def _either(self, source: RangeSource, ranking: str, constraint: bool) -> RangeReading:
        common = self._builder("common", source, ranking)
        if mark := dialects.common_mark(source, self.game):
            return self._because_of(mark, common, constraint)
        if trap := dialects.trap(source, self.game):
            raise trap
        as_generic: RangeReading | RangeError
        generic = self._builder("generic", source, ranking)
        try:
            as_generic = self._build(generic, constraint)
        except RangeError as error:
            if error is generic.typo:
                raise
            as_generic = error
        # Without a contested form the second reading could only agree with the first.
        might_differ = self.game.family == "holdem" and re.search(r"\S[^\S\n]+\S", source.text)
        if isinstance(as_generic, RangeReading) and not (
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


def _noted(reading: RangeReading, message: str, place: Place) -> RangeReading:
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
