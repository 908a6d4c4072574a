"""What the page asks. Its text is only ever parsed: no field names a file."""

import threading
from collections.abc import Mapping
from typing import Any, TypeVar

from ohscript.game.state import GameState
from ohscript.json_input import converted
from ohscript.studio.workspace import Workspace

T = TypeVar("T")
Answer = dict[str, Any]


class Malformed(Exception):
    """A request that the page would never make."""


class Withdrawn(Exception):
    """Nobody waits for the answer any more."""


class PageQuestion:
    def __init__(self, workspace: Workspace, fields: Mapping[str, object]) -> None:
        self.workspace = workspace
        self.now = workspace.now
        self.withdrawn = threading.Event()
        self._fields = fields

    def get(self, name: str, kind: type[T]) -> T:
        return converted(self._fields.get(name), kind, f"`{name}`", Malformed)

    def text(self, name: str) -> str:
        return self.get(name, str)

    def text_if_given(self, name: str) -> str:
        return self.text(name) if name in self._fields else ""

    def get_if_given(self, name: str, kind: type[T]) -> T | None:
        return self.get(name, kind) if name in self._fields else None

    def file(self) -> str:
        """One of those that are loaded already."""
        if self.text("file") not in self.now.version.strategy.files:
            raise Malformed("`file` is not one of the formula's files")
        return self.text("file")

    def texts(self, name: str) -> list[str]:
        return self.get(name, list[str])

    def typed_state(self) -> GameState:
        return GameState.parse(self.text("spot"))

    def state(self) -> GameState:
        """The spot as the formula sees it, with the flags and the table map."""
        return self.now.setup.apply(self.typed_state())

    def carry_on(self, _progress: float = 0) -> None:
        """Long work calls this now and then."""
        if self.withdrawn.is_set():
            raise Withdrawn
