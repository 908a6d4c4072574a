"""What is done with each input. A target may raise `ohscript.Error`, and nothing else."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from unittest.mock import patch
from zlib import crc32

from ohscript import Error, GameState, Range
from ohscript.analysis.tune.constants import read_constants
from ohscript.authoring import lint
from ohscript.authoring.explain.why import explain
from ohscript.authoring.symbol_reference import entries
from ohscript.authoring.upgrade import upgrade_edits
from ohscript.files import text_of
from ohscript.histories import Skip, hand_row, ohh_text, parse, parse_hands, phh_text
from ohscript.histories.sources import Text, plain
from ohscript.histories.splitting import raw_hands
from ohscript.histories.timeline import Timeline
from ohscript.language import parse_formula
from ohscript.ranges.shortest import shortest_text
from ohscript.runtime.strategy import Strategy, no_formula
from ohscript.symbols import registry
from ohscript.symbols.statistics.tally import Statistics
from ohscript.tablemap import TableMap

SPOTS = (
    "6max 100bb; BTN AhKh; UTG raise 3",
    "6max 100bb; BTN AhKh; UTG raise 3, BTN call; Qh7h2c: UTG bet 4",
    "7c2d on AsKsQs9h9d",
    "AsKs2d3d on 4s5h9cTc",
)
# A range's first byte picks its game and board.
RANGE_SETTINGS = (
    *[("holdem", "")] * 3,
    *[("holdem", "Qh7h2c")] * 2,
    *(("plo4", ""), ("plo8", "As7h2c3d"), ("plo5", ""), ("stud", ""), ("board", "")),
)
TITLES = ("Kitchen - No Limit Hold'em $0.25/$0.50", "Table 7 - Blinds 50/100 Ante 10 - $5+$0.50")
# Sampling has its own tests, and would take nearly all the time here.
PINNED = {"prwin": 0.6, "prtie": 0.02, "prlos": 0.38}

_STATES = tuple(map(GameState.parse, SPOTS))
_SYMBOLS = [
    entry.labels[0]
    for entry in entries()
    if entry.labels[0].isidentifier() and not entry.labels[0].startswith(("pr", "icm"))
]


# Comparing each unknown name with the thousands of symbols would take most of the time.
@patch.object(registry, "all_names", lambda: ("prwin", "HaveTopPair"))
def formula(data: bytes) -> None:
    file = parse_formula(text_of(data))  # with no name, it is not cached on disk
    strategy = Strategy([file], lenient=True)
    for finding in lint.check(strategy.program):
        str(finding)
    upgrade_edits(strategy.program, file)
    session = strategy.session(on_warning=str)
    for state in _STATES:
        with suppress(Error):
            decision = session.decide(state, PINNED)
            assert decision.action in (*state.legal_actions, None), "the action is illegal"
    explain(session, _STATES[len(data) % len(_STATES)], PINNED)


def hand_range(data: bytes) -> None:
    game, board = RANGE_SETTINGS[sum(data[:1]) % len(RANGE_SETTINGS)]
    hands = Range(text_of(data[1:]), game=game, board=board)
    assert 0 <= len(hands) <= hands.possible, "the count is impossible"
    if not hands:
        hands.explain_empty()
    for hand in islice(hands, 3):
        assert hand in hands, "it lists a hand that it does not hold"
    if hands and game == "holdem" and crc32(data) % 64 == 0:  # the search for it is slow
        again = Range(shortest_text(hands), board=board)
        assert again.weights() == hands.weights(), "the shortest text is another range"


def spot(data: bytes) -> None:
    text = text_of(data)
    state = GameState.from_json(data) if text.startswith("{") else GameState.parse(text)
    _use(state, len(data))
    if not text.startswith("{"):
        again = _read_back(GameState.parse, str(state))
        assert _play_of(again) == _play_of(state), "the text reads back otherwise"


def _play_of(state: GameState) -> tuple[object, ...]:
    """Spot text leaves out the settings that change nothing, such as a big bet in no-limit."""
    table = state.table._replace(full_blind=False, big_bet=0, raise_caps=(0, 0))
    choices = state.legal_actions, state.to_call, state.raise_limits
    return table, state.betting.log, state.hero, state.hole, state.host, choices


def tablemap(data: bytes) -> None:
    table_map = TableMap(data)
    # The last line doubles as a title, so that titles and patterns are searched together.
    for title in (*TITLES, text_of(data).rstrip().rpartition("\n")[2]):
        table_map.fits(title)
        with suppress(Error):
            _write(table_map.apply(_STATES[1].replace(title=title)))
    assert table_map.edited("sitename", "x").sitename == "x", "the edit is lost"


def history(data: bytes) -> None:
    for hand in map(parse, Timeline([raw_hands(Text("text", iter([plain(text_of(data))])))])):
        hand_row(hand)
        if isinstance(hand, Skip):
            continue
        Statistics().record(hand)
        for write in (phh_text, ohh_text):
            with suppress(Error):
                list(parse_hands(write(hand), on_skip=str))
        for turn in list(hand.all_turns())[:-20:-5]:
            _use(turn.state, len(data))


def vary(data: bytes) -> None:
    program = Strategy([parse_formula("##f$margin##\n0.1")]).program
    for constant in read_constants(program, text_of(data), None):
        values = constant.grid(constant.low, constant.high)
        assert 2 <= len(values) <= 11, "the range has too few or too many values"


def _write(state: GameState) -> None:
    str(state)
    assert _read_back(GameState.from_json, state.to_json()) == state, "JSON reads back otherwise"


def _use(state: GameState, choice: int) -> None:
    """Writes a state both ways, and reads some of the symbols in it."""
    _write(state)
    for name in _SYMBOLS[choice % 61 :: 61]:
        with suppress(Error):
            no_formula().session(on_warning=str).evaluate(name, state)


def _read_back(read: Callable[[str], GameState], text: str) -> GameState:
    try:
        return read(text)
    except Error as error:
        raise AssertionError(f"our own text is refused: {error}") from error


TARGETS = {
    "formula": formula,
    "range": hand_range,
    "spot": spot,
    "tablemap": tablemap,
    "history": history,
    "vary": vary,
}
