"""Each statistic, as a quotient of counts of what a player did in some situation."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from ohscript.game.moves import CALL, CHECK, FOLD, RAISE, Action
from ohscript.symbols.registry import Unit
from ohscript.symbols.statistics.counts import Counters, Counts, Key
from ohscript.symbols.statistics.preflop import DEALT, FULL_RING_SEATS, SIX_MAX_SEATS, YES

Keys = tuple[Key, ...]

_STREETS = ("flop", "turn", "river")


class Statistic(NamedTuple):
    compute: Callable[[Counts], float | None]  # None where the chance never came
    doc: str
    unit: Unit = Unit.SHARE
    done: Keys = ()  # what it counts, and among what
    chances: Keys = ()


def _did(situations: str, *actions: Action) -> Keys:
    """Any action if none is named. `+` joins situations."""
    return tuple((name, action) for name in situations.split("+") for action in actions or Action)


def _total(counts: Counts, keys: Keys) -> int:
    return counters().total(counts, keys)


def _ratio(done: Keys, chances: Keys, doc: str, unit: Unit = Unit.SHARE) -> Statistic:
    def compute(counts: Counts) -> float | None:
        sample = _total(counts, chances)
        return _total(counts, done) / sample if sample else None

    return Statistic(compute, doc, unit, done, chances)


def _rate(situation: str, action: Action, doc: str) -> Statistic:
    return _ratio(_did(situation, action), _did(situation), doc)


def _count(situation: str, doc: str) -> Statistic:
    keys = _did(situation)
    return Statistic(lambda counts: _total(counts, keys), doc, Unit.COUNT, keys)


# Name, situation, the action counted, and the words after "How often the player".
_RATES = (
    ("pfr", "could raise", RAISE, "raised preflop, of the hands where a raise was possible"),
    ("rfi", "unopened", RAISE, "raised first in"),
    ("steal_attempt", "steal", RAISE, "raised first in from the cutoff, button or small blind"),
    ("sb_fold_to_steal", "sb faces steal", FOLD, "folded the small blind to a steal"),
    ("bb_fold_to_steal", "bb faces steal", FOLD, "folded the big blind to a steal"),
    ("3bet_vs_steal", "resteal", RAISE, "3-bet a steal from either blind"),
    ("sb_3bet_vs_steal", "sb resteal", RAISE, "3-bet a steal from the small blind"),
    ("bb_3bet_vs_steal", "bb resteal", RAISE, "3-bet a steal from the big blind"),
    ("fold_to_resteal", "faces resteal", FOLD, "folded a steal to a 3-bet"),
    ("3bet", "3bet", RAISE, "re-raised the first preflop raise"),
    ("4bet", "4bet", RAISE, "raised preflop when facing a 3-bet or more"),
    ("fold_to_3bet", "faces 3bet", FOLD, "folded to a preflop 3-bet, as the opener or not"),
    ("fold_to_3bet_afterR", "opener faces 3bet", FOLD, "folded an opening raise to a 3-bet"),
    ("fold_to_4bet", "faces 4bet", FOLD, "folded to a preflop 4-bet or more"),
    ("preflop_squeeze", "squeeze", RAISE, "3-bet after a raise and a call"),
    ("fold_to_pf_squeeze", "faces squeeze", FOLD, "folded to a squeeze"),
    ("fold_to_squeeze_as_raiser", "opener faces squeeze", FOLD, "folded to a squeeze as opener"),
    (
        "fold_to_squeeze_as_caller",
        "caller faces squeeze",
        FOLD,
        "folded to a squeeze, not as opener",
    ),
    (
        "preflop_called_raise",
        "called raise",
        YES,
        "called a preflop raise, of the hands facing one. A limp-call is not counted as a call",
    ),
    ("flop_cbet", "flop cbet", RAISE, "bet the flop as the last preflop raiser"),
    ("turn_cbet", "turn cbet", RAISE, "bet the turn after a flop c-bet that was not raised"),
    ("flop_fold_to_cbet", "flop faces cbet", FOLD, "folded to a flop c-bet"),
    ("turn_fold_to_cbet", "turn faces cbet", FOLD, "folded to a turn c-bet"),
    ("river_fold_to_cbet", "river faces cbet", FOLD, "folded to a river c-bet"),
    ("flop_raise_cbet", "flop faces cbet", RAISE, "raised a flop c-bet"),
    ("flop_checkraise", "flop checked", RAISE, "raised, having checked the flop and faced a bet"),
    ("turn_checkraise", "turn checked", RAISE, "raised, having checked the turn and faced a bet"),
    ("turn_checkcall", "turn checked", CALL, "called, having checked the turn and faced a bet"),
    ("fold_to_f_check_raise", "flop faces check-raise", FOLD, "folded a flop bet to a check-raise"),
    ("postflop_fold_to_3bet", "folded to reraise", YES, "folded to a re-raise after the flop"),
    ("flop_donkbet", "donk", RAISE, "bet the flop into the preflop raiser, having made no 3-bet"),
    ("flop_float float_flop", "float", RAISE, "bet the flop after the only preflop raiser checked"),
    (
        "call_f_float_bet",
        "faces float, only raiser",
        CALL,
        "called a bet, having checked the flop as the only preflop raiser",
    ),
    ("wssd", "won showdown", YES, "won money at a showdown"),
)
# The same, for flops in pots that were re-raised.
_FACED, _MADE = "after facing a 3-bet or 4-bet", "after the player's own 3-bet"
_MADE_ANY, _CALLED = f"{_MADE} or 4-bet", "in position, after raising and calling a re-raise"
_RERAISED_POTS = (
    ("cbet_flop_in_3bet_pot", "flop cbet, reraised", RAISE, f"c-bet the flop {_MADE_ANY}"),
    (
        "fold_to_f_cbet_in_3bet_pot",
        "flop faces cbet, faced 3bet",
        FOLD,
        f"folded to a flop c-bet {_FACED}",
    ),
    ("donk_flop_in_3bet_plus_pot", "donk, faced 3bet", RAISE, f"donk-bet the flop {_FACED}"),
    ("float_flop_in_3bet_pot", "float, called 3bet", RAISE, f"bet a checked flop {_CALLED}"),
    (
        "flop_check_raise_in_3bet_pot",
        "flop checked, made 3bet",
        RAISE,
        f"check-raised the flop {_MADE}",
    ),
    (
        "flop_check_raise_in_3bet_plus_pot",
        "flop checked, reraised",
        RAISE,
        f"check-raised the flop {_MADE_ANY}",
    ),
    (
        "fold_to_f_check_raise_3b_plus_pot",
        "flop faces check-raise, reraised",
        FOLD,
        f"folded a flop bet to a check-raise {_MADE_ANY}",
    ),
    (
        "call_f_float_bet_in_3b_pot",
        "faces float, made 3bet",
        CALL,
        f"check-called the flop as the last raiser, {_MADE}",
    ),
    (
        "fold_to_f_float_bet_in_3b_pot",
        "faces float, made 3bet",
        FOLD,
        f"check-folded the flop as the last raiser, {_MADE}",
    ),
    (
        "fold_to_f_float_bet_in_3b_plus_pot",
        "faces float, reraised",
        FOLD,
        f"check-folded the flop as the last raiser, {_MADE_ANY}",
    ),
)
# The counts of chances, each with the rate whose sample it is.
_SAMPLES = {
    "cbet_flop_opp": "flop_cbet",
    "cbet_flop_opp_in_3bet_pot": "cbet_flop_in_3bet_pot",
    "flop_donkbet_opp": "flop_donkbet",
    "flop_fold_to_cbet__flop_raise_cbet_opp": "flop_fold_to_cbet",
    "fold_to_3bet_afterR_opp": "fold_to_3bet_afterR",
    "fold_to_f_cbet_in_3bet_plus_pot_opp": "fold_to_f_cbet_in_3bet_pot",
    "fold_to_f_check_raise_opp": "fold_to_f_check_raise",
    "fold_to_squeeze_as_raiser_opp": "fold_to_squeeze_as_raiser",
    "preflop_squeeze_opp": "preflop_squeeze",
}


def _whole_hands() -> Iterator[tuple[str, Statistic]]:
    played, raised, dealt = _did("preflop", CALL, RAISE), _did("preflop", RAISE), (DEALT,)
    yield "hands", _count("dealt", "Hands dealt to the player.")
    doc = "How often the player called or raised preflop, of"
    yield "vpip", _ratio(played, _did("preflop"), f"{doc} the hands with a decision there.")
    yield "vpip_L", _ratio(played, dealt, f"{doc} all hands, walks included.")
    yield "pfr_L", _ratio(raised, dealt, "How often the player raised preflop, of all hands.")
    for name, done, chances, words in (
        ("flop_seen", "saw flop", "dealt", "saw the flop, of all hands"),
        ("turn_seen", "saw turn", "saw flop", "saw the turn, having seen the flop"),
        ("river_seen", "saw river", "saw turn", "saw the river, having seen the turn"),
        ("wtsd", "showdown", "saw flop", "went to showdown, having seen the flop"),
    ):
        yield name, _ratio(_did(done), _did(chances), f"How often the player {words}.")

    opens, four_bets = _rate("preflop", RAISE, "").compute, _rate("opener 4bet", RAISE, "").compute

    def four_bet_range(counts: Counts) -> float | None:
        share, rate = opens(counts), four_bets(counts)
        return None if share is None or rate is None else share * rate

    doc = "The player's 4-bet range: the share of hands raised, times the 4-bet rate as opener."
    yield "4bet_plus_ratio", Statistic(four_bet_range, doc, chances=_did("preflop+opener 4bet"))


def _first_in_by_seat() -> Iterator[tuple[str, Statistic]]:
    for size, seats, tables in (
        ("6max", SIX_MAX_SEATS, "at tables of six chairs"),
        ("9max", FULL_RING_SEATS, "at tables of any size but six"),
    ):
        places = ["on the button", *(f"{n} before the button" for n in range(1, len(seats)))]
        for seat, where in zip((*seats, "sb"), (*places, "in the small blind"), strict=True):
            doc = f"How often the player raised first in when {where}, {tables}."
            yield f"rfi_{seat}_{size}", _rate(f"unopened {seat}_{size}", RAISE, doc)


def _aggression() -> Iterator[tuple[str, Statistic]]:
    for name in (*_STREETS, "total"):
        streets = "+".join(_STREETS) if name == "total" else name
        when = "after the flop is dealt" if name == "total" else f"on the {name}"
        bets, doc = _did(streets, RAISE), f"The player's bets and raises {when},"
        yield f"{name}_af", _ratio(bets, _did(streets, CALL), f"{doc} for each call.", Unit.NUMBER)
        actions = _did(streets, RAISE, CALL, FOLD)
        yield f"{name}_afq", _ratio(bets, actions, f"{doc} as a share of all actions but checks.")
    doc = "How often the player bet the river instead of checking."
    yield "river_bet", _ratio(_did("river bet", RAISE), _did("river bet", RAISE, CHECK), doc)


@cache
def definitions() -> Mapping[str, Statistic]:
    """By the name between `pt_` and the chair."""
    found, situations = dict(_whole_hands()), {}
    for names, situation, action, words in (*_RATES, *_RERAISED_POTS):
        for name in names.split():
            found[name] = _rate(situation, action, f"How often the player {words}.")
            situations[name] = situation
    found.update((*_first_in_by_seat(), *_aggression()))
    for name, rate in _SAMPLES.items():
        found[name] = _count(situations[rate], f"The number of chances behind `pt_{rate}`.")
    return found


@cache
def counters() -> Counters:
    return Counters(key for found in definitions().values() for key in found.done + found.chances)
