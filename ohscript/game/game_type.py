"""Cash game or tournament, from what the host says or, failing that, from the window title."""

from functools import lru_cache
from typing import NamedTuple

from ohscript.game.host import NO_HOST, Host

# These are the words by which OpenHoldem tells a table's kind from its window title, so a formula
# gets the same `istournament`, `ismtt` and `isdon` here. Its three keywords with capitals are left
# out, since they never match. Each is looked for in the lower-cased title, and the spaces count.
_MULTI_TABLE_WORDS = (
    *(" event", "free $", "freeroll", "garantis", "gratuit ", " gtd", "guaranteed", " knockout"),
    *(" k.o.", "miniroll", " mtt", "mtt ", "(mtt", "multitable", "multi-table", "qualif "),
    *("no limit hold'em - tbl#", "qualificatif", "qualification", "qualifier", "r/a", "rebuy"),
    *("satellite", " semifinal", " series"),
)
_EQUAL_PRIZE_WORDS = (
    *("(beginner ds)", "double ", "double-", " nothing", "-nothing", "shootout ", "ticket "),
    *("triple-up", "triple up"),
)
_TOURNAMENT_WORDS = (
    *(" ante ", " ante:", "(ante ", "(ante:", "buy-in:", "buyin:", "buy-in ", "buyin ", "hyper"),
    *(" level ", "mise initiale", "on demand", "sit and go", "sit&go", "sit & go", "sit 'n go"),
    *("sit'n go", "sit n go", " sng", "sng ", "(sng", "sup turbo", "super turbo", "superturbo"),
    *("super-turbo", "tour ", "tourney", "tournament"),
)


class GameType(NamedTuple):
    tournament: bool = False
    mtt: bool = False
    double_or_nothing: bool = False


_CASH = GameType()


def game_type(host: Host, chairs: int) -> GameType:
    if host.tournament is False or host is NO_HOST:
        return _CASH
    titled = _from_title(host.title)
    field = max(
        host.mtt_number_entrants, host.mtt_players_remaining, host.mtt_paid_places, host.mtt_my_rank
    )
    mtt = host.mtt or titled.mtt or field > chairs
    equal_prizes = host.double_or_nothing or titled.double_or_nothing
    # DD Poker is a simulator that plays nothing but tournaments.
    other_signs = field > 0 or host.buyin > 0 or "ddpoker" in host.sitename.lower()
    tournament = host.tournament or mtt or equal_prizes or titled.tournament or other_signs
    return GameType(tournament, mtt, equal_prizes)


@lru_cache(maxsize=64)
def _from_title(title: str) -> GameType:
    title = title.lower()
    families = (_TOURNAMENT_WORDS, _MULTI_TABLE_WORDS, _EQUAL_PRIZE_WORDS)
    return GameType(*(any(word in title for word in words) for words in families))
