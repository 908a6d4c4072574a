"""What hero could do instead. Each is an action that a rule can name."""

from typing import NamedTuple

from ohscript.analysis.match.plan import Plan
from ohscript.analysis.walk import Move
from ohscript.game.moves import CALL, CHECK, FOLD, RAISE
from ohscript.game.table import Limit
from ohscript.runtime.frame import Frame
from ohscript.runtime.sizing import legal_size, pot_raise
from ohscript.runtime.standard import POT_SHARES


class Alternative(NamedTuple):
    function: str  # the action function that plays it in OH-script
    names: tuple[str, str]  # in OpenPPL: with nothing to call, and facing a bet
    words: tuple[str, str]

    @property
    def is_raise(self) -> bool:
        return self.function not in ("f$fold", "f$call")


ALTERNATIVES = (
    Alternative("f$fold", ("Check", "Fold"), ("check", "fold")),
    Alternative("f$call", ("Check", "Call"), ("check", "call")),
    Alternative("f$raise", ("Bet", "Raise"), ("bet", "raise")),
    Alternative(
        "f$betpot_1_2", ("BetHalfPot", "RaiseHalfPot"), ("bet half the pot", "raise half the pot")
    ),
    Alternative("f$betpot_1_1", ("BetPot", "RaisePot"), ("bet the pot", "raise the pot")),
    Alternative("f$allin", ("BetMax", "RaiseMax"), ("go all-in", "go all-in")),
)


def moves_at(frame: Frame) -> list[Move | None]:
    """What a rule with each alternative would play. None where it cannot be played."""
    options = frame.betting.options(frame.hero)
    raises: dict[str, int] = {}
    if options.max_raise and frame.table.limit is Limit.FIXED_LIMIT:
        raises["f$raise"] = options.min_raise
    elif options.max_raise:
        for function in ("f$betpot_1_2", "f$betpot_1_1"):
            wanted = pot_raise(frame, POT_SHARES[function])
            raises[function] = legal_size(frame, wanted, options)[0]
        if frame.table.limit is Limit.NO_LIMIT:
            raises["f$allin"] = options.max_raise
    moves: dict[str, Move] = {function: (RAISE, chips) for function, chips in raises.items()}
    moves |= (
        {"f$fold": (FOLD, 0), "f$call": (CALL, 0)} if options.to_call else {"f$fold": (CHECK, 0)}
    )
    return [moves.get(alternative.function) for alternative in ALTERNATIVES]


def unseen_pot(plan: Plan, alternative: int) -> float:
    """In big blinds, what a hand too rare to have come up may win or lose by an alternative."""
    stake = plan.largest_stake / plan.table.big_blind
    # A hand is averaged over several boards. Only an all-in risks the stack on all of them.
    return stake if ALTERNATIVES[alternative].function == "f$allin" else stake / 2
