"""Tokens to a tree, by lark's LALR parser for `formula.lark`. Importing this costs 0.1 s."""

from functools import cache
from pathlib import Path
from typing import Any, cast

import lark

from ohscript.language import tree
from ohscript.language.lexer import Token

_END = Token("$END", None, 0, 0)
_ACTION_KINDS: dict[str, tree.ActionKind] = {
    "RETURN": "return",
    "SET": "set",
    "RAISE_TO": "raise_to",
    "RAISE_BY": "raise_by",
}


class _TreeBuilder(lark.Transformer[Token, tree.Node]):
    """A method for each rule of the grammar. `parts` holds that rule's tokens and nodes."""

    def name(self, parts: list[Token]) -> tree.Name:
        return tree.Name(*parts[0][1:])

    def number(self, parts: list[Token]) -> tree.Number:
        return tree.Number(*parts[0][1:])

    def bracket(self, parts: list[Any]) -> tree.Bracket:
        return tree.Bracket(parts[1], parts[0].start, parts[2].end)

    def prefix(self, parts: list[Any]) -> tree.Prefix:
        operators = tuple(token.value for token in parts[:-1])
        return tree.Prefix(operators, parts[-1], parts[0].start, parts[-1].end)

    def power(self, parts: list[Any]) -> tree.Power:
        operands = []
        prefixes: list[list[tree.PrefixOperator]] = []
        for part in parts:
            if not isinstance(part, Token):
                operands.append(part)
            elif part.type == "POWER":
                prefixes.append([])
            else:
                prefixes[-1].append(part.value)
        runs = tuple(map(tuple, prefixes))
        return tree.Power(tuple(operands), runs, parts[0].start, parts[-1].end)

    def chain(self, parts: list[Any]) -> tree.Chain:
        operators = tuple([token.value for token in parts[1::2]])
        return tree.Chain(tuple(parts[::2]), operators, parts[0].start, parts[-1].end)

    def ladder(self, parts: list[Any]) -> tree.Ladder:
        conditions, values = tuple(parts[:-1:4]), tuple(parts[2::4])
        return tree.Ladder(conditions, values, parts[-1], parts[0].start, parts[-1].end)

    def action(self, parts: list[Any]) -> tree.WhenAction:
        verb, end = parts[0], parts[-1].end
        if verb.type == "FIXED_ACTION":
            return tree.WhenAction("fixed", self.name(parts), verb.start, end)
        kind = "raise_by_percent" if len(parts) == 4 else _ACTION_KINDS[verb.type]
        return tree.WhenAction(kind, parts[1], verb.start, end)

    def rule(self, parts: list[Any]) -> tree.When:
        action = parts[2] if len(parts) == 3 else None
        return tree.When(parts[1], action, parts[0].start, parts[-1].end)

    def rules(self, parts: list[tree.When]) -> tree.WhenRules:
        return tree.WhenRules(tuple(parts), parts[0].start, parts[-1].end)


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("formula.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", lexer="basic", transformer=_TreeBuilder())


def parse_tokens(tokens: list[Token]) -> tree.Expression | tree.WhenRules | None:
    """The tree, or None if the tokens are not a body."""
    # lark reads nothing of a token but its type, so ours can stand in for its heavier ones.
    feed = cast(Any, _parser().parse_interactive("").feed_token)
    try:
        for token in tokens:
            feed(token)
        return cast(tree.Expression | tree.WhenRules, feed(_END))
    except lark.UnexpectedToken:
        return None
