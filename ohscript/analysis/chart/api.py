"""From a spot, as users write it, to its chart."""

from collections.abc import Callable

from ohscript.analysis.chart.flops import FlopChart, OnProgress, chart_flops
from ohscript.analysis.chart.hands import USUAL, ChartOptions
from ohscript.analysis.chart.one_spot import Chart, chart
from ohscript.game.spot_edits import with_any_cards, with_any_flop
from ohscript.game.state import GameState
from ohscript.play.workers.blocks import THIS_PROCESS, Workers
from ohscript.runtime.session import Session, as_state


def chart_spot(
    session: Session,
    spot: GameState | str,
    options: ChartOptions = USUAL,
    workers: Workers = THIS_PROCESS,
    on_progress: OnProgress | None = None,
    read: Callable[[str], GameState] = GameState.parse,
) -> Chart | FlopChart:
    """Spot text may leave out hero's cards, and may have a range for its flop."""
    flops = ""
    if isinstance(spot, str):
        text, flops = with_any_flop(spot)
        spot = read(with_any_cards(text))
    state = session.setup.apply(as_state(spot))
    if flops:
        return chart_flops(session, state, flops, options, workers, on_progress)
    return chart(session, state, options)
