"""A formula file's text to its sections, with every fault that needs no knowledge of names."""

import os
import re

from ohscript import files
from ohscript.errors import Diagnostic
from ohscript.language import headers, lists, words
from ohscript.language.cache import BODIES, Key
from ohscript.language.dialects import shanky, winholdem
from ohscript.language.formula import Dialect, FormulaFile, Section, SourceFile
from ohscript.language.headers import Piece
from ohscript.language.library_lines import library_lines

MAX_FILE_SIZE = 32 * files.MEGABYTE

_STREET_FUNCTIONS = frozenset(f"f${street}" for street in words.STREETS)
_NOTES = {
    "winholdem": "this file is in the OH-script of WinHoldem's time",
    "shanky": "this file is a Shanky-style profile",
    "2012": "this file is in the OpenPPL layout of 2012",
}


def read_formula(path: files.StrPath) -> FormulaFile:
    """Raises only if the file cannot be read or is too large."""
    return parse_formula(files.read_text(path, MAX_FILE_SIZE), os.fspath(path))


def parse_formula(text: str, file: str = "") -> FormulaFile:
    """Never raises: whatever is wrong is in the diagnostics, in the order of the text."""
    if len(text) > MAX_FILE_SIZE:
        return _too_large(file)
    source = SourceFile(files.plain_lines(text), file)
    faults: list[Diagnostic] = []
    pieces = headers.cut_at_headers(source.text)
    libraries = library_lines(source.text, pieces, faults)
    dialect = shanky.dialect_of(source.text[: pieces[0].end], faults)
    if dialect != "current":
        pieces = shanky.cut_at_words(source.text, pieces, dialect, faults)
        faults += filter(None, [pieces[0].fault])
    elif any(piece.name in winholdem.TELLTALE_SECTIONS for piece in pieces):
        dialect = "winholdem"
    sections = [_section(source, piece, dialect, faults) for piece in pieces[1:]]
    winholdem.translate_sections(sections)
    if dialect != "winholdem":
        _check_street_names(sections, faults)
    _parse_bodies(sections, faults, file)
    if not sections and not libraries:
        faults = [f for f in faults if f.severity == "error"] or [_no_sections(source.text)]
    elif dialect != "current":
        message = f"{_NOTES[dialect]}, and is translated as it loads"
        advice = "`ohscript upgrade` rewrites it in today's dialect"
        if lists.has_old_lists(dialect) and any(section.kind == "list" for section in sections):
            message += "; in its lists, `AK` means `AKo` only"
        faults.insert(0, Diagnostic.at("old-dialect", message, 0, 0, advice, "note"))
    return _finished(source, dialect, sections, faults)._replace(library_lines=libraries)


def parse_expression(text: str, file: str = "expression") -> FormulaFile:
    """A file whose one function has `text` as its body: an expression, or WHEN rules."""
    if len(text) > MAX_FILE_SIZE:
        return _too_large(file)
    source = SourceFile(files.plain_lines(text), file)
    section = Section(source, "", "function", "current", (0, 0), source.text, 0)
    faults: list[Diagnostic] = []
    _parse_bodies([section], faults)
    if not faults and not section.code.strip():
        section.broken = True
        faults.append(Diagnostic.at("syntax", "the expression is empty", 0, 0))
    return _finished(source, "current", [section], faults)


def _section(
    source: SourceFile, piece: Piece, dialect: Dialect, faults: list[Diagnostic]
) -> Section:
    kind, fault = piece.kind, piece.fault
    body = source.text[piece.start : piece.end]
    if dialect == "winholdem" and piece.name in winholdem.SETTINGS:
        kind = "function"
    if kind is None and fault is None:
        fault = headers.unknown_kind(piece)
        if dialect == "winholdem":
            fault = fault._replace(message=f"{fault.message}; it is skipped", severity="warning")
    elif kind == "text" and re.fullmatch(r"\d+[A-Za-z_]\w*", piece.name) and body.strip():
        message = "a section whose name starts with a digit is a date stamp, and is skipped"
        advice = f"for a function write `##f${piece.name[:60]}##`"
        fault = fault or Diagnostic.at("bad-header", message, *piece.header, advice, "warning")
    section = Section(source, piece.name, kind or "text", dialect, piece.header, body, piece.start)
    if fault:
        faults.append(fault)
        section.broken = fault.severity == "error"
    return section


def _check_street_names(sections: list[Section], faults: list[Diagnostic]) -> None:
    for section in sections:
        street = section.name.lower()
        if street in _STREET_FUNCTIONS and street != section.name:
            section.broken = True
            message = f"`{section.name}` would never be played: the case of a name matters"
            advice = f"write `{street}`"
            faults.append(Diagnostic.at("bad-header", message, *section.header, advice, fix=street))


def _parse_bodies(sections: list[Section], faults: list[Diagnostic], file: str = "") -> None:
    keys: dict[Section, Key] = {
        section: (section.body, section.kind, section.dialect)
        for section in sections
        if section.kind != "text" and not winholdem.is_skipped(section)
    }
    bodies = BODIES.parse_all(keys.values(), file)
    for section, key in keys.items():
        section.parsed = bodies[key]
        for fault in section.parsed.faults:
            faults.append(fault.moved(section.file_offset(0)))
            section.broken |= fault.severity == "error"


def _no_sections(text: str) -> Diagnostic:
    advice = "a function starts with a header in the first column, such as `##f$preflop##`"
    if shanky.has_street_line(text):
        advice = "write each street as `##f$preflop##`, or start a Shanky-style file with `custom`"
    elif "\0" in text:
        advice = "it is not a text file"
    return Diagnostic.at("no-sections", "this file has no section", 0, 0, advice)


def _too_large(file: str) -> FormulaFile:
    message = f"the formula is larger than the limit of {MAX_FILE_SIZE // files.MEGABYTE} MB"
    source = SourceFile("", file)
    section = Section(source, "", "function", "current", (0, 0), "", 0)
    section.broken = True
    return _finished(source, "current", [section], [Diagnostic.at("too-large", message, 0, 0)])


def _finished(
    source: SourceFile, dialect: Dialect, sections: list[Section], faults: list[Diagnostic]
) -> FormulaFile:
    faults.sort(key=lambda fault: fault.start)
    return FormulaFile(source, dialect, tuple(sections), tuple(map(source.locate, faults)))
