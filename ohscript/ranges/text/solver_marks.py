"""What only solvers write: `QQ:0.5`, `[40]A5s[/40]`, `@40.5`, `random` and a leading `16.1%,`.

The solver dialect is the common one plus these marks. They are found in the text before it is
lexed, and become tokens of the shared grammar: `[40]A5s[/40]` is parsed as `(A5s)@40`.
"""

import re
from collections.abc import Iterator

from lark import Token

from ohscript.ranges.games import RangeGame
from ohscript.ranges.text.patterns import RANK
from ohscript.ranges.text.syntax import Place, RangeSource, lexed, place_of
from ohscript.ranges.weights import FULL_WEIGHT, decimal_text, tidy_weight

_NUMBER = r"(?:[0-9]{1,20}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:e[-+]?[0-9]{1,2})?"
_TERM_ENDS = r"(?=[\s,;)]|\[/|$)"
_CARD = f"{RANK}[shdc]"
_HAND = f"(?:{_CARD}{_CARD}|{RANK}[2-9tjqkax][so]?)"
_FLAGS = re.IGNORECASE | re.ASCII

_RANDOM = r"(?<![\w$])(?P<random>random|any[ \t]*(?:two|2)(?:[ \t]cards)?)\b"
_MARKS = re.compile(
    rf":[ \t]*(?P<colon>-?{_NUMBER})(?P<percent>%?){_TERM_ENDS}"
    rf"|@[ \t]*(?P<at>{_NUMBER})%?{_TERM_ENDS}"
    rf"|\[[ \t]*(?P<open>{_NUMBER})%?[ \t]*\]"
    rf"|\[/[ \t]*(?P<close>{_NUMBER})?%?[ \t]*\]"
    rf"|{_RANDOM}",
    _FLAGS,
)
# Digits from 2 to 9 are also ranks. They are a weight after hands that they could not narrow.
_HOLDEM_WEIGHED = re.compile(rf"(?<![\w*$]){_HAND}(\+|-{_HAND})?[ \t]*$", _FLAGS)
_OMAHA_WEIGHED = re.compile(rf"(?<![\w*$])({_CARD}){{4,6}}()[ \t]*$", _FLAGS)
_RANK_DIGITS = re.compile("[2-9]+")
_DECIMAL_COMMA = re.compile(rf":[ \t]*0,([0-9]+){_TERM_ENDS}")
LABEL = re.compile(r"[\s\ufeff]*([0-9]{1,3}(?:\.([0-9]{1,2}))?)[ \t]*%(?:[ \t]*,|\s)\s*(?=\w)")
WILDCARD = re.compile(f"({RANK})x([so]?)", _FLAGS)


def _hands_before(mark: re.Match[str], game: RangeGame) -> re.Match[str] | None:
    """The hand or span right before a colon, if it names every card of a hand."""
    pattern = _HOLDEM_WEIGHED if game.family == "holdem" else _OMAHA_WEIGHED
    return pattern.search(mark.string, max(0, mark.start() - 20), mark.start())


def _is_only_solvers(mark: re.Match[str], game: RangeGame) -> bool:
    """Whether the other dialects refuse a mark, or give it a meaning that nobody would want."""
    if digits := mark["colon"]:
        if mark["percent"]:
            return False
        if not _RANK_DIGITS.fullmatch(digits):
            return True
        hands = _hands_before(mark, game)
        if not hands or "x" in hands[0].lower():
            return False
        is_span = "+" in hands[0] or "-" in hands[0]
        return len(digits) == 2 or not (is_span or digits in hands[0])
    if mark["at"]:
        return "." in mark["at"] or "e" in mark["at"].lower() or not float(mark["at"])
    if mark["open"]:
        is_run = game.family == "omaha" or len(mark["open"]) == 1
        return not (is_run and _RANK_DIGITS.fullmatch(mark["open"]))
    return True


def solver_mark(text: str, game: RangeGame) -> Place | None:
    """The first mark that makes the text a solver's."""
    return next((m.span() for m in _MARKS.finditer(text) if _is_only_solvers(m, game)), None)


def doubtful_weight(text: str, game: RangeGame) -> re.Match[str] | None:
    """`QQ:50%` or `A5s:5` among other terms: as an intersection, it keeps all or nothing."""
    if game.family != "holdem" or not re.search(r"[,\s]", text.strip()):
        return None
    for mark in _MARKS.finditer(text):
        hands = _hands_before(mark, game) if mark["colon"] else None
        if hands and not hands[1] and "x" not in hands[0].lower():
            return mark
    return None


