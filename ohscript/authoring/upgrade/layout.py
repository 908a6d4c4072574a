"""The upgrade's edits outside bodies: headers, blocks, option lines and skipped sections."""

import re
from collections.abc import Iterator, Mapping
from itertools import count

from ohscript.language import FormulaFile, Section, headers, words
from ohscript.language.dialects import winholdem
from ohscript.language.edits import Edit
from ohscript.language.formula import blank_comments
from ohscript.runtime.program import Program
from ohscript.runtime.standard import STREET_FUNCTIONS

# WinHoldem's sections that become ordinary functions.
_NEW_NAMES = {
    "f$swag": "f$amount_above_call",
    "f$srai": "f$srai_helper",
    "f$play": "f$play_unused",
    **{name: f"f${name}" for name in ("bankroll", "defcon", "rake")},
}


def new_names(program: Program, file: FormulaFile) -> dict[str, str]:
    """The sections that cannot keep their names in today's dialect, and what they become."""
    renamed: dict[str, str] = {}
    taken = set(program.definitions)
    for section in file.sections:
        if section.name in renamed:
            continue
        if section.role and section.role != section.name:
            renamed[section.name] = section.role
        elif stem := _new_stem(section):
            spellings = (stem + (str(number) if number > 1 else "") for number in count(1))
            renamed[section.name] = next(name for name in spellings if name not in taken)
            taken.add(renamed[section.name])
    return renamed


def _new_stem(section: Section) -> str | None:
    """The section's new name, before any number that makes it unique; None to keep the old."""
    name = section.name
    if section.kind == "text":
        return "f$unused_" + re.sub(r"[^A-Za-z0-9_]", "_", name) if _is_skipped(section) else None
    if section.dialect == "winholdem":
        is_miscased = name.lower() in STREET_FUNCTIONS.values() and name != name.lower()
        return f"{name}_helper" if is_miscased or not section.role else _NEW_NAMES.get(name)
    if headers.kind_of(name) != section.kind or name.upper() in words.KEYWORDS:
        return f"f${name}"
    return None


def _is_skipped(section: Section) -> bool:
    is_unknown = section.kind == "text" and headers.kind_of(section.name) is None
    return (is_unknown and not section.broken) or winholdem.is_skipped(section)


def layout_edits(file: FormulaFile, renamed: Mapping[str, str]) -> Iterator[Edit]:
    text = file.source.text
    done = 0
    for section in file.sections:
        if section.offset is None:
            yield _betsize_section(file, renamed)
            continue
        start, end = section.header
        name = renamed.get(section.name, section.name)
        line_start = text.rfind("\n", 0, start) + 1
        if file.dialect in ("shanky", "2012"):
            yield from _lines_between_bodies(
                text, done, line_start if section.name else section.offset
            )
        done = section.offset + len(section.body)
        if _is_skipped(section):
            yield Edit(start, start + len(text[start : section.offset].rstrip()), f"{name}##")
            for line in re.finditer(r"\S.*", section.body):
                yield Edit(section.offset + line.start(), section.offset + line.start(), "// ")
        elif text.startswith("##", line_start):
            yield Edit(start, end, name)
        elif section.name:
            yield from _word_header(section, name, line_start)
    if file.dialect in ("shanky", "2012"):
        yield from _lines_between_bodies(text, done, len(text))


def _betsize_section(file: FormulaFile, renamed: Mapping[str, str]) -> Edit:
    """Inserts `f$betsize` just above the header of `f$swag`, where it splits no other section."""
    start = file.definitions["f$swag"].header[0] - len("##")
    body = winholdem.BETSIZE_FROM_SWAG.replace("f$swag", renamed.get("f$swag", "f$swag"))
    return Edit(start, start, f"##f$betsize##\n{body}\n\n")


def _word_header(section: Section, name: str, line_start: int) -> Iterator[Edit]:
    """Rewrites `flop` or `NEW LIST 7` as a `##` header, on a line of its own."""
    text = section.source.text
    end = section.header[1]
    lead = text[line_start : section.header[0]]
    kept = lead[: lead.rfind("*/") + 2] + "\n" if "*/" in lead else ""
    line_end = text.find("\n", end)
    rest = text[end : line_end if line_end >= 0 else len(text)]
    if rest.strip():
        end += len(rest) - len(rest.lstrip())
    yield Edit(line_start, end, f"{kept}##{name}##" + "\n" * bool(rest.strip()))
    yield from commented_out(text, end, max(end, section.offset or 0))


def _lines_between_bodies(text: str, start: int, end: int) -> Iterator[Edit]:
    """Between bodies, `END LIST` goes; options, `custom` and the like become comments."""
    code = blank_comments(text[start:end])
    if closer := re.match(r"(?i)end[^\S\n]+(list|symbol)", code):
        line_start = text.rfind("\n", 0, start) + 1
        first, start = start, start + closer.end()
        if not text[line_start:first].strip() and (
            rest := re.match(r"[^\S\n]*\n", text[start:end])
        ):
            first, start = line_start, start + rest.end()
        yield Edit(first, start, "")
    yield from commented_out(text, start, end)


def commented_out(text: str, start: int, end: int) -> Iterator[Edit]:
    """Turn the code between two offsets into comments."""
    code = blank_comments(text[start:end])
    for line in re.finditer(r"[^\s\x1a].*", code):
        first, last = start + line.start(), start + line.end()
        if text[last : last + 1] in ("\n", "") and "/*" not in text[first:last]:
            yield Edit(first, first, "// ")
            continue
        for run in re.finditer(r"\S+(?: \S+)*", line[0]):
            yield Edit(first + run.start(), first + run.end(), block_comment(run[0]))


def block_comment(text: str) -> str:
    return f"/* {text.replace('*/', '* /')} */"
