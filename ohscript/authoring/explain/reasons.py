"""A reason, and its text: a rule as it stands in the file, and under it each term's yes or no."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import PurePath
from shutil import get_terminal_size

from ohscript.authoring.explain.terms import DIGITS, Term, Terms
from ohscript.runtime.rules import Rule
from ohscript.runtime.wording import short_place, shortened, value_text

_NARROWEST = 80
_HAS_CHOICES = re.compile(r"(?i)\bOR\b|\|\||\?")


@dataclass
class Reason:
    """A rule, or a remark about a function, and the terms that bear it out."""

    remark: str
    rule: Rule | None = None
    terms: Terms = field(default_factory=Terms)
    facts: list[str] = field(default_factory=list)  # the values in the rule's size or result

    @property
    def repeats_its_rule(self) -> bool:
        """Whether its one term only says that the rule's condition is true."""
        terms = self.terms.shown
        if self.rule is None or len(terms) != 1 or terms[0].value != 1 or terms[0].facts:
            return False
        return terms[0].line == self.rule.line and not _HAS_CHOICES.search(self.rule.text)

    @property
    def telling_terms(self) -> Terms:
        """Without a term that repeats the rule, but with what lies behind it."""
        return self.terms.shown[0].because if self.repeats_its_rule else self.terms

    @property
    def notes(self) -> list[str]:
        return [self.remark, *self.facts] if self.remark else self.facts

    def fields(self) -> dict[str, object]:
        """As JSON has it."""
        return {**asdict(self), "rule": self.rule and self.rule._asdict()}


def reason_lines(reasons: Iterable[Reason], *, whole: bool = False) -> Iterator[str]:
    """Unless `whole`, long rules and terms are cut to the terminal's width."""
    width = 10**9 if whole else max(_NARROWEST, get_terminal_size((110, 0)).columns) - 9
    heading = None
    for reason in reasons:
        rule = reason.rule
        if rule is None:
            yield reason.remark
            continue
        if (rule.file, rule.function) != heading:
            heading = rule.file, rule.function
            yield f"{short_place(rule)}, in {rule.function}"
        yield _row(rule.line, shortened(rule.text, width))
        if reason.notes:
            yield _row("", f"  {shortened('; '.join(reason.notes), width - 2)}")
        yield from _term_lines(reason.telling_terms, rule.file, rule.line, "  ", width)


def _row(line: int | str, text: str) -> str:
    return f"{line:>5} | {text}"


def _term_lines(terms: Terms, file: str, line: int, indent: str, width: int) -> Iterator[str]:
    for term in terms.shown:
        verdict = "no " if not term.value else "yes" if term.value == 1 else "   "
        text, note = _words(term, file)
        room = max(40, width - len(indent) - len("yes  "))
        number = "" if (term.file, term.line) == (file, line) else term.line
        if len(f"{text}   {note}") <= room:
            yield _row(number, f"{indent}{verdict}  {text}   {note}".rstrip())
        else:
            yield _row(number, f"{indent}{verdict}  {shortened(text, room)}")
            if note:
                yield _row("", f"{indent}     {shortened(note, room)}")
        yield from _term_lines(term.because, term.file, term.line, f"{indent}  ", width)
    if terms.left_out:
        yield _row("", f"{indent}     and {terms.left_out:,} more (--full shows all)")


def _words(term: Term, file: str) -> tuple[str, str]:
    text, notes = term.text, [*term.facts]
    if notes and notes[0].startswith(f"{text} is "):
        text = notes.pop(0)
    elif term.value not in (0, 1):
        text = f"{text} is {value_text(term.value, DIGITS)}"
    if term.file != file:
        notes.append(f"in {PurePath(term.file).name}")
    return text, f"({', '.join(notes)})" if notes else ""
