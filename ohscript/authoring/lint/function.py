"""One function being linted, with what the rules need to know about its expressions."""

from collections.abc import Hashable
from functools import cached_property

from ohscript.authoring.lint.registry import LintRule
from ohscript.authoring.lint.values import KnownValue, Values
from ohscript.authoring.lint.variables import Variables
from ohscript.errors import Diagnostic
from ohscript.language import Section, tree
from ohscript.language.formula import Span
from ohscript.language.lexer import quoted
from ohscript.runtime.standard import FALLBACKS
from ohscript.symbols.depends import EFFECT
from ohscript.symbols.registry import Symbol


class LintedFunction:
    def __init__(self, section: Section, values: Values, variables: Variables) -> None:
        self.section = section
        self.values = values
        self.nodes = list(tree.walk(section.tree))
        self.chains = [node for node in self.nodes if isinstance(node, tree.Chain)]
        self.variables = variables

    @property
    def is_street(self) -> bool:
        return self.section.role in FALLBACKS

    @property
    def has_own_default(self) -> bool:
        """Whether a layer defines the `Default…` function that answers where its rules run out."""
        return self.is_street and self.values.defines(FALLBACKS[self.section.role])

    def value(self, node: tree.Expression) -> KnownValue:
        return self.values.of(self.section, node)

    def symbol(self, node: tree.Expression) -> Symbol | None:
        return self.values.symbol(self.section, node)

    def key(self, node: tree.Name) -> str:
        return self.values.meaning(self.section, node.name)[0]

    def identity(self, node: tree.Node) -> int:
        """A number that two expressions share only if they always have the same value."""
        return self._identities[id(node)]

    @cached_property
    def _identities(self) -> dict[int, int]:
        known: dict[int, int] = {}
        for node in reversed(self.nodes):
            below = tuple([known[id(child)] for child in tree.children(node)])
            is_bracket = isinstance(node, tree.Bracket)
            parts = (self._label(node), below)
            known[id(node)] = below[0] if is_bracket else self.values.identity(parts)
        return known

    def _label(self, node: tree.Node) -> Hashable:
        match node:
            case tree.Name():
                key, meaning = self.values.meaning(self.section, node.name)
                symbol = meaning and meaning.symbol
                has_effect = symbol and symbol.depends & EFFECT
                if has_effect or self.variables.changes_in(self.section, key):
                    return object()  # equal to nothing, not even another read of the name
                return key if not symbol or symbol.value is None else symbol.value
            case tree.Number():
                return node.value
            case tree.Chain() | tree.Prefix():
                return node.operators
            case tree.Power():
                return node.prefixes
            case tree.WhenAction():
                return (node.kind,)
        return type(node).__name__, None

    def text(self, span: Span) -> str:
        return self.section.text(span)

    def quoted(self, span: Span) -> str:
        """The text of `span` in backticks, cut short enough for a message."""
        return quoted(self.section.code[span.start : min(span.end, span.start + 200)])

    def line(self, span: Span) -> int:
        return self.section.position(span.start)[0]

    def finding(
        self, span: Span, rule: LintRule, message: str, help: str, fix: str | None = None
    ) -> Diagnostic:
        """`fix` is the text to put in the place of `span`."""
        return rule.finding(self.section, span, message, help, fix)

    def source(self, start: int, end: int) -> str:
        """A stretch of the body as written, comments included."""
        return self.section.body[start:end]


def between(first: Span, last: Span) -> Span:
    """The span from the start of `first` to the end of `last`."""
    return tree.Number(0, first.start, last.end)
