"""Follows docs/tutorial.md as a reader does, and holds each command to the output shown."""

import os
import re
import shlex
import shutil
from pathlib import Path

from tests.running import running
from tests.support import ROOT

BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
CLOCK = re.compile(r"\d\d:\d\d:\d\d")


def output_of(cli, line, shown):
    program, *words = shlex.split(line)
    if program == "cd":
        os.chdir(*words)
        return ""
    if words[0] == "watch":
        with running(*words) as watch:
            return watch.until(shown.splitlines()[-1])
    result = cli(*words)
    assert result.status == (" failed" in shown), line
    return (result.out + result.err).replace(os.sep, "/")


def test_every_command_prints_what_the_tutorial_shows(cli, write, monkeypatch):
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    commands = 0
    for name, kind, text in BLOCK.findall(tutorial):
        if kind == "diff":
            old, new = (line[1:] for line in text.splitlines())
            assert old in Path("bot.ohf").read_text()
            shutil.copyfile("bot.ohf", "old.ohf")
            write("bot.ohf", Path("bot.ohf").read_text().replace(old, new))
        elif kind != "console":
            write(name, text)
        for step in re.split(r"(?m)^\$ ", text)[1:]:
            line, _, shown = step.partition("\n")
            printed, shown = (CLOCK.sub("", t) for t in (output_of(cli, line, shown), shown))
            # A line of dots stands for any output.
            assert printed if shown == "...\n" else printed == shown, line
            commands += 1
    assert commands == tutorial.count("\n$ ") > 0
