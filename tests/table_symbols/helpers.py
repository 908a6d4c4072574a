import pytest

import ohscript
from ohscript.game.hand import Hand
from ohscript.game.moves import CHECK, FOLD
from ohscript.game.table import NO_CHAIR


def state_of(spot, **host):
    return ohscript.GameState.parse(spot).replace(**host)


def expect(state, expected, session=None):
    """`expected` reads `call=4 Raises=1 Position=Last`: each side is an expression."""
    state = state_of(state) if isinstance(state, str) else state
    session = session or ohscript.loads("##notes##").session()
    pairs = dict(pair.split("=") for pair in expected.split())
    found = {name: session.evaluate(name, state) for name in pairs}
    assert found == pytest.approx({n: session.evaluate(value, state) for n, value in pairs.items()})


def hand_of(betting_text, table="6max", winners=(), **host):
    """A finished hand whose players are named after their seats. Those left check or fold."""
    state = state_of(f"{table}; BB ????; {betting_text}; ...", **host)
    betting = state.betting
    while betting.actor != NO_CHAIR:
        betting.act(betting.actor, FOLD if betting.to_call(betting.actor) else CHECK)
    winnings = {c: betting.pot for c in betting.order if betting.table.name_at(c) in winners}
    return Hand(betting, {}, winnings, host=state.host)
