"""Reading card symbols through the public API."""

import ohscript
from ohscript import GameState
from ohscript.symbols import registry

ONE_OPPONENT = "##f$prwin_number_of_opponents##\n1\n"


def state_of(hand, board=""):
    return GameState.parse(f"{hand} on {board}" if board else hand)


def quiet_session(formula=ONE_OPPONENT):
    return ohscript.loads(formula).session(on_warning=lambda warning: None)


def reader(formula=ONE_OPPONENT):
    """A function from hole cards and board to a look at them."""
    session = quiet_session(formula)
    return lambda hand, board="": session.look(state_of(hand, board))


def card_symbols():
    packages = ("ohscript.symbols.cards.", "ohscript.symbols.openppl_cards.")
    return [symbol for symbol in registry.symbols().values() if symbol.module.startswith(packages)]
