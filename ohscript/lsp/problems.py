"""Errors and lint as the editor's diagnostics, and the quick fixes for them."""

import re
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from ohscript.authoring.lint import lint_rules
from ohscript.authoring.upgrade import upgrade_edits
from ohscript.errors import Diagnostic
from ohscript.language.edits import Edit
from ohscript.lsp.document import OpenFormula

MAX_DIAGNOSTICS = 1000

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def diagnostics(document: OpenFormula) -> list[types.Diagnostic]:
    """The file's own, errors first. A library's errors are summed up on the first line."""
    everything = document.findings
    own = [found for found in everything if found.file == document.source.file]
    below = [d for d in everything if d.file != document.source.file and d.severity == "error"]
    for found in below[:1]:
        message = f"{Path(found.file).name}, line {found.line}: {found.message}"
        own.append(Diagnostic("library-error", message, help="the formula sits on that file"))
    own.sort(key=lambda found: found.severity != "error")
    return [_diagnostic(document, found) for found in own[:MAX_DIAGNOSTICS]]


def _diagnostic(document: OpenFormula, found: Diagnostic) -> types.Diagnostic:
    return types.Diagnostic(
        range=document.range(found.start, min(found.end, found.start + found.length)),
        message=f"{found.message}\n{found.help}".strip(),
        severity=_SEVERITIES[found.severity],
        code=found.code,
        source="ohscript",
        tags=[types.DiagnosticTag.Unnecessary] if found.is_dead else None,
    )


def quick_fixes(document: OpenFormula, lines: types.Range) -> list[types.CodeAction]:
    return [
        types.CodeAction(
            title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[_diagnostic(document, found)],
            edit=types.WorkspaceEdit(changes={document.uri: list(map(document.text_edit, edits))}),
        )
        for found in document.findings
        if found.file == document.source.file
        and lines.start.line <= found.line - 1 <= lines.end.line
        for title, edits in _fixes(document, found)
    ]


def _fixes(document: OpenFormula, found: Diagnostic) -> Iterator[tuple[str, list[Edit]]]:
    text = document.source.text
    marked = text[found.start : found.end]
    if found.fix is not None:
        title = f"Write `{' '.join(found.fix.split())[:60]}`"
        yield title, [Edit(found.start, found.end, found.fix)]
    if found.code == "undefined-name" and re.fullmatch(r"(f\$|list)\w+", marked):
        gap = "\n" * (2 - text[-2:].count("\n") if text.endswith("\n") else 2)
        yield f"Define `{marked}`", [Edit(len(text), len(text), f"{gap}##{marked}##\n")]
    if found.code == "old-dialect":
        edits = list(upgrade_edits(document.program, document.file))
        yield "Upgrade the file to today's dialect", edits
    if found.severity != "error" and found.code in lint_rules():
        line_start = text.rfind("\n", 0, found.start) + 1
        indent = found.source_line[: len(found.source_line) - len(found.source_line.lstrip())]
        comment = f"// ohscript: ignore {found.code}"
        if text.startswith("##", line_start):
            # Above a header the comment would be in the section before, where it can count.
            line_end = line_start + len(found.source_line)
            edit = Edit(line_end, line_end, "\n" + comment.replace("ignore", "ignore-section"))
        else:
            edit = Edit(line_start, line_start, f"{indent}{comment}\n")
        yield f"Silence `{found.code}` here", [edit]
