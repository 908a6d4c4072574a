"""A parse tree to its meaning, where the common dialect departs from the generic."""

import re
from collections.abc import Iterable, Sequence
from typing import cast

from lark import Token

from ohscript.errors import RangeError, nearest
from ohscript.ranges.keywords import CATEGORIES, KEYWORDS, SHAPES, TAKES_PLUS, suit_counts
from ohscript.ranges.reading import Note
from ohscript.ranges.text import patterns
from ohscript.ranges.text.generic import GenericBuilder, branches
from ohscript.ranges.text.macros import Macro
from ohscript.ranges.text.patterns import RANK, SUIT
from ohscript.ranges.text.syntax import Branch, place_of
from ohscript.ranges.tree import (
    EVERYTHING,
    CardChoice,
    Category,
    Node,
    Pattern,
    Weighted,
)
from ohscript.ranges.weights import FULL_WEIGHT

_RANK_VARIABLE = re.compile("[befgilmnopruv]")
_FOREIGN_VARIABLE = re.compile("[befgilmuv]")

_HOLDEM_ATOM = re.compile(rf"{RANK}{{2}}|({RANK}{SUIT}){{2}}|{RANK}\*|\*{RANK}|\*\*?")
_HOLDEM_CLASS = re.compile(f"({RANK})({RANK})([so])")
_HOLDEM_FAMILY_SUFFIX = re.compile(rf"({RANK}\*|\*{RANK}|\*\*?)[so]")
_HOLDEM_OLD_WILDCARD = re.compile(f"({RANK})x([so]?)")
_ONE_CARD = re.compile(f"{RANK}{SUIT}?")

OMAHA_GLUED = re.compile(f"({RANK}{{2,}})(s|o|ds|ss)")
OMAHA_OLD_WILDCARDS = re.compile(f"{RANK}{{2,}}xx+|{RANK}xxx+")


def respelled_omaha(word: str) -> str:
    """What a player means by `AKs`, `AAds` or `AAxx`, in words that cannot be misread."""
    glued = OMAHA_GLUED.fullmatch(word.lower())
    if not glued:
        return word.upper().replace("X", "*")
    ranks, suffix = glued[1].upper(), glued[2]
    if len(ranks) == 2 and len(suffix) == 1:
        return f"{ranks[0]}x{ranks[1]}{'x' if suffix == 's' else 'y'}"
    return f"{ranks}:{ {'o': 'rainbow', 'ds': 'ds'}.get(suffix, 'singlesuited') }"


def respelled_holdem(word: str) -> str:
    """What a player means by `A*s`, `**o` or `Axs`, in words that both dialects read alike."""
    rank, suffix = re.sub("[^2-9TJQKA]", "", word.upper()), word[-1].lower()
    if not rank:
        return "generic=xx" if suffix == "s" else "generic=xy"
    others = "AKQJT98765432".replace(rank, "")
    suit = "x" if suffix == "s" else "y"
    return f"{rank}x{others[0]}{suit}-{rank}x{others[-1]}{suit}"


class CommonBuilder(GenericBuilder):
    dialect = "common"

    def weigh_plain_term(self, term: Node, tree: Branch) -> Node:
        self.reading.weights.add(FULL_WEIGHT)
        return Weighted(term, FULL_WEIGHT)

    def built_in(self, token: Token) -> Macro | None:
        macro = super().built_in(token)
        if token.lower() == "$tp":
            message = "`$tp` is two pairs in the hand (`:doublepaired`) or top pair (`:toppair`)"
            raise self.error("ambiguous", message, token, ":doublepaired")
        if macro and not macro.in_common:
            raise self.error("unsupported", f"`{token}` is part of the generic dialect", token)
        return macro

    def keyword(self, tree: Branch, *, filtering: bool) -> Node:
        token = cast(Token, tree.children[0])
        word, plus = token.lower(), "+" * (len(tree.children) - 1)
        if self.game.family == "holdem" and (word == "wrap" or word not in {*CATEGORIES, "any"}):
            raise self.error("unsupported", f"`{token}` is for Omaha only", token)
        if plus and word not in TAKES_PLUS:
            raise self.error("bad-qualifier", f"`{token}` takes no `+`", tree, token)
        if word == "any":
            return EVERYTHING
        if word in CATEGORIES:
            if not self.reading.needs_board:
                message = f"`{token}` needs an exact board of three to five cards"
                self.reading.needs_board = self.error("needs-board", message, tree)
            return Category(word + plus)
        shape = SHAPES.get(word) or suit_counts(word, self.game.hole)
        if shape is None:
            message = (
                f"suit counts are 2 to 4 numbers, largest first, that add up to {self.game.hole}"
            )
            raise self.error("bad-qualifier", message, token)
        if not filtering:
            message = f"`{token}` describes other hands, so it goes after `:` or `!`"
            raise self.error("bad-qualifier", message, token, f"*:{token}")
        return shape

    def misspelled_keyword(self, token: Token) -> RangeError | None:
        keyword = nearest(token, KEYWORDS) if 3 <= len(token) <= 20 else None
        if keyword is None:
            return None
        return self.error("bad-qualifier", f"`{token}` is not a keyword", token, keyword)


