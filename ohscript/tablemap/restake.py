"""Plays a typed spot again at the stakes that a window title names."""

from decimal import Decimal

from ohscript.errors import StateError
from ohscript.game.betting import Betting
from ohscript.game.moves import RAISE, Action, Move, Post
from ohscript.game.spot_words import DEFAULT_BLINDS
from ohscript.game.state import GameState
from ohscript.game.table import SMALLEST_UNIT, Limit, Table, Variant
from ohscript.tablemap.titles import Stakes


def at_stakes(state: GameState, stakes: Stakes) -> GameState:
    """The same spot in big blinds, with the title's blinds and limit where it named none.

    A state with a hand id is a record of a real hand, and keeps its own.
    """
    old = state.table
    if old.hand_id:
        return state
    try:
        table = _table(old, stakes)
        return state if table == old else _replayed(state, table)
    except StateError as error:
        raise StateError(f"at the stakes of the title `{state.host.title}`, {error}") from None


def _table(old: Table, stakes: Stakes) -> Table:
    table = old
    usual_limit = Limit.NO_LIMIT if old.variant is Variant.HOLDEM else Limit.POT_LIMIT
    if stakes.limit and old.limit is usual_limit:
        table = table._replace(limit=stakes.limit)
    usual_blinds = (old.money(old.small_blind), old.money(old.big_blind)) == DEFAULT_BLINDS
    if not stakes.big_blind or not usual_blinds or old.ante:
        return table
    amounts = (stakes.small_blind, stakes.big_blind, stakes.ante, stakes.big_bet)
    table = table._replace(unit=min(old.unit, *map(_last_digit, amounts)))
    if table.unit < SMALLEST_UNIT:
        raise StateError("an amount has more than 12 decimals")
    small, big, ante, big_bet = map(table.chips, amounts)

    def rescaled(chips: int) -> int:
        # By way of money, which refuses what is too large for a table.
        return table.chips(table.money(_scaled(chips, old.big_blind, big)))

    return table._replace(
        seats=tuple(seat and seat._replace(stack=rescaled(seat.stack)) for seat in old.seats),
        small_blind=small,
        big_blind=big,
        ante=ante,
        big_bet=rescaled(old.big_bet) or (0 if big_bet == 2 * big else big_bet),
    )


def _last_digit(amount: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(amount.normalize().as_tuple().exponent))


def _scaled(chips: int, old_big_blind: int, new_big_blind: int) -> int:
    return (2 * chips * new_big_blind + old_big_blind) // (2 * old_big_blind)


def _replayed(state: GameState, table: Table) -> GameState:
    old, betting = state.table, Betting(table)
    blinds = {Post.SMALL_BLIND: table.small_blind, Post.BIG_BLIND: table.big_blind}

    def raised_to(move: Move) -> int:
        stack = betting.bets[move.chair] + betting.balances[move.chair]
        if not move.balance:  # all in
            return stack
        total = _scaled(move.total, old.big_blind, table.big_blind)
        return min(stack, betting.full_raise() if move.min_raise else total)

    if table.ante != old.ante:
        for chair in betting.order:
            betting.post(Post.ANTE, chair, table.ante)
    for move in state.betting.log:
        if isinstance(move.kind, Post):
            paid = _scaled(move.paid, old.big_blind, table.big_blind)
            betting.post(move.kind, move.chair, blinds.get(move.kind, paid))
        elif isinstance(move.kind, Action):
            total = raised_to(move) if move.kind is RAISE else 0
            betting.act(move.chair, move.kind, total, lenient=move.irregular)
        else:
            betting.deal(move.cards, lenient=move.irregular)
    if state.is_heros_turn:
        if not betting.balances[state.hero]:
            raise StateError("hero is all in, and has nothing to decide")
        betting.actor = state.hero
    return GameState(betting, state.hero, state.hole, state.host)
