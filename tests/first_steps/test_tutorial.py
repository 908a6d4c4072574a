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


def side_of(diff, mark):
    return "".join(line[1:] for line in diff.splitlines(True) if line[0] in (mark, " "))


def test_every_command_prints_what_the_tutorial_shows(cli, write, monkeypatch):
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    commands = 0
    for name, kind, text in BLOCK.findall(tutorial):
        if kind == "diff":
            old, new = (side_of(text, mark) for mark in "-+")
            bot = Path("bot.ohf")
            assert bot.read_text().count(old) == 1
            shutil.copyfile(bot, "old.ohf")
            bot.write_text(bot.read_text().replace(old, new))
        elif kind != "console":
            write(name, text)
        for step in re.split(r"(?m)^\$ ", text)[1:]:
            line, _, shown = step.partition("\n")
            printed, shown = (CLOCK.sub("", t) for t in (output_of(cli, line, shown), shown))
            # A line of dots stands for any lines.
            pattern = ".*\n".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
            assert re.fullmatch(pattern, printed, re.DOTALL), f"$ {line}\n{printed}"
            commands += 1
    assert commands == tutorial.count("\n$ ") > 0
