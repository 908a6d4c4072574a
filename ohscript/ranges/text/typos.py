"""Slips of the hand that the generic dialect would read as variables: `AW`, `Qh7g2c`, `K72r`."""

import re

from ohscript.errors import RangeError
from ohscript.ranges.games import RangeGame
from ohscript.ranges.text import patterns
from ohscript.ranges.text.syntax import Place, RangeSource
from ohscript.ranges.tree import Pattern

# Players write these for a flop's texture. As patterns they mean something else.
_FLOP_SHORTHAND = {
    re.compile(f"({patterns.RANK}{{3}})r"): ("a rainbow flop", "{}:xyz"),
    re.compile(f"({patterns.RANK}{{3}})m"): ("a flop of one suit", "{}:xxx"),
    re.compile(f"({patterns.RANK}{{3}})ss"): ("a flop of two suits", "{}:xxy"),
    re.compile(f"({patterns.RANK})xx"): ("any flop with that rank", "{}**"),
}
_LIKE_CARDS = re.compile(f"({patterns.RANK}[a-z] ?){{2,}}")


def likely_typo(
    pattern: Pattern, place: Place, source: RangeSource, game: RangeGame
) -> RangeError | None:
    """The error for a pattern whose variable looks like a mistyped rank or suit.

    `R`, `O`, `N` and `x` are the letters that people pick for a variable, so those are believed.
    """
    text = source.quote(place)
    for shorthand, (meaning, spelling) in _FLOP_SHORTHAND.items():
        if game.family == "board" and (found := shorthand.fullmatch(text.lower())):
            fixed = spelling.format(found[1].upper())
            message = (
                f"`{text}` can mean {meaning} (write `{fixed}`) "
                f"or {patterns.in_plain_words(text)} (start with `generic=`)"
            )
            return source.error("ambiguous", message, place, fixed)
    parts = (part for slot in pattern for choice in slot.choices for part in choice)
    variables = [part.owner for part in parts if part.is_variable]
    is_whole_flop = game.family == "board" and len(patterns.named_ranks(pattern)) >= 3
    strays = [letter for letter in variables if letter not in ("x" if is_whole_flop else "ronx")]
    if not strays or "$" in text:
        return None
    if len(variables) > 1 and not (_LIKE_CARDS.fullmatch(text.lower()) and strays[0] not in "wyz"):
        return None
    at = place[0] + source.text[place[0] : place[1]].lower().index(strays[0])
    message = (
        f"`{source.text[at]}` in `{text}` is neither a rank (AKQJT98765432) nor a suit (shdc); "
        "correct it, or start with `generic=` if it is a variable"
    )
    return source.error("ambiguous", message, (at, at + 1))
