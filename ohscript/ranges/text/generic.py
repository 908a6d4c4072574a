"""A parse tree to its meaning, by the rules of the generic dialect."""

import re
from collections.abc import Iterable, Sequence
from typing import cast

from lark import Token

from ohscript.cards import card_name
from ohscript.errors import RangeError
from ohscript.ranges.keywords import KEYWORDS, SHAPES
from ohscript.ranges.reading import Note, RangeReading
from ohscript.ranges.text import patterns
from ohscript.ranges.text.macros import MACROS, Macro
from ohscript.ranges.text.names import RangeNames
from ohscript.ranges.text.percents import read_percent
from ohscript.ranges.text.syntax import Branch, Place, RangeSource, place_of
from ohscript.ranges.text.typos import likely_typo
from ohscript.ranges.tree import (
    EVERYTHING,
    CardChoice,
    Filtered,
    FilterStep,
    Node,
    Pattern,
    Patterns,
    Pieces,
    Slot,
    Union,
    Weighted,
    is_weighted,
)
from ohscript.ranges.weights import FULL_WEIGHT

FEWEST_ORDERED_CARDS = 3


def branches(tree: Branch) -> list[Branch]:
    return [child for child in tree.children if not isinstance(child, Token)]


class GenericBuilder:
    """Reads one text once. `filtering` is true on the right of `:` and `!`."""

    dialect = "generic"

    def __init__(self, names: RangeNames, source: RangeSource, ranking: str) -> None:
        self.names = names
        self.game = names.game
        self.source = source
        self.error = source.error
        self.ranking = ranking
        self.reading = RangeReading(
            self.dialect, expansion=len(source.text), nesting=source.nesting
        )
        self.spaces: list[Place] = []
        self.typo: RangeError | None = None
        """For the first pattern that looks mistyped. It is raised unless the dialect was named."""
        self._unordered = self.game.hole
        self._depth = 0

    def parse(self, *, constraint: bool = False) -> Branch:
        tree, self.spaces = self.source.parse(
            self.game,
            lambda token: self.names.kind_of(token, self.source),
            common=self.dialect != "generic",
            constraint=constraint,
        )
        return tree

    def build(self, tree: Branch) -> RangeReading:
        if len(tree.children) > 1:
            self.reading.node = self._pieces(tree)
        else:
            self.reading.node = self.union(branches(tree)[0], filtering=False)
            self.reading.size = self._size(
                0 if self.game.family == "dead" else FEWEST_ORDERED_CARDS
            )
        return self.reading

    def _pieces(self, tree: Branch) -> Pieces:
        if self.game.family != "stud":
            message = "`|` separates the streets of a stud hand; `,` is the word for or"
            raise self.error("unsupported", message, tree.children[1], ",")
        pieces: list[tuple[Node, int]] = []
        for piece in branches(tree):
            self.reading.lengths.clear()
            node = self.union(piece, filtering=False)
            pieces.append((node, self._size(1 if pieces else self.game.hole)))
            self._unordered = 0
        self.reading.size = sum(width for _, width in pieces)
        self.check_length(self.reading.size, tree)
        return Pieces(tuple(pieces))

    def _size(self, fewest: int) -> int:
        if self.game.has_flop:
            return self.game.hole
        sizes = [(max(fewest, length), place) for length, place in self.reading.lengths.items()]
        size = max((size for size, _ in sizes), default=fewest)
        if self.game.family == "stud":
            for length, place in sizes:
                if length < size:
                    text = self.source.quote(place)
                    written = min(n for n, where in self.reading.lengths.items() if where == place)
                    fixed = "" if "-" in text or "+" in text else text + "*" * (size - written)
                    message = f"`{text}` covers {length} of the {size} cards that others here cover"
                    raise self.error("length-mismatch", message, place, fixed)
        return size

    def union(self, tree: Branch, *, filtering: bool) -> Node:
        written = branches(tree)
        terms = [self._term(term, filtering=filtering) for term in written]
        if len(terms) == 1:
            return terms[0]
        self._note_repeats(written)
        if any(map(is_weighted, terms)):
            terms = [
                term if is_weighted(term) else self.weigh_plain_term(term, branch)
                for term, branch in zip(terms, written, strict=True)
            ]
        return Union(tuple(terms))

    def _note_repeats(self, terms: Iterable[Branch]) -> None:
        seen = set()
        for start, end in map(place_of, terms):
            text = self.source.text[start:end].lower()
            if text in seen:
                message = f"`{self.source.quote((start, end))}` is listed twice"
                self.reading.notes.append(Note("duplicate-hand", message, start, end, "warning"))
            seen.add(text)

    def weigh_plain_term(self, term: Node, tree: Branch) -> Node:
        message = "in the generic dialect, either every term of a union has a weight or none has"
        raise self.error("bad-weight", message, tree, f"{self.source.quote(tree)}@{FULL_WEIGHT}")

    def _term(self, tree: Branch, *, filtering: bool) -> Node:
        first, *rest = tree.children
        node = self._operand(first, filtering=filtering)
        steps = []
        weight = operator = None
        for item in rest:
            if isinstance(item, Token) and item.type in ("AND", "NOT"):
                operator = item
            elif isinstance(item, Token) and item.type == "WEIGHT":
                weight = item
            else:
                operand = self._operand(item, filtering=True)
                if is_weighted(operand):
                    message = "a weighted range cannot be on the right of `:` or `!`"
                    raise self.error("bad-weight", message, item)
                text = (operator or "") + self.source.quote(item)
                steps.append(FilterStep(operand, operator != "!", text))
                operator = None
        if steps:
            node = Filtered(node, tuple(steps))
        return node if weight is None else self.weighted(node, weight)

    def weighted(self, node: Node, token: Token) -> Weighted:
        if not self.game.has_flop:
            message = f"there are no weights for {self.game.title}, only for hold'em and Omaha"
            raise self.error("unsupported", message, token)
        weight = self.weight(token)
        if is_weighted(node):
            message = f"these hands have weights already; remove `{token}`"
            raise self.error("bad-weight", message, token)
        self.reading.weights.add(weight)
        return Weighted(node, weight)

    def weight(self, token: Token) -> float:
        text = token[1:].strip()
        if not re.fullmatch("0*(100|[1-9][0-9]?)", text):
            number = re.match(r"[0-9]{0,9}\.?[0-9]{1,9}", text)
            meant = float(number[0]) if number else FULL_WEIGHT
            fixed = min(FULL_WEIGHT, max(1, round(meant * 100 if meant < 1 else meant)))
            message = f"a weight is a whole number from 1 to {FULL_WEIGHT}"
            raise self.error("bad-weight", message, token, f"@{fixed}")
        return int(text.lstrip("0"))

    def _operand(self, item: Token | Branch, *, filtering: bool) -> Node:
        if isinstance(item, Token):
            if item.type == "EVERYTHING":
                return EVERYTHING
            if item.type == "PERCENT":
                self.reading.has_percent = True
                return read_percent(item, self.source, self.game, self.ranking)
            return self._named(item)
        if item.data == "group":
            self._depth += 1
            node = self.union(branches(item)[0], filtering=filtering)
            self._depth -= 1
            return node
        if item.data == "keyword":
            return self.keyword(item, filtering=filtering)
        return Patterns(tuple(self.span(item, filtering=filtering)))

    def keyword(self, tree: Branch, *, filtering: bool) -> Node:
        raise AssertionError("only the common dialect has keywords")

    def built_in(self, token: Token) -> Macro | None:
        macro = MACROS.get(token[1:].lower())
        if macro and macro.family not in ("", self.game.family):
            family = "hold'em" if macro.family == "holdem" else "Omaha"
            fixed = {"$s": ":xx", "$o": ":xy"}.get(token.lower(), "")
            raise self.error("unsupported", f"`{token}` is for {family} only", token, fixed)
        return macro

    def _named(self, token: Token) -> Node:
        if macro := self.built_in(token):
            return cast(Node, macro.meaning)
        inner = self.names.range_named(token, self.source)
        self._include(token, inner)
        self.reading.weights |= inner.weights
        for length in inner.lengths:
            self.reading.lengths.setdefault(length, place_of(token))
        if inner.needs_board and not self.reading.needs_board:
            message = f"in `{token}`: {inner.needs_board.message}"
            self.reading.needs_board = self.error("needs-board", message, token)
        return inner.node

    def _include(self, token: Token, inner: RangeReading) -> None:
        self.reading.uses.add(self.names.name_of(token, self.source))
        self.reading.has_percent |= inner.has_percent
        self.reading.expansion += inner.expansion
        self.reading.nesting = max(self.reading.nesting, self._depth + 1 + inner.nesting)
        self.names.check_limits(self.reading, token, self.source)

    def span(self, tree: Branch, *, filtering: bool) -> Iterable[Pattern]:
        ends = [self.pattern(end, filtering=filtering) for end in branches(tree)]
        self.reading.lengths.setdefault(len(ends[0]), place_of(tree))
        if len(tree.children) == 1:
            return ends
        for end in branches(tree):
            for part in end.children:
                if not isinstance(part, Token) or part.type != "WORD":
                    message = "a span cannot hold brackets, braces or card macros"
                    raise self.error("bad-span", f"{message}; it can go inside a bracket", tree)
        return self.stretch(ends, tree)

    def stretch(self, ends: Sequence[Pattern], tree: Branch) -> Iterable[Pattern]:
        """The patterns of `P+`, `P-` or `P-Q`."""
        if not all(map(patterns.named_ranks, ends)):
            raise self.error("bad-span", "a span must name at least one rank", tree)
        if len(ends) == 1:
            return (patterns.upward if tree.children[1] == "+" else patterns.downward)(ends[0])
        if steps := patterns.between(ends[0], ends[1], self._unordered):
            return steps
        message = (
            "the ends of a span need the same cards and suits, and ranks that move must all "
            "move equally far, as in `T9-65` and `A5-A2`"
        )
        raise self.error("bad-span", message, tree, self._fitting_span(ends, tree))

    def _fitting_span(self, ends: Sequence[Pattern], tree: Branch) -> str:
        """The span from the same start whose top rank goes as far as it was asked to."""
        first, last = (max(patterns.named_ranks(end)) for end in ends)
        reach = list((patterns.upward if last > first else patterns.downward)(ends[0]))
        end = reach[min(abs(last - first), len(reach) - 1)]
        start = self.source.quote(tree.children[0])
        return "" if end == ends[0] else f"{start}-{self.spell(end, start)}"

    def spell(self, pattern: Pattern, like: str) -> str:
        return patterns.pattern_text(pattern)

    def pattern(self, tree: Branch, *, filtering: bool) -> Pattern:
        slots: list[Slot] = []
        for number, part in enumerate(tree.children, 1):
            if isinstance(part, Token) or part.data != "braces":
                slots += self._slots(part)
            else:
                braced = [slot for inner in part.children[1:-1] for slot in self._slots(inner)]
                slots += [slot._replace(brace=number) for slot in braced]
        self.check_length(len(slots), tree)
        cards = [card for slot in slots if (card := patterns.exact_card(slot)) is not None]
        if len(set(cards)) < len(cards):
            twice = card_name(max(cards, key=cards.count))
            raise self.error("duplicate-card", f"{twice} appears twice in one hand", tree)
        self.typo = self.typo or likely_typo(tuple(slots), place_of(tree), self.source, self.game)
        return tuple(slots)

    def check_length(self, length: int, tree: Branch) -> None:
        most = self.game.most_cards
        if length <= most:
            return
        text = self.source.quote(tree)
        message = (
            f"`{text}` is {length} cards, and {self.game.title} has {most}: remove {length - most}"
        )
        fixed = ""
        if re.fullmatch(f"{patterns.RANK}{{2}}o", text.lower()):
            message += f" (`{text[2]}` is a rank variable in the generic dialect)"
            fixed = f"{text[0]}x{text[1]}y"
        elif text.lower() in KEYWORDS:
            where = "Omaha" if text.lower() in SHAPES else "hold'em and Omaha"
            message += f" (it is a keyword only in the common dialect of {where})"
        elif self.game.has_flop and " " in text and all(len(word) > 1 for word in text.split()):
            message += ", or separate hands with commas"
            fixed = text.replace(" ", ",")
        raise self.error("too-long", message, tree, fixed)

    def _slots(self, part: Token | Branch) -> Pattern:
        if not isinstance(part, Token):
            return (self.bracket(part),)
        return self.word(part) if part.type == "WORD" else (self.card_macro(part),)

    def word(self, token: Token) -> Pattern:
        if "0" in token or "1" in token:
            raise self._not_a_rank(token)
        return patterns.slots_of(token)

    def _not_a_rank(self, token: Token) -> RangeError:
        shown = self.source.quote(token)
        if not re.search("[01]", tens := token.replace("10", "T")):
            return self.error("syntax", "a ten is written `T`", token, tens)
        if token.isdigit() and self.source.text[: token.start_pos].rstrip().endswith(":"):
            message = f"a weight after `:` is part of the solver dialect, not the {self.dialect}"
            return self.error("syntax", message, token)
        if token.isdigit() and len(token) <= 2 and self.game.has_flop:
            return self.error("syntax", f"`{shown}` is not a hand", token, f"{token}%")
        return self.error("syntax", f"`{shown}` is not a hand: the ranks are AKQJT98765432", token)

    def card_macro(self, token: Token) -> Slot:
        if macro := self.built_in(token):
            return cast(Slot, macro.meaning)
        inner = self.names.range_named(token, self.source)
        self._include(token, inner)
        return self.names.slot_of(inner)

    def bracket(self, tree: Branch) -> Slot:
        return patterns.bracket_slot(
            choice for item in branches(tree) for choice in self.choices(item)
        )

    def choices(self, item: Branch) -> Iterable[CardChoice]:
        tokens = cast(list[Token], item.children)
        if tokens[0].type == "CARD_MACRO":
            return self.card_macro(tokens[0]).choices
        ends = [self.word(token) for token in tokens[::2]]
        for token, end in zip(tokens[::2], ends, strict=True):
            if len(end) > 1:
                fixed = ",".join(patterns.pattern_text((slot,)) for slot in end[:13])
                message = "the choices in a bracket are single cards, with commas between them"
                raise self.error("syntax", message, token, fixed)
        cards = ends if len(tokens) == 1 else self.stretch(ends, item)
        return [slot.choices[0] for (slot,) in cards]
