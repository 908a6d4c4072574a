"""What pyproject.toml cannot say: the C extension, and the folders shipped inside the package."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

from toolchain.extension import BuildExtension

SHIPPED_FOLDERS = ("formulas", "tablemaps", "examples")


class BuildWithShippedFolders(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        for folder in SHIPPED_FOLDERS:
            if Path(folder).is_dir():
                self.copy_tree(folder, str(Path(self.build_lib, "ohscript", folder)))


setup(
    cffi_modules=["csrc/build.py:ffi"],
    cmdclass={"build_ext": BuildExtension, "build_py": BuildWithShippedFolders},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
