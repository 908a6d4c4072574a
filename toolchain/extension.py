"""Chooses the compiler for the C extension, and its flags."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, PlatformError

from toolchain import zig

MSVC_FLAGS = ["/std:c11", "/O2"]
# Fused multiply-adds would round differently from one processor to the next.
GCC_FLAGS = ["-std=c11", "-O3", "-g0", "-ffp-contract=off"]  # Clang and Zig take these too

_PROBE = "#include <string.h>\nvoid PyInit_probe(void) {}\n"


def needs_zig() -> bool:
    return zig.cross_target() is not None or not _has_compiler()


def _has_compiler() -> bool:
    """Whether setuptools can build an empty extension. A `cc` on the path does not prove that."""
    # Without Apple's tools, running `cc` opens a window that offers to install them.
    if sys.platform == "darwin" and "CC" not in os.environ:
        if subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode:
            return False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "probe.c")
        source.write_text(_PROBE, encoding="utf-8")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        try:
            command.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


class BuildExtension(build_ext):
    """Runs Zig directly, since setuptools on Windows can drive only MSVC and MinGW."""

    def build_extension(self, ext: Extension) -> None:
        python = zig.target_python()
        if not (python.headers[0] / "Python.h").exists():
            raise PlatformError(
                f"Python's C headers are not in {python.headers[0]}: "
                "install python3-dev on Debian or Ubuntu, or python3-devel on Fedora"
            )
        if needs_zig():
            zig.build(ext, GCC_FLAGS, python, Path(self.get_ext_fullpath(ext.name)))
        else:
            is_msvc = self.compiler.compiler_type == "msvc"
            ext.extra_compile_args = MSVC_FLAGS if is_msvc else GCC_FLAGS
            super().build_extension(ext)

    def get_ext_filename(self, fullname: str) -> str:
        if python := zig.cross_target():
            return str(Path(*fullname.split("."))) + (".pyd" if python.is_windows else ".abi3.so")
        return str(super().get_ext_filename(fullname))  # type: ignore[no-untyped-call]