class SolverSource(RangeSource):
    """`weights` has the value of each WEIGHT token, by where the token starts.

    If the dialect `is_named`, by a tag or an option, doubtful weights are taken as written.
    """

    def __init__(self, text: str, skip: int, game: RangeGame, *, is_named: bool) -> None:
        self.text = text
        self.weights: dict[int, float] = {}
        marks = self._marks_in_use(list(_MARKS.finditer(text, skip)), game, is_named)
        colons = [mark for mark in marks if mark["colon"] and not mark["percent"]]
        self._colons_are_percents = any(float(mark["colon"]) > 1 for mark in colons)
        if not is_named:
            self._check_colons(colons)
            self._check_ats([mark for mark in marks if mark["at"]])
        plain = list(text)
        for start, end in [(0, skip), *(mark.span() for mark in marks)]:
            plain[start:end] = " " * (end - start)
        tokens = sorted([*lexed("".join(plain)), *self._tokens_of(marks)], key=place_of)
        super().__init__(text, tokens=_with_tidy_commas(tokens))

    @staticmethod
    def _marks_in_use(
        marks: list[re.Match[str]], game: RangeGame, is_named: bool
    ) -> list[re.Match[str]]:
        """In Omaha, `AA:75` and `[75]` are ranks unless the text has such weights elsewhere."""
        if game.family == "holdem":
            return marks
        sure = [mark for mark in marks if _is_only_solvers(mark, game)]
        has_colons = is_named or any(mark["colon"] for mark in sure)
        has_brackets = any(mark["open"] or mark[0].startswith("[/") for mark in sure)
        return [
            m for m in marks if (has_colons or not m["colon"]) and (has_brackets or not m["open"])
        ]

    def _check_colons(self, marks: list[re.Match[str]]) -> None:
        if "." not in self.text and (comma := _DECIMAL_COMMA.search(self.text)):
            message = (
                f"`{comma[0]}` can mean a weight (write `:0.{comma[1]}`) "
                f"or the weight 0 and then a hand (write `:0, {comma[1]}`)"
            )
            raise self.error("ambiguous", message, comma.span(), f":0.{comma[1]}")
        values = [float(mark["colon"]) for mark in marks]
        if self._colons_are_percents and max(values) < FULL_WEIGHT:
            for mark, value in zip(marks, values, strict=True):
                if 0 < value <= 1:
                    large = marks[values.index(max(values))][0]
                    self._refuse_scale(mark, value, f"beside `{large}`, ")

    def _check_ats(self, marks: list[re.Match[str]]) -> None:
        values = [float(mark["at"]) for mark in marks]
        if max(values, default=0) <= 1:
            for mark, value in zip(marks, values, strict=True):
                if 0 < value < 1:
                    self._refuse_scale(mark, value)

    def _refuse_scale(self, mark: re.Match[str], value: float, lead: str = "") -> None:
        percent = decimal_text(FULL_WEIGHT * value)
        message = (
            f"{lead}`{mark[0]}` can mean {percent}% (write `@{percent}`) "
            f"or {decimal_text(value)}% (start the range with `solver=`)"
        )
        raise self.error("ambiguous", message, mark.span(), f"@{percent}")

    def _tokens_of(self, marks: list[re.Match[str]]) -> Iterator[Token]:
        opened: re.Match[str] | None = None
        for mark in marks:
            start, end = mark.span()
            if mark["random"]:
                yield _token("WORD", "any", start, end)
            elif mark["colon"]:
                is_percent = self._colons_are_percents or mark["percent"]
                scale = 1 if is_percent else FULL_WEIGHT
                yield self._weight(mark, start, scale * float(mark["colon"]))
            elif mark["at"]:
                yield self._weight(mark, start, float(mark["at"]))
            elif mark["open"]:
                if opened:
                    break
                opened = mark
                yield _token("OPEN", "(", start, end)
            else:
                if not opened:
                    raise self.error("syntax", f"this `{mark[0]}` closes nothing", mark.span())
                if float(mark["close"] or opened["open"]) != float(opened["open"]):
                    message = f"`{opened[0]}` is closed with another weight"
                    raise self.error("bad-weight", message, mark.span(), f"[/{opened['open']}]")
                yield _token("CLOSE", ")", start, start + 1)
                yield self._weight(mark, start + 1, float(opened["open"]))
                opened = None
        if opened:
            message = f"this `{opened[0]}` is never closed with `[/{opened['open']}]`"
            raise self.error("syntax", message, opened.span())

    def _weight(self, mark: re.Match[str], start: int, percent: float) -> Token:
        if not 0 <= percent <= FULL_WEIGHT:
            message = "a weight is a fraction from 0 to 1 after `:`, or a percent from 0 to 100"
            raise self.error("bad-weight", message, mark.span())
        self.weights[start] = tidy_weight(percent)
        return _token("WEIGHT", mark[0], start, mark.end())


def _token(kind: str, text: str, start: int, end: int) -> Token:
    return Token(kind, text, start_pos=start, end_pos=end)


def _with_tidy_commas(tokens: list[Token]) -> list[Token]:
    """Exports leave a comma after the last hand, and none between `[/50]` and `[25]`."""
    tidy: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token == "," and (following is None or following in (",", ")")):
            continue
        if token == "(" and tidy and tidy[-1].type == "WEIGHT":
            tidy.append(_token("COMMA", ",", place_of(token)[0], place_of(token)[0]))
        tidy.append(token)
    return tidy
