"""Finds spots in which a rule fires, a condition holds or an action is played."""

from collections.abc import Iterable, Mapping

from ohscript.analysis.find.question import Question
from ohscript.analysis.find.result import FindResult
from ohscript.analysis.find.search import SpotSearch
from ohscript.files import StrPath
from ohscript.runtime.players import require_player
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy, load

__all__ = ["FindResult", "find"]


def find(
    strategy: Strategy | StrPath,
    line: int | None = None,
    *,
    where: str | None = None,
    action: str | None = None,
    file: str = "",
    table: str | Iterable[str] = (),
    own_line: bool = False,
    tries: int | None = None,
    seed: int = 0,
    given: Mapping[str, float] | None = None,
) -> FindResult:
    """Spots that meet all of `line`, `where` and `action`; with none of them, one for each rule.

    file:     the library that `line` is in, if not the bot.
    action:   as in a spot test: `fold`, `all-in`, `call or raise`, `not fold`.
    table:    as in spot text, such as `9max 40bb`; by default the formula's own game.
    own_line: only spots in which hero's earlier moves are the formula's.
    tries:    the most spots to decide.
    """
    strategy = strategy if isinstance(strategy, Strategy) else load(strategy)
    require_player(strategy.program)
    question = Question(strategy.program, line, file, where, action, given)
    tables = [table] if isinstance(table, str) else list(table)
    search = SpotSearch(strategy, Setup(seed, given), question, tables, tries, own_line=own_line)
    for _ in search.run():
        pass
    return search.result()
