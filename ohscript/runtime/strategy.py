"""A loaded formula, with its libraries."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ohscript.errors import Diagnostic, FileError, FormulaError
from ohscript.files import StrPath
from ohscript.game.spot_edits import check_turn
from ohscript.game.state import GameState
from ohscript.language import FormulaFile, parse_formula, read_formula
from ohscript.runtime.layers import (
    ReadFormula,
    library_paths,
    neighbour_layers,
    neighbour_path,
    read_layers,
    stack_layers,
)
from ohscript.runtime.load_findings import load_findings
from ohscript.runtime.players import require_player
from ohscript.runtime.program import Program
from ohscript.runtime.session import Session, WarningHandler, as_state
from ohscript.runtime.setup import Setup
from ohscript.symbols.context import Plugin
from ohscript.symbols.statistics.tally import Statistics

if TYPE_CHECKING:
    from ohscript.analysis.chart import Chart, FlopChart
    from ohscript.authoring.explain.why import Explanation
    from ohscript.authoring.lint import Findings
    from ohscript.authoring.spot_tests.results import SpotTestResults


class Strategy:
    """It never changes: what a formula remembers lives in a `Session`."""

    def __init__(
        self, files: Sequence[FormulaFile], path: Path | None = None, *, lenient: bool = False
    ) -> None:
        """Use `load` or `loads`."""
        self.program = Program(files, lenient=lenient)
        self.path = path  # None for one loaded from text
        self._neighbours: dict[str, Strategy] = {}
        found = load_findings(self.program)
        if any(finding.severity == "error" for finding in found):
            raise FormulaError(found)
        self._diagnostics = found

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The warnings and notes from loading."""
        return self._diagnostics

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "formula"

    @property
    def files(self) -> tuple[str, ...]:
        """Its layers, the bot last."""
        return tuple(file.file for file in self.program.files)

    def session(
        self,
        seed: int = 0,
        *,
        player: str | None = None,
        statistics: Statistics | None = None,
        opponent_ranges: Mapping[int, Any] | None = None,
        plugins: Mapping[str, Plugin] | None = None,
        table: str = "",
        on_warning: WarningHandler | None = None,
    ) -> Session:
        """One player at one table.

        player:          hero's name in observed hands; by default that of the states decided.
        statistics:      to share `pt_` statistics with other sessions.
        opponent_ranges: a `Range` or range text by chair, from which `prwin` deals that opponent.
        plugins:         a function of the state by name, for `dll$name`.
        table:           a name that gives this table random draws of its own.
        on_warning:      gets each run-time warning once; by default it is a `FormulaWarning`.
        """
        setup = Setup(
            seed,
            statistics=statistics,
            opponent_ranges=dict(opponent_ranges or {}),
            plugins=dict(plugins or {}),
            table=table,
        )
        return Session(self, setup, player, on_warning)

    def chart(
        self,
        spot: GameState | str,
        all_hands: bool = False,
        *,
        range: str = "",
        seed: int = 0,
        jobs: int = 1,
    ) -> "Chart | FlopChart":
        """What it does with each hand that gets to the spot, or with each hand of `range`.

        Spot text may leave out hero's cards. With a range such as `K**` for its flop, the chart is
        of all those flops, and is made in `jobs` processes.
        """
        from ohscript.analysis.chart import ChartOptions, chart_spot
        from ohscript.play.workers.blocks import Workers

        return chart_spot(self.session(seed), spot, ChartOptions(all_hands, range), Workers(jobs))

    def neighbour(self, file_name: str, read: ReadFormula = read_formula) -> "Strategy":
        """Another formula of this one's folder, on the same libraries, for `loadformula$`."""
        if file_name not in self._neighbours:
            if self.path is None:
                raise FileError("only a formula that was loaded from a file can load another")
            path = neighbour_path(self.path, file_name)
            layers = neighbour_layers(self.program.files, path, read)
            neighbour = Strategy(layers, path, lenient=self.program.lenient)
            require_player(neighbour.program)
            neighbour._neighbours, self._neighbours[file_name] = self._neighbours, neighbour
        return self._neighbours[file_name]

    def check(self) -> "Findings":
        """The warnings and notes of `ohscript check`. A file with errors does not get this far."""
        from ohscript.authoring.lint import check

        return check(self.program)

    def explain(
        self,
        spot: GameState | str,
        given: Mapping[str, float] | None = None,
        *,
        seed: int = 0,
        full: bool = False,
    ) -> "Explanation":
        """Its decision and the reasons, as `decide --why`. Unless `full`, they fit one screen."""
        from ohscript.authoring.explain.terms import SCREEN
        from ohscript.authoring.explain.why import explain

        state = as_state(spot)
        require_player(self.program)
        check_turn(state)
        return explain(self.session(seed), state, given, None if full else SCREEN)

    def test(
        self, *spots_files: StrPath, given: Mapping[str, float] | None = None, seed: int = 0
    ) -> "SpotTestResults":
        """Runs the spot tests in its comments, in the file beside it, and in `spots_files`."""
        from ohscript.authoring.spot_tests.run import run_spot_tests

        return run_spot_tests(self, Setup(seed, given), spots_files)

    def __reduce__(self) -> tuple[Any, ...]:
        # Worker processes get the text, so all play one version whatever happens to the files.
        texts = [(file.source.text, file.file, file.is_part_of_bot) for file in self.program.files]
        return _from_texts, (tuple(texts), self.path, self.program.lenient)

    def __repr__(self) -> str:
        return f"<Strategy {self.name}>"


def load(path: StrPath, libraries: Iterable[StrPath] = (), *, lenient: bool = False) -> Strategy:
    """A formula file, or one of the shipped strategies by name, on top of `libraries`.

    A library may be a folder, whose formula files load in the order of their names.
    With `lenient`, a function that has an error reads 0, and the error becomes a warning.
    """
    files = read_layers(path, libraries)
    return Strategy(files, Path(files[-1].file).absolute(), lenient=lenient)


def loads(text: str, libraries: Iterable[StrPath] = (), *, lenient: bool = False) -> Strategy:
    """As `load`, from a formula's text. A library of more than one line is text too."""
    layers: list[StrPath | FormulaFile] = []
    for library in [libraries] if isinstance(libraries, str) else libraries:
        if isinstance(library, str) and "\n" in library:
            layers.append(parse_formula(library, f"library {len(layers) + 1}"))
        else:
            layers += library_paths([library])
    return Strategy(stack_layers(layers, parse_formula(text, "formula")), lenient=lenient)


def evaluate(
    expression: str,
    state: GameState | str,
    given: Mapping[str, float] | None = None,
    *,
    seed: int = 0,
) -> float:
    """The value of an expression of built-in and OpenPPL symbols."""
    return no_formula().session(seed).evaluate(expression, state, given)


@cache
def no_formula() -> Strategy:
    return Strategy(())


def _from_texts(
    texts: Iterable[tuple[str, str, bool]], path: Path | None, lenient: bool
) -> Strategy:
    files = [parse_formula(text, file)._replace(is_part_of_bot=own) for text, file, own in texts]
    return Strategy(files, path, lenient=lenient)
