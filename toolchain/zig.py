"""Compiles an extension with Zig, a C compiler that pip can install. It builds for any system."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from setuptools import Extension
from setuptools.errors import CompileError, PlatformError

# Zig's releases break things, so this is the one that has been tried.
REQUIREMENT = "ziglang==0.17.1"

# `make wheels` sets these, to a key of WHEELS and to the folder of a Python for that system.
CROSS_WHEEL, CROSS_PYTHON = "OHSCRIPT_CROSS_WHEEL", "OHSCRIPT_CROSS_PYTHON"


class System(NamedTuple):
    zig_name: str
    conda_name: str


# By the wheel's platform tag.
WHEELS = {
    "win_amd64": System("x86_64-windows-gnu", "win-64"),
    "macosx_11_0_arm64": System("aarch64-macos.11.0", "osx-arm64"),
    "macosx_11_0_x86_64": System("x86_64-macos.11.0", "osx-64"),
    "manylinux_2_17_x86_64": System("x86_64-linux-gnu.2.17", "linux-64"),
    "manylinux_2_17_aarch64": System("aarch64-linux-gnu.2.17", "linux-aarch64"),
}
_WINDOWS_PROCESSORS = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}


class TargetPython(NamedTuple):
    """The Python that will import the extension."""

    system: str  # as Zig names it
    folder: Path
    headers: list[Path]  # the first has Python.h

    @property
    def is_windows(self) -> bool:
        return "-windows" in self.system


def cross_target() -> TargetPython | None:
    if CROSS_WHEEL not in os.environ:
        return None
    folder = Path(os.environ[CROSS_PYTHON])
    headers = [file.parent for file in folder.glob("include/**/Python.h")] or [folder / "include"]
    return TargetPython(WHEELS[os.environ[CROSS_WHEEL]].zig_name, folder, headers)


def target_python() -> TargetPython:
    headers = [Path(sysconfig.get_path(name)) for name in ("include", "platinclude")]
    return cross_target() or TargetPython(_this_system(), Path(sys.base_prefix), headers)


def _this_system() -> str:
    if sys.platform == "win32":
        # Python's own processor, since an x64 Python also runs on an Arm machine.
        return f"{_WINDOWS_PROCESSORS[sysconfig.get_platform()]}-windows-gnu"
    if sys.platform == "darwin":
        return f"{platform.machine().replace('arm64', 'aarch64')}-macos.11.0"
    library = "gnu.2.17" if platform.libc_ver()[0] == "glibc" else "musl"
    return f"{platform.machine()}-{sys.platform}-{library}"


def build(extension: Extension, flags: list[str], python: TargetPython, output: Path) -> None:
    if find_spec("ziglang") is None:
        raise PlatformError(f"there is no C compiler: install one, or `pip install {REQUIREMENT}`")
    # Without a target, Zig uses all of this processor's instructions, and others crash on them.
    command = [sys.executable, "-m", "ziglang", "cc", "-target", python.system]
    command += ["-shared", "-s", "-DNDEBUG", *flags]
    command += [f"-I{folder}" for folder in (*extension.include_dirs, *python.headers)]
    command += [*map(str, extension.sources), *_system_flags(python)]
    # Zig leaves a large cache, and on Windows more files beside its output.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = Path(folder, output.name)
        caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), folder)
        if subprocess.run([*command, "-o", built], env=os.environ | caches).returncode:
            raise CompileError(f"Zig could not build {extension.name} for {python.system}")
        output.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(built, output)


def _system_flags(python: TargetPython) -> list[str]:
    if python.is_windows:
        return [str(python.folder / "libs" / "python3.lib")]
    if "-macos" in python.system:
        # Python's functions are found when the extension is imported.
        return ["-undefined", "dynamic_lookup"]
    # Debian's pyconfig.h only includes another, by its path from the folder above.
    return ["-idirafter", str(python.headers[0].parent)]
