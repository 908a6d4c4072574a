"""The upgrade's edits inside bodies: old names, Shanky's spellings, and old hand lists."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from ohscript.authoring.lint.values import Values
from ohscript.authoring.upgrade.layout import block_comment, commented_out
from ohscript.language import FormulaFile, Section, lists, tree, words
from ohscript.language.dialects import winholdem
from ohscript.language.dialects.names import old_name
from ohscript.language.edits import Edit
from ohscript.language.lexer import Token, tokenize
from ohscript.runtime import multiplexers
from ohscript.runtime.program import Program
from ohscript.symbols.registry import Unit

# Names with another name inside, as in `me_st_x_br`: the text before it, the name, the text after.
_NESTED_NAME = re.compile(r"(me_(?:st|add|sub)_[^_]+_)(\D.*)()|(vs\$multiplex\$)(.+)(\$pr\w+)")


def body_edits(program: Program, file: FormulaFile, renamed: Mapping[str, str]) -> Iterator[Edit]:
    speller = _Speller(program, file, renamed)
    values = Values(program)
    for section in file.sections:
        if section.offset is None or section.kind == "text" or winholdem.is_skipped(section):
            continue
        if section.kind == "list":
            edits = _list_edits(section)
        else:
            edits = _function_edits(section, speller, values)
        for start, end, text in edits:
            yield Edit(section.offset + start, section.offset + end, text)


def _list_edits(section: Section) -> Iterator[Edit]:
    entries = list(lists.entries(section.code))
    if not lists.has_old_lists(section.dialect) and not all(hand for _, hand in entries):
        return
    for word, hand in entries:
        if hand is None:
            yield Edit(*word.span(), block_comment(word[0]))
        elif len(word[0]) < len(hand):
            yield Edit(*word.span(), hand)


def _function_edits(section: Section, speller: "_Speller", values: Values) -> Iterator[Edit]:
    root = section.tree
    expressions = root.expressions if isinstance(root, tree.Watches) else [None]
    is_shanky_like = section.dialect in ("shanky", "2012")
    exact = set(_exact_equalities(section, values)) if section.dialect == "shanky" else set()
    for expression in expressions:
        start, end = (expression.start, expression.end) if expression else (0, len(section.code))
        tokens = tokenize(section.code, section.dialect, start, end)
        for token, following in pairwise([*tokens, Token("", None, end, end)]):
            written = section.body[token.start : token.end]
            if token.type == "NAME":
                name = speller.spelling(token.value)
                # `hand = A K` is valid today too. It is left alone if it spans a comment or a
                # line end, which rewriting it would delete.
                if name != token.value or (is_shanky_like and not re.search("[/\n]", written)):
                    yield Edit(token.start, token.end, name)
            elif token.value == "~~" and token.type == "EQUALITY":
                if following.start not in exact:
                    yield Edit(token.start, token.end, "~~")
            elif is_shanky_like:
                yield from _action_edits(section, token, following)


def _action_edits(section: Section, token: Token, following: Token) -> Iterator[Edit]:
    written = section.body[token.start : token.end]
    if token.type == "SET" and not written:
        yield Edit(token.start, token.start, "SET ")
    elif token.type == "RAISE_BY":
        yield Edit(token.start, token.end, "RaiseBy")
    elif token.type in ("FIXED_ACTION", "RAISE_TO"):
        yield Edit(token.start, token.end, words.ACTION_SPELLINGS[written.lower()])
    elif token.type == "FORCE":
        # Text between FORCE and the next token can only be a `delay`, which the lexer skips.
        yield from commented_out(section.body, token.end, following.start)


def _exact_equalities(section: Section, values: Values) -> Iterator[int]:
    """Shanky's `=` rounds, but can stay `=` between whole numbers. Yields their offsets."""

    def is_whole(node: tree.Expression) -> bool:
        value = values.of(section, node)
        return value.whole and (value.low >= 0 or value.unit is Unit.ACTION)

    for node in tree.walk(section.tree):
        match node:
            case tree.Chain((left, right), ("~~",)) if is_whole(left) and is_whole(right):
                yield right.start


class _Speller:
    def __init__(self, program: Program, file: FormulaFile, renamed: Mapping[str, str]) -> None:
        self._names = program.names
        self._sections = program.definitions
        self._dialect = file.dialect
        self._renamed = renamed

    def spelling(self, name: str) -> str:
        """Today's text for a name."""
        key = self._names.key(name, self._dialect)
        if key == "f$play":
            return f"0 {block_comment(name)}"
        if key in self._sections or not self._names.exists(key):
            return self._renamed.get(key, key)
        if nested := _NESTED_NAME.fullmatch(key):
            before, inner, after = (part for part in nested.groups() if part is not None)
            new = self.spelling(inner).partition(" /*")[0].replace(".", "_")
            return before + new + after if re.fullmatch(r"[\w$]+", new) else key
        meaning = self._names.meaning(key)
        assert meaning is not None
        if meaning.kind == "old":
            return self._translated(key)
        if meaning.kind == "multiplexer" and (split := next(multiplexers.splits(key), None)):
            target = meaning.uses[-1]
            if target not in self._sections and (new := self.spelling(target)) != target:
                return self._multiplexed(key, split[1], new)
        return key

    def _translated(self, name: str) -> str:
        old = old_name(name, self._dialect, self._sections, self._names.exists)
        assert old is not None
        text = old.expression
        if text.lstrip("-")[0].isdigit():
            return (
                f"({text}) {block_comment(name)}"
                if text[0] == "-"
                else f"{text} {block_comment(name)}"
            )
        return f"({text})" if " " in text else self.spelling(text)

    def _multiplexed(self, name: str, suffixes: tuple[str, ...], new_target: str) -> str:
        """Respells a name such as `ptt_vpip_raischair`, given the new text for one chair."""
        if new_target.startswith("(-1)"):
            # A retired statistic reads -1, but a multiplexer reads 0 when there is no such chair.
            return f"({suffixes[0]} < 0 ? 0 : -1) {block_comment(name)}"
        stem = new_target[: -len(suffixes)]
        return "_".join((stem, *suffixes)) if re.fullmatch(r"[\w$]+", new_target) else name
