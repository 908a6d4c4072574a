"""The lines of a `.tm` file as records, and records as lines."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ohscript.errors import Diagnostic, Error, FileError

MAX_IMAGE_PIXELS = 30_000
MAX_GLYPH_COLUMNS = 31
MAX_FINDINGS = 100
KIND_NAMES = {
    "z": "size",
    "s": "string",
    "r": "region",
    "t": "glyph",
    "p": "hash point",
    "h": "hash",
    "i": "image",
}

_BLANKS = " \t\r\n\f\v"
_WORD = re.compile(r"[^ \t]+")
_HEAD = re.compile(r"(?:([zsri])|(t[0-9]|[ph][0-3]))\$([^ \t]*)")
_VERSION = re.compile(r"\.o[sh]db(\d?)")
_HEX_DIGITS = re.compile("[0-9A-Fa-f]*")


class _Form(NamedTuple):
    pattern: re.Pattern[str]
    words: str
    base: int = 0  # of a number


_WHOLE = _Form(re.compile(r"[-+]?[0-9]{1,10}"), "a whole number", 10)
_HEX = _Form(re.compile(r"(?:0[xX])?[0-9A-Fa-f]{1,8}"), "a hex number of up to 8 digits", 16)
_TRANSFORM = _Form(_WORD, "a word")
# No region is ever read here, and forks of OpenHoldem add transforms, so another one only warns.
_KNOWN_TRANSFORM = re.compile("[NCI]|H[0-3]|T[0-9]")
_FIELDS = {
    "z": {"width": _WHOLE, "height": _WHOLE},
    "r": dict.fromkeys(("left", "top", "right", "bottom"), _WHOLE)
    | {"colour": _HEX, "radius": _WHOLE, "transform": _TRANSFORM},
    "p": {"x": _WHOLE, "y": _WHOLE},
    "h": {"hash": _HEX},
    "i": {"width": _WHOLE, "height": _WHOLE},
}
# As OpenHoldem's editor writes the kinds that go by name.
LAYOUTS = {
    "z": "z${:<16} {}  {}",
    "s": "s${:<25} {}",
    "r": "r${:<18} {:3} {:3} {:3} {:3} {:8x} {:4} {}",
}


class TableMapError(Error, ValueError):
    """A table map does not load. `diagnostics` holds every finding, warnings included."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        errors = "\n".join(str(found) for found in self.diagnostics if found.severity == "error")
        return f"the table map has errors\n{errors}"


class MapRecord(NamedTuple):
    prefix: str  # `s`, or `t0` with a group
    name: str
    fields: tuple[int | str, ...]  # an image's rows follow its size
    line: int

    @property
    def kind(self) -> str:
        return self.prefix[0]

    @property
    def key(self) -> tuple[object, ...]:
        """What no two records may share."""
        if self.kind in LAYOUTS:
            return self.prefix, self.name
        return self.prefix, self.name if self.kind == "i" else "", self.fields

    def __str__(self) -> str:
        return LAYOUTS[self.kind].format(self.name, *self.fields).rstrip()


class BadRecord(Error):
    def __init__(self, code: str, message: str, word: re.Match[str] | None = None) -> None:
        super().__init__(message)
        self.code, self.word = code, word

    def diagnostic(self, file: str, number: int, line: str) -> Diagnostic:
        indent, source = len(line) - len(line.lstrip(_BLANKS)), line.rstrip(_BLANKS)
        start, end = self.word.span() if self.word else (0, len(source) - indent)
        place = (file, number, indent + start + 1, end - start, source)
        return Diagnostic(self.code, str(self), "error", *place)


