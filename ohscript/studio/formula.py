"""The formula's text, and what is wrong with it."""

from functools import lru_cache
from pathlib import PurePath

from ohscript.authoring import lint
from ohscript.authoring.highlighting import HighlightKind, highlights
from ohscript.errors import Diagnostic
from ohscript.language import FormulaFile
from ohscript.runtime.program import Program
from ohscript.studio.first_spot import spot_for
from ohscript.studio.question import Answer, PageQuestion

MOST_FINDINGS = 500
_WAIT_SECONDS = 0.1
# Names stay plain, since the page colours them by their values.
_CSS_CLASSES: dict[HighlightKind, str] = {
    "comment": "comment",
    "function header": "header",
    "list header": "header",
    "keyword": "keyword",
    "action": "act",
    "number": "literal",
}


def next_save(question: PageQuestion) -> Answer:
    """The last good version and any errors since, once that is not what the page has `seen`."""
    workspace = question.workspace
    while not workspace.wait_for_save(question.text("seen"), _WAIT_SECONDS):
        question.carry_on()
    now = workspace.now
    errors = [found for found in now.version.diagnostics if found.severity == "error"]
    return {
        "stamp": now.stamp,
        "name": PurePath(workspace.formula).name,
        "version": now.version.number,
        "errors": [*map(finding_view, errors[:MOST_FINDINGS])],
        "error_count": len(errors),
        "files": [_file_view(now.program, file) for file in now.program.files],
        "run": workspace.run,
        "first_spot": str(workspace.asked_spot or spot_for(now.version.strategy)),
    }


def findings(question: PageQuestion) -> Answer:
    return _findings(question.now.program)


@lru_cache(maxsize=1)
def _findings(program: Program) -> Answer:
    found = lint.check(program)
    warnings = [diagnostic for diagnostic in found if diagnostic.severity != "note"]
    return {"warnings": [*map(finding_view, warnings[:MOST_FINDINGS])], "count": len(warnings)}


def finding_view(found: Diagnostic) -> Answer:
    """`text` is as `ohscript check` prints it, without the file's folder."""
    text = str(found._replace(file=PurePath(found.file).name))
    return {"file": found.file, "line": found.line, "message": found.message, "text": text}


def _file_view(program: Program, file: FormulaFile) -> Answer:
    """`colours` has [line, column, length, CSS class] for each piece of text, counting from 1."""
    colours = [
        (*file.source.position(start), end - start, _CSS_CLASSES[kind])
        for start, end, kind in highlights(program, file)
        if kind in _CSS_CLASSES
    ]
    sections = [
        {"name": section.name, "kind": section.kind, "line": section.line}
        for section in file.sections
        if section.offset is not None
    ]
    return {"file": file.file, "text": file.source.text, "sections": sections, "colours": colours}
