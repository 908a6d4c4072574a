"""The range that the formula holds in a spot, or on many flops."""

from collections.abc import Iterable

from ohscript.analysis.chart import ChartOptions, chart
from ohscript.analysis.chart.flops import chart_flops
from ohscript.analysis.chart.line import ChartAction
from ohscript.errors import Error
from ohscript.game.spot_edits import in_hand
from ohscript.game.spot_words import DRAW
from ohscript.game.state import GameState
from ohscript.runtime.wording import short_action, short_place
from ohscript.studio import spot
from ohscript.studio.question import Answer, PageQuestion

_MOST_DRAWS = 3000


def draw(question: PageQuestion) -> Answer:
    session, state = question.now.loaded().session(), question.state()
    question.carry_on()
    options = ChartOptions(question.get("all_hands", bool), question.text("range").strip())
    if flops := question.text("flops").strip():
        many = chart_flops(session, state, flops, options, on_progress=question.carry_on)
        return many.to_dict() | _sizes(many.state, many.actions)
    one = chart(session, state, options)
    return one.to_dict() | _sizes(one.state, (part.action for part in one.parts))


def _sizes(state: GameState, actions: Iterable[ChartAction]) -> Answer:
    """In chips, for the page to word them as it does every other amount."""
    return {
        "chips": {action.action: action.chips for action in actions},
        "big_blind": state.table.big_blind,
        "pot": state.betting.pot,
        "is_opened": bool(state.betting.largest_bet),
    }


def open_way(question: PageQuestion) -> Answer:
    """The spot with hero holding `hole`, and with random draws that lead to `action` by `rule`."""
    now, wanted = question.now.loaded(), (question.text("action"), question.text("rule"))
    typed = question.typed_state().replace(cards=question.text("hole"))
    for number in range(_MOST_DRAWS):
        question.carry_on()
        state = in_hand(typed, f"{DRAW} {number}" if number else "")
        decision = now.session().preview(now.setup.apply(state))
        if (short_action(decision), short_place(decision.rule)) == wanted:
            return spot.describe(PageQuestion(question.workspace, {"spot": str(state)}))
    raise Error(f"none of {_MOST_DRAWS:,} random draws led to that action")
