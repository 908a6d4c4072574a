"""The choice of compiler. `scripts/check_install.py` builds with each."""

import shutil
import sys

import pytest

from ohscript.version import VERSION
from tests.limits.process import finish, needs_linux, start
from toolchain import backend, zig


@pytest.fixture
def requirements(monkeypatch):
    monkeypatch.setattr(backend.build_meta, "get_requires_for_build_wheel", lambda _: [])
    return backend.get_requires_for_build_wheel


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gcc"), reason="needs gcc")
def test_zig_is_not_asked_for_beside_a_compiler(requirements, monkeypatch):
    monkeypatch.setenv("CC", "gcc")
    assert requirements() == []


@pytest.mark.parametrize("compiler", ["no-such-compiler", "false"])
def test_zig_is_asked_for_if_the_compiler_is_missing_or_broken(compiler, requirements, monkeypatch):
    monkeypatch.setenv("CC", compiler)
    monkeypatch.setenv("DISTUTILS_USE_SDK", "1")  # hides MSVC
    assert requirements() == [zig.REQUIREMENT]


@needs_linux
def test_the_version_names_the_path():
    _, out, _ = finish(start("--version", environment={"OHSCRIPT_PORTABLE": "1"}))
    assert out.decode() == f"ohscript {VERSION} (portable)\n"