def split_lines(text: str) -> list[str]:
    """With their ends. `str.splitlines` would also break at bytes that a glyph can be."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def read_records(lines: Sequence[str], file: str) -> tuple[list[MapRecord], list[Diagnostic]]:
    """The first record of each key, and what is wrong with the rest."""
    records: dict[tuple[object, ...], MapRecord] = {}
    errors: list[Diagnostic] = []
    warnings: list[Diagnostic] = []
    done = _version_line(lines, file)
    while done < len(lines) and len(errors) < MAX_FINDINGS:
        line = lines[done]
        number = done = done + 1
        text = line.strip(_BLANKS)
        if not text or text.startswith("//") or _VERSION.match(text):
            continue
        rows = _pixel_rows(lines, done) if text.startswith("i$") else []
        done += len(rows)
        try:
            record = read_record(text, number, rows)
        except BadRecord as fault:
            errors.append(fault.diagnostic(file, number, line))
            continue
        transform = str(record.fields[-1]) if record.kind == "r" else "N"
        if not _KNOWN_TRANSFORM.fullmatch(transform) and len(warnings) < MAX_FINDINGS:
            message = f"the transform `{transform[:20]}` is not N, C, I, H0 to H3 or T0 to T9"
            warnings.append(Diagnostic("unknown-transform", message, "warning", file, number))
        first = records.setdefault(record.key, record)
        if first is not record and len(warnings) < MAX_FINDINGS:
            message = f"this {KIND_NAMES[record.kind]} repeats line {first.line}, which wins"
            warnings.append(Diagnostic("repeated-record", message, "warning", file, number))
    return list(records.values()), errors + warnings


def _version_line(lines: Sequence[str], file: str) -> int:
    for number, line in enumerate(lines, start=1):
        if text := line.lstrip("\ufeff").strip(_BLANKS):
            version = _VERSION.match(text)
            if version and version[1] == "2":
                return number
            if version:
                raise FileError(f"{file}:{number}: only version 2 table maps (`.osdb2`) are read")
            raise FileError(f"{file}:{number}: this is not a table map, which starts with `.osdb2`")
    raise FileError(f"{file}: this is not a table map: it is empty")


def _pixel_rows(lines: Sequence[str], start: int) -> list[str]:
    """The lines up to the next record, comment or gap, so that one bad row is one error."""
    rows = []
    for index in range(start, len(lines)):
        row = lines[index].strip(_BLANKS)
        if not row or "$" in row or row.startswith(("//", ".")):
            break
        rows.append(row.lower())
    return rows


def read_record(text: str, line: int = 0, rows: Sequence[str] = ()) -> MapRecord:
    """From a trimmed line and, for an image, the rows of pixels below it."""
    head = _HEAD.match(text)
    if not head:
        kinds = "`z$`, `s$`, `r$`, `t0$` to `t9$`, `p0$` to `p3$`, `h0$` to `h3$` or `i$`"
        message = f"this is not a record, which starts with {kinds}"
        raise BadRecord("unknown-record", message, _WORD.match(text))
    prefix, name, kind = head[1] or head[2], head[3], text[0]
    if kind == "p":
        return MapRecord(prefix, "", _fields(kind, text, text.index("$") + 1), line)
    if not name:
        raise BadRecord("missing-field", f"this {KIND_NAMES[kind]} has no name after `$`", head)
    if kind == "s":
        value = text[head.end() :].strip(_BLANKS)
        if not value and name != "titletext":
            raise BadRecord("missing-field", f"`{head[0]}` has no value", head)
        return MapRecord(prefix, name, (value,), line)
    if kind == "t":
        words = list(_WORD.finditer(text, head.end()))[:MAX_GLYPH_COLUMNS]
        if not words:
            raise BadRecord("missing-field", "this glyph has no columns of pixels", head)
        return MapRecord(
            prefix, name, tuple([_value("column", _HEX, word) for word in words]), line
        )
    fields = _fields(kind, text, head.end())
    if kind == "i":
        _check_image(int(fields[0]), int(fields[1]), rows, line)
    return MapRecord(prefix, name, (*fields, *rows), line)


def _fields(kind: str, text: str, start: int) -> tuple[int | str, ...]:
    forms = _FIELDS[kind]
    pairs = zip(forms.items(), _WORD.finditer(text, start), strict=False)
    values = tuple([_value(field, form, word) for (field, form), word in pairs])
    if missing := list(forms)[len(values) :]:
        raise BadRecord("missing-field", f"this {KIND_NAMES[kind]} lacks its {', '.join(missing)}")
    return values


def _value(field: str, form: _Form, word: re.Match[str]) -> int | str:
    if not form.pattern.fullmatch(word[0]):
        raise BadRecord("bad-field", f"the {field} must be {form.words}", word)
    return int(word[0], form.base) if form.base else word[0]


def _check_image(width: int, height: int, rows: Sequence[str], line: int) -> None:
    if min(width, height) < 0 or width * height > MAX_IMAGE_PIXELS:
        raise BadRecord("bad-image", f"an image has 0 to {MAX_IMAGE_PIXELS:,} pixels")
    if width and len(rows) != height:
        raise BadRecord("bad-image", f"this image needs {height} rows of pixels, not {len(rows)}")
    for number, row in enumerate(rows, start=line + 1):
        if len(row) != 8 * width or not _HEX_DIGITS.fullmatch(row):
            raise BadRecord("bad-image", f"the row on line {number} is not {8 * width} hex digits")
