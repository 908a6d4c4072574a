"""The upgrade's edits inside bodies: old names, Shanky's spellings, and old hand lists."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from ohscript.authoring.lint.values import Values
from ohscript.authoring.upgrade.layout import aside, commented_out
from ohscript.language import FormulaFile, Section, lists, tree, words
from ohscript.language.dialects import winholdem
from ohscript.language.dialects.names import old_name
from ohscript.language.edits import Edit
from ohscript.language.lexer import Token, tokenize
from ohscript.runtime import multiplexers
from ohscript.runtime.program import Program
from ohscript.symbols.registry import Unit

# Names that hold another name.
_HOLDERS = re.compile(r"(me_(?:st|add|sub)_[^_]+_)(\D.*)()|(vs\$multiplex\$)(.+)(\$pr\w+)")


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
            yield Edit(*word.span(), aside(word[0]))
        elif len(word[0]) < len(hand):
            yield Edit(*word.span(), hand)


def _function_edits(section: Section, speller: "_Speller", values: Values) -> Iterator[Edit]:
    root = section.tree
    stretches = root.expressions if isinstance(root, tree.Watches) else [None]
    is_shanky_like = section.dialect in ("shanky", "2012")
    exact = set(_exact_equalities(section, values)) if section.dialect == "shanky" else set()
    for stretch in stretches:
        start, end = (stretch.start, stretch.end) if stretch else (0, len(section.code))
        tokens = tokenize(section.code, section.dialect, start, end)
        for token, following in pairwise([*tokens, Token("", None, end, end)]):
            written = section.body[token.start : token.end]
            if token.type == "NAME":
                name = speller.spelling(token.value)
                # `hand = A K` works in every dialect; it stays where it holds a comment or a line.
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
        # All that the lexer drops after FORCE is a `delay`.
        yield from commented_out(section.body, token.end, following.start)


def _exact_equalities(section: Section, values: Values) -> Iterator[int]:
    """Where the right side starts, for each `=` whose sides no rounding can change."""

    def is_round(node: tree.Expression) -> bool:
        value = values.of(section, node)
        return value.whole and (value.low >= 0 or value.unit is Unit.ACTION)

    for node in tree.walk(section.tree):
        match node:
            case tree.Chain((left, right), ("~~",)) if is_round(left) and is_round(right):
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
            return f"0 {aside(name)}"
        if key in self._sections or not self._names.exists(key):
            return self._renamed.get(key, key)
        if held := _HOLDERS.fullmatch(key):
            before, inner, after = (part for part in held.groups() if part is not None)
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
            return f"({text}) {aside(name)}" if text[0] == "-" else f"{text} {aside(name)}"
        return f"({text})" if " " in text else self.spelling(text)

    def _multiplexed(self, name: str, suffixes: tuple[str, ...], new_target: str) -> str:
        """An old stem before a suffix, as in `ptt_vpip_raischair`, given one target's new text."""
        if new_target.startswith("(-1)"):
            return f"({suffixes[0]} < 0 ? 0 : -1) {aside(name)}"
        stem = new_target[: -len(suffixes)]
        return "_".join((stem, *suffixes)) if re.fullmatch(r"[\w$]+", new_target) else name
