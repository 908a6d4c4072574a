"""What the results of `leaks` and `tune` share: a formula, its opponents, and edits that gain."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ohscript.analysis import patching
from ohscript.analysis.match import MatchResult, summary
from ohscript.analysis.match.entrants import Player, enter
from ohscript.analysis.match.plan import Plan, make_plan
from ohscript.errors import Error
from ohscript.files import StrPath
from ohscript.language.edits import Edit
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy


def plan_against(
    formula: Player, opponents: Iterable[Player] | Player, setup: Setup, table: Mapping[str, Any]
) -> Plan:
    if isinstance(opponents, Iterable) and not isinstance(opponents, str):
        return make_plan(enter([formula, *opponents]), setup, **table)
    return make_plan(enter([formula, opponents]), setup, **table)


class Improvement(ABC):
    """It fills as the search goes on, and can be read at any time."""

    def __init__(self, plan: Plan, command: str) -> None:
        strategy = plan.entrants[0].plays
        if not isinstance(strategy, Strategy):
            raise Error(f"{command} changes a formula's text, so the first player is a formula")
        if plan.level_hands or plan.is_comparison:
            raise Error(f"{command} plays cash games, for one formula")
        self.plan, self.strategy = plan, strategy
        self.searched = 0  # hands
        self.confirmed_on = 0  # fresh hands
        self.patch: StrPath | None = None  # where the copy was written
        self.comparison: MatchResult | None = None  # of the changed formula with the original
        self.failures: dict[str, str] = {}  # each failed decision's message, and a spot
        self.is_finished = False

    @abstractmethod
    def edits(self) -> list[Edit]:
        """The confirmed changes to the user's own file."""

    @abstractmethod
    def rows(self) -> list[dict[str, object]]:
        """As the command's JSON Lines."""

    @abstractmethod
    def notes(self) -> Iterator[str]:
        """What was played, and what the figures mean."""

    @abstractmethod
    def verdict(self) -> str:
        """The answer, in a sentence or two."""

    def patched(self) -> Strategy:
        """The formula with the changes."""
        return patching.patched(self.strategy, self.edits())

    def write_patch(self, path: StrPath) -> None:
        """Saves `patched()` as a new file, with the original's comments and layout."""
        patching.write_copy(self.strategy, self.edits(), path)
        self.patch = path

    def finish(self, patch: StrPath | None) -> None:
        self.is_finished = True
        if patch is not None:
            self.write_patch(patch)

    def patch_notes(self) -> Iterator[str]:
        if self.patch is not None:
            yield f"Wrote {self.patch}, {'with the changes' if self.edits() else 'an equal copy'}."
        if self.comparison and self.comparison.trials:
            yield f"On {self.comparison.trials:,} other hands, {summary.verdict(self.comparison)}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.verdict()}>"
