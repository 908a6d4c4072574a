"""Spot tests: `SPOT => action`, in a formula's comments or in a `.spots` file beside it."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from ohscript.authoring.spot_tests.expectations import ExpectedValue, read_expectation
from ohscript.authoring.spot_tests.results import ARROW, Outcome, SpotTest, SpotTestResults
from ohscript.errors import Error, StateError
from ohscript.files import StrPath, read_bytes, text_of
from ohscript.game.moves import RAISE, Play
from ohscript.game.spot_words import amount_text
from ohscript.game.state import GameState
from ohscript.language import FormulaFile
from ohscript.language.formula import COMMENT
from ohscript.language.reader import MAX_FILE_SIZE
from ohscript.runtime.players import require_player
from ohscript.runtime.session import Session, WarningHandler
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.runtime.wording import NOTHING, error_line, short_action, value_text

SUFFIX = ".spots"

# Without its colon the word still marks a test, if an arrow follows.
_MARK = re.compile(r"(?:^[\s*/]*+|//\s*+)spot(?:\s*+:|s?\b:?(?=.*=>))", re.IGNORECASE)
_REMARK = re.compile(r"//|#")


def spot_test_line(state: GameState, play: Play | None) -> str:
    """A line for a `.spots` file that expects `play`."""
    if play is None or play.action is not RAISE or play.amount is None:
        return f"{state} {ARROW} {play.action if play else NOTHING}"
    return f"{state} {ARROW} raise {amount_text(state.table.chips(play.amount), state.table)}"


def spots_file_of(formula: StrPath) -> Path:
    return Path(formula).with_suffix(SUFFIX)


def find_spot_tests(strategy: Strategy, more: Iterable[StrPath] = ()) -> list[SpotTest]:
    """Those in the comments of the bot's own files, in the file beside it, and in `more` files."""
    bot = strategy.program.files[-1]
    beside = spots_file_of(bot.file)
    # A link could lead out of a stranger's folder, and a line that is no test is quoted.
    is_beside = Path(bot.file).is_file() and beside.is_file() and not beside.is_symlink()
    paths = [*([beside] if is_beside else []), *map(Path, more)]
    parts = (file for file in strategy.program.files if file.is_part_of_bot)
    tests = [test for file in (*parts, bot) for test in in_comments(file)]
    for path in {os.path.realpath(path): path for path in paths}.values():
        tests += in_spots_file(_read(path), os.fspath(path))
    return tests


def _read(path: Path) -> str:
    data = read_bytes(path, MAX_FILE_SIZE)
    # Windows PowerShell's `>>` appends UTF-16, whatever the file began in.
    if not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = data.replace(BOM_UTF16_LE, b"").replace(b"\0", b"")
    return text_of(data)


def in_spots_file(text: str, file: str) -> Iterator[SpotTest]:
    """Every line is a test, but for blanks and comments. A pasted `// spot:` line is one too."""
    for number, line in enumerate(text.split("\n"), 1):
        mark = _MARK.match(line)
        if (test := _without_remark(line[mark.end() :] if mark else line)) or mark:
            yield SpotTest(file, number, test)


def in_comments(formula: FormulaFile) -> Iterator[SpotTest]:
    source = formula.source
    # A header ends any comment, so each section is searched apart.
    starts = sorted({0, *(section.header[0] for section in formula.sections)})
    for start, end in zip(starts, [*starts[1:], len(source.text)], strict=True):
        for comment in COMMENT.finditer(source.text, start, end):
            for index, line in enumerate(comment[0].removesuffix("*/").split("\n")):
                if (test := _in_comment_line(line)) is not None:
                    yield SpotTest(source.file, source.position(comment.start())[0] + index, test)


def _in_comment_line(line: str) -> str | None:
    if mark := _MARK.search(line):
        return _without_remark(line[mark.end() :])
    if ARROW not in line:
        return None
    # Arrows are common in prose, so an unmarked line is a test only if it starts with a spot.
    test = _without_remark(line.lstrip(" \t*/"))
    try:
        GameState.parse(test.partition(ARROW)[0])
    except StateError:
        return None
    return test


def _without_remark(text: str) -> str:
    return " ".join(_REMARK.split(text, maxsplit=1)[0].split())


def run_spot_tests(
    strategy: Strategy,
    setup: Setup,
    more: Iterable[StrPath] = (),
    on_warning: WarningHandler | None = None,
) -> SpotTestResults:
    """Each test has a session of its own, so their order does not matter."""
    once = on_warning and cache(on_warning)
    results = SpotTestResults()
    for test in find_spot_tests(strategy, more):
        session = Session(strategy, setup, on_warning=once)
        try:
            results.append(_run(test, session, setup))
        except Error as error:
            results.append(Outcome(test, "error", error_line(error)))
    return results


def _run(test: SpotTest, session: Session, setup: Setup) -> Outcome:
    if test.text.count(ARROW) != 1:
        raise Error("a test is a spot, one `=>`, and what is expected: `AhKh => raise 3`")
    state = setup.apply(GameState.parse(test.spot))
    expected = read_expectation(test.expected, state)
    if isinstance(expected, ExpectedValue):
        found = session.evaluate(expected.expression, state, setup.given)
        wanted = session.evaluate(expected.value, state, setup.given)
        is_truth = expected.value in ("true", "false") and found in (0, 1)
        text = str(bool(found)).lower() if is_truth else value_text(found)
        return Outcome(test, "passed" if expected.is_met_by(found, wanted) else "failed", text)
    require_player(session.strategy.program)
    decision = session.decide(state, setup.given)
    status: Literal["passed", "failed"] = "passed" if expected.is_met_by(decision) else "failed"
    return Outcome(test, status, short_action(decision), decision)
