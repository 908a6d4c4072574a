"""Describes the C extension `ohscript._core` to cffi. setup.py runs this from the project root."""

import re
import sys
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
    # Fused multiply-adds would round differently from one processor to the next.
    extra_compile_args=["/std:c11", "/O2"]
    if sys.platform == "win32"
    else ["-std=c11", "-O3", "-g0", "-ffp-contract=off"],
    py_limited_api=True,
)
