import gc
import json
import os
import textwrap
from typing import NamedTuple

import pytest

from ohscript.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def pytest_collection_finish():
    """As the command does. Otherwise the collector searches all the tests again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["OHSCRIPT_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["OHSCRIPT_DATA_DIR"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `ohscript` in this process."""
    monkeypatch.setenv("COLUMNS", "110")

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty working folder. The text's first line is line 1."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, text):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write_file
