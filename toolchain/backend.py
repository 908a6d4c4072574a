"""The build backend: setuptools, which also asks pip for Zig if there is no C compiler."""

from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403

from toolchain import zig
from toolchain.extension import needs_zig


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:  # type: ignore[no-redef]
    return build_meta.get_requires_for_build_wheel(config_settings) + _compiler()


def get_requires_for_build_editable(config_settings: Any = None) -> list[str]:  # type: ignore[no-redef]
    return build_meta.get_requires_for_build_editable(config_settings) + _compiler()


def _compiler() -> list[str]:
    return [zig.REQUIREMENT] if needs_zig() else []
