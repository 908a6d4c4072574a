"""Describes the C extension `ohscript._core` to cffi. setup.py runs this from the project root."""

import re
from pathlib import Path

from cffi import FFI

SOURCES = Path("csrc")
# cffi has no preprocessor. It understands a `#define` of a number, and no other directive.
OTHER_DIRECTIVES = re.compile(r"^#(?!define \w+ \d+$).*$", re.MULTILINE)

ffi = FFI()
ffi.cdef(OTHER_DIRECTIVES.sub("", (SOURCES / "core.h").read_text(encoding="utf-8")))
ffi.set_source(
    "ohscript._core",
    '#include "core.h"',
    sources=sorted(file.as_posix() for file in SOURCES.glob("*.c")),
    depends=sorted(file.as_posix() for file in SOURCES.glob("*.h")),
    include_dirs=[SOURCES.as_posix()],
    py_limited_api=True,
)
