"""Parses the body of one section. The result depends on nothing but the arguments."""

import re
from itertools import pairwise

from ohscript.errors import Diagnostic
from ohscript.language import lists, packing, recovery, tree, words
from ohscript.language.formula import (
    Dialect,
    ParsedBody,
    SectionKind,
    blank_comments,
    unclosed_comment,
)
from ohscript.language.lexer import Token, tokenize

_WATCH = re.compile(r"^[^=\n]*+=(.*)", re.MULTILINE)
_NESTING = frozenset({*words.CLOSER_OF, *words.CLOSERS, "QUESTION", "COLON"})


@packing.without_collection()
def parse_body(body: str, kind: SectionKind, dialect: Dialect) -> ParsedBody:
    code = blank_comments(body)
    faults = unclosed_comment(body)
    root: tree.Body = None
    if kind == "list":
        faults += lists.skipped_words(code, dialect)
    elif kind == "debug":
        root = _watches(code, dialect, faults)
        faults = [fault._replace(severity="warning") for fault in faults]
    else:
        root = _function(code, tokenize(code, dialect), faults)
    return ParsedBody(packing.pack(root), *_names(root), tuple(faults))


def _function(
    code: str, tokens: list[Token], faults: list[Diagnostic]
) -> tree.Expression | tree.WhenRules | None:
    match tokens:
        case []:
            return None
        # These two spare `ohscript eval pokerval` the import of lark.
        case [Token("NAME", name, start, end)]:
            return tree.Name(name, start, end)
        case [Token("NUMBER", value, start, end)]:
            return tree.Number(value, start, end)
    from ohscript.language.parser import parse_tokens

    too_deep = _too_deep(tokens)
    if not too_deep:
        if _operands_fit(code, tokens) and (root := parse_tokens(tokens)):
            return root
        mended, found = recovery.recover(code, tokens)
        faults += found or [Diagnostic.at("syntax", "this function cannot be read", *tokens[0][2:])]
        if not (too_deep := _too_deep(mended)):
            return parse_tokens(mended)
    faults.append(too_deep)
    return None


def _operands_fit(code: str, tokens: list[Token]) -> bool:
    """The two rules on what follows an action word that the grammar does not state."""
    for verb, operand in pairwise(tokens):
        if verb.type == "SET":
            if operand.type == "NAME" and not recovery.can_be_set(operand.value):
                return False
        elif verb.type in ("RAISE_TO", "RAISE_BY") and recovery.size_is_signed(code, operand):
            return False
    return True


def _too_deep(tokens: list[Token]) -> Diagnostic | None:
    if len(tokens) <= tree.MAX_NESTING:
        return None
    brackets = questions = 0
    for kind, _, start, end in tokens:
        if kind not in _NESTING:
            continue
        brackets = max(0, brackets + (kind in words.CLOSER_OF) - (kind in words.CLOSERS))
        questions = max(0, questions + (kind == "QUESTION") - (kind == "COLON"))
        if brackets > tree.MAX_NESTING or questions > tree.MAX_NESTING:
            what = "brackets" if brackets > tree.MAX_NESTING else "`?` conditions"
            message = f"{what} are nested deeper than the limit of {tree.MAX_NESTING}"
            return Diagnostic.at(
                "too-deep", message, start, end, "move a part into a function of its own"
            )
    return None


def _watches(code: str, dialect: Dialect, faults: list[Diagnostic]) -> tree.Watches:
    expressions = []
    for line in _WATCH.finditer(code):
        found: list[Diagnostic] = []
        root = _function(code, tokenize(code, dialect, *line.span(1), percent=True), found)
        if isinstance(root, tree.WhenRules):
            found = [
                Diagnostic.at(
                    "syntax", "a watch is an expression, not a rule", root.start, root.end
                )
            ]
        elif root and not found:
            expressions.append(root)
        faults += [f._replace(message=f"{f.message}; this watch is skipped") for f in found[:1]]
    return tree.Watches(tuple(expressions), 0, len(code))


def _names(root: tree.Body) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names that are read and those that are set, each in the order of the text."""
    reads: dict[str, None] = {}
    sets: dict[str, None] = {}
    target = None
    for node in tree.walk(root):
        if type(node) is tree.Name:
            (sets if node is target else reads)[node.name] = None
        elif type(node) is tree.WhenAction and node.kind == "set":
            target = node.value
    return tuple(reads), tuple(sets)