class CommonOmahaBuilder(CommonBuilder):
    def pattern(self, tree: Branch, *, filtering: bool) -> Pattern:
        for part in tree.children:
            if isinstance(part, Token):
                self._refuse_trap(part)
            elif part.data == "braces":
                message = "braces are part of the generic dialect; `:unpaired` is the nearest"
                raise self.error("unsupported", message, part)
        slots = super().pattern(tree, filtering=filtering)
        missing = self.game.hole - len(slots)
        if missing and not filtering and None not in map(patterns.exact_card, slots):
            text = self.source.quote(tree)
            message = f"`{text}` is {len(slots)} of the {self.game.hole} cards; `*` is any card"
            raise self.error("too-short", message, tree, text + "*" * missing)
        return slots

    def _refuse_trap(self, token: Token) -> None:
        if OMAHA_OLD_WILDCARDS.fullmatch(token.lower()):
            kind, message = "retired-wildcard", "`x` names a suit; an unknown card is `*`"
        elif not (glued := OMAHA_GLUED.fullmatch(token.lower())):
            return
        elif len(token) == 3:
            kind, message = "too-short", f"`{token}` is a hold'em hand"
        else:
            kind, message = "bad-qualifier", f"`{glued[2]}` cannot be glued to the ranks"
        raise self.error(kind, message, token, respelled_omaha(token))

    def word(self, token: Token) -> Pattern:
        foreign = _FOREIGN_VARIABLE.search(token.lower())
        if foreign:
            message = f"`{foreign[0].upper()}` is not a rank; the rank variables are R, O, N and P"
            raise self.misspelled_keyword(token) or self.error("unsupported", message, token)
        return super().word(token)

    def choices(self, item: Branch) -> Iterable[CardChoice]:
        first = cast(Token, item.children[0])
        if len(item.children) == 1 and first.type == "WORD":
            return [slot.choices[0] for slot in self.word(first)]
        return super().choices(item)


class CommonHoldemBuilder(CommonBuilder):
    def pattern(self, tree: Branch, *, filtering: bool) -> Pattern:
        for part in tree.children:
            if not isinstance(part, Token) or part.type != "WORD":
                message = "brackets, braces and card macros are part of the generic dialect"
                raise self.error("unsupported", message, part)
        token = cast(Token, tree.children[0])
        word = token.lower()
        if _HOLDEM_CLASS.fullmatch(word) and word[0] != word[1]:
            high, low = sorted(word[:2], key="akqjt98765432".index)
            return patterns.slots_of(f"{high}x{low}{'x' if word[2] == 's' else 'y'}")
        self._refuse_old_spellings(token)
        if _ONE_CARD.fullmatch(word):
            if not filtering and word[-1] in "wyz":
                # No respelling is offered: `**:AW` would turn a slip for `AQ` into every ace.
                message = f"`{token[1]}` in `{token}` is neither a rank nor a suit (shdc)"
                raise self.error("too-short", message, token)
            if not filtering:
                message = f"`{token}` is one card; a hand has two"
                fixed = f"{token}*" if len(word) == 1 else f"**:{token}"
                raise self.error("too-short", message, token, fixed)
        elif not _HOLDEM_ATOM.fullmatch(word):
            raise self._no_atom(token, tree)
        return super().pattern(tree, filtering=filtering)

    def _refuse_old_spellings(self, token: Token) -> None:
        word = token.lower()
        if _HOLDEM_CLASS.fullmatch(word):
            raise self.error("family-suffix", "a pair takes no `s` or `o`", token, token[:2])
        if _HOLDEM_FAMILY_SUFFIX.fullmatch(word):
            message = f"`{token[:-1]}` takes no `s` or `o`"
            raise self.error("family-suffix", message, token, respelled_holdem(token))
        if old := _HOLDEM_OLD_WILDCARD.fullmatch(word):
            fixed = respelled_holdem(token) if old[2] else f"{token[0]}*"
            message = "`x` names a suit, and no longer any card"
            raise self.error("retired-wildcard", message, token, fixed)

    def _no_atom(self, token: Token, tree: Branch) -> RangeError:
        shown = self.source.quote(token)
        word = token.lower()
        offsuit = bool(re.fullmatch(f"{RANK}{{3,}}o", word))
        if _RANK_VARIABLE.search(word) and not offsuit:
            message = f"`{shown}` is not a hand; rank variables are part of the generic dialect"
            return self.misspelled_keyword(token) or self.error("unsupported", message, token)
        slots = self.word(token)
        if re.search(f"(?<!{RANK}){SUIT}", word):
            message = f"`{shown}` is not a hand; a suit needs a rank in the common dialect"
            return self.error("unsupported", message, token)
        self.check_length(len(slots) - offsuit, tree)
        message = f"`{shown}` gives the suit of one card only; give both or neither"
        ranks = re.sub(SUIT, "", word).upper()
        card = re.findall(f"{RANK}{SUIT}", word)[0].capitalize()
        return self.error("syntax", message, token, f"{ranks}:{card}" if card[1] in "shdc" else "")

    def stretch(self, ends: Sequence[Pattern], tree: Branch) -> Iterable[Pattern]:
        ranks = patterns.named_ranks(ends[0])
        if len(ends) == 2 or not ranks:
            return super().stretch(ends, tree)
        is_pair = len(ranks) == 2 and ranks[0] == ranks[1]
        if tree.children[1] == "+":
            if max(ranks) - min(ranks) > 1:
                return [patterns.with_higher_kickers(ends[0])]
        elif not is_pair:
            first = self.source.quote(branches(tree)[0])
            lowest = self.spell([*patterns.downward(ends[0])][-1], first)
            message = "only a pair takes a trailing `-`; name both ends, with no space"
            raise self.error("bad-span", message, tree, f"{first}-{lowest}")
        elif place_of(tree)[1] in (start for start, _ in self.spaces):
            message = f"`{self.source.quote(tree)}` runs down to 22: a span has no space in it"
            self.reading.notes.append(Note("open-span", message, *place_of(tree), "warning"))
        return super().stretch(ends, tree)

    def spell(self, pattern: Pattern, like: str) -> str:
        text = patterns.pattern_text(pattern)
        return text[::2] + like[2] if _HOLDEM_CLASS.fullmatch(like.lower()) else text
