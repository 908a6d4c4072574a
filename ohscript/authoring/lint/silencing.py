"""`// ohscript: ignore CODE` comments, which hide findings of a line, a section or a file."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator

from ohscript.authoring.lint.registry import declare_rule, lint_rules
from ohscript.errors import Diagnostic, did_you_mean
from ohscript.language import FormulaFile

BAD_IGNORE = declare_rule("bad-ignore", "A silencing comment names no known code")

_DIRECTIVE = re.compile(
    r"ohscript:[^\S\n]*ignore(?P<scope>-section|-file)?\b"
    r"[^\S\n]*(?P<codes>[\w-]+(?:[^\S\n]*,[^\S\n]*[\w-]+)*)?"
)
_NEXT_CODE = re.compile(r"(?:\s|//.*)*+")
_EVERY_CODE = "*"


class Silencer:
    def __init__(self, file: FormulaFile) -> None:
        self._source = source = file.source
        self._headers = sorted({section.line for section in file.sections})
        # (scope, the line's or section's number, code) for everything that is silenced.
        self._silenced: set[tuple[str, int, str]] = set()
        self._with_codes: list[re.Match[str]] = []
        for found in _DIRECTIVE.finditer(source.text):
            line, column = source.position(found.start())
            before = source.line_text(line)[max(0, column - 200) : column - 1]
            if "//" not in before and "/*" not in before:
                continue
            scope = found["scope"] or "line"
            if scope == "line" and before.lstrip().startswith(("//", "/*")):
                line = self._next_code_line(line)
            self._with_codes += [found] if found["codes"] else []
            for code in _codes(found) or [_EVERY_CODE]:
                self._silenced.add((scope, self._scopes_of(line)[scope], code))

    def _next_code_line(self, line: int) -> int:
        source = self._source
        if re.search(r"\*/\s*\S", source.line_text(line)):
            return line
        gap = _NEXT_CODE.match(source.text, source.offset(line + 1))
        return source.position(gap.end())[0] if gap else line

    def _scopes_of(self, line: int) -> dict[str, int]:
        return {"line": line, "-section": bisect_right(self._headers, line), "-file": 0}

    def silences(self, found: Diagnostic) -> bool:
        """An error cannot be silenced, since it keeps the file from loading."""
        return found.severity != "error" and any(
            (scope, place, code) in self._silenced
            for scope, place in self._scopes_of(found.line).items()
            for code in (found.code, _EVERY_CODE)
        )

    def unknown_codes(self, also_known: Collection[str]) -> Iterator[Diagnostic]:
        rules, advice = lint_rules(), "`ohscript check --codes` lists them"
        for directive in self._with_codes:
            start, end = directive.span("codes")
            for code in _codes(directive):
                if code not in rules and code not in also_known:
                    message = f"`{code[:60]}` is not a lint code{did_you_mean(code[:60], rules)}"
                    found = Diagnostic.at(BAD_IGNORE.code, message, start, end, advice, "warning")
                    yield self._source.locate(found)


def _codes(directive: re.Match[str]) -> list[str]:
    return re.findall(r"[\w-]+", directive["codes"] or "")
