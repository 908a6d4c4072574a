"""The spot that the studio opens on: one of the game that the formula is written for."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

from ohscript.analysis.find.tables import own_game
from ohscript.authoring.spot_tests.run import find_spot_tests
from ohscript.errors import Error
from ohscript.game.state import GameState
from ohscript.runtime.strategy import Strategy

HOLDEM = "6max 100bb; BTN AhKh; UTG raise 3"
FIXED_LIMIT = "6max FL; BTN AhKh; UTG raise"
TOURNAMENT = "6max 50/100 12bb prizes 50/30/20; BTN AhKh"
OMAHA = "6max PLO; BTN AhAdKhQd; UTG raise 3"
OMAHA_HI_LO = "6max PLO8; BTN AhAd3h2d; UTG raise 3"

_FOUR_CARD_NAMES = ("Double_Suited", "FourCardStraightInHand", "TwoPairInHand", "TripsInHand")
_LOW_NAMES = ("HaveLow", "HaveNutLow", "HaveSecondNutLow")


@lru_cache(maxsize=1)
def spot_for(strategy: Strategy) -> str:
    """The author's spot tests tell the game. Without any, the names that the formula uses do."""
    tested = _tested_spots(strategy)
    if not tested:
        return str(GameState.parse(_guess(strategy)))
    [(usual, _)] = Counter(map(_game, tested)).most_common(1)
    if usual == _game(GameState.parse(HOLDEM)):
        return HOLDEM
    return str(next(state for state in tested if _game(state) == usual))


def _game(state: GameState) -> tuple[object, ...]:
    return state.table.variant, state.table.limit, bool(state.host.tournament)


def _tested_spots(strategy: Strategy) -> list[GameState]:
    spots = []
    # What is wrong with a test is for `ohscript test` to say.
    with suppress(Error):
        for test in find_spot_tests(strategy) if strategy.program.files else ():
            with suppress(Error):
                spots.append(GameState.parse(test.spot))
    return [state for state in spots if state.is_heros_turn and state.hole]


def _guess(strategy: Strategy) -> str:
    """The game that `find` searches in, told apart further by names that only Omaha has."""
    (game, contest), names = own_game(strategy.program), strategy.program.mentioned
    # A formula that asks which game this is plays hold'em too.
    if "isomaha" not in names:
        if any(name.startswith(_LOW_NAMES) for name in names):
            return OMAHA_HI_LO
        if game == "PLO" or any(name.startswith(_FOUR_CARD_NAMES) for name in names):
            return OMAHA
    if contest:
        return TOURNAMENT
    return FIXED_LIMIT if game == "FL" else HOLDEM
