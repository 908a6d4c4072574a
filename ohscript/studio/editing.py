"""What clicks do to a spot. Each gives a new state, or refuses with the reason."""

from contextlib import suppress
from itertools import takewhile
from statistics import mode

from ohscript.cards import DECK, Card
from ohscript.errors import StateError
from ohscript.game.betting import Betting
from ohscript.game.log_replay import replayed, turns_in
from ohscript.game.moves import BOARD, BOARD_SIZES, CALL, CHECK, FOLD, Action, Post, on_board
from ohscript.game.positions import position_names, positions
from ohscript.game.spot_words import default_chairs
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Seat, Table


def acted(state: GameState, action: Action, total: int = 0) -> GameState:
    betting = state.betting.copy()
    if betting.actor == NO_CHAIR:
        raise StateError("it is nobody's turn")
    betting.act(betting.actor, action, total)
    return _with(state, betting)


def rewound(state: GameState, place: int) -> GameState:
    """The spot just before entry `place` of its log."""
    return _with(state, replayed(state.table, state.betting.log[:place]))


def at_heros_turn(state: GameState) -> GameState:
    """The others check or fold until hero is to act, or the round is over."""
    betting = state.betting.copy()
    while betting.actor not in (state.hero, NO_CHAIR):
        _pass(betting, state.hero)
    return _with(state, betting)


def with_cards(state: GameState, hole: tuple[Card, ...], board: tuple[Card, ...]) -> GameState:
    """A longer board plays the hand on to that street; a shorter one takes it back."""
    if len(board) not in BOARD_SIZES.values():
        raise StateError(f"a board has 3 to 5 cards, not {len(board)}")
    moves = [*takewhile(lambda move: BOARD_SIZES[move.street] <= len(board), state.betting.log)]
    if len(board) < len(state.betting.board):
        # Back to hero's last turn on that street, if there was one.
        turns = [t for t in turns_in(state.betting, [state.hero]) if len(t.board) == len(board)]
        moves = turns[-1].log if turns else moves
    betting = replayed(state.table, (on_board(move, board) for move in moves))
    goes_on = len(board) > len(betting.board)
    while len(board) > len(betting.board):
        while betting.actor != NO_CHAIR:
            _pass(betting, state.hero)
        betting.deal(_next_cards(betting, board))
    changed = GameState(betting, state.hero, hole, state.host).checked()
    return at_heros_turn(changed) if goes_on else changed


def before_opponents_bet(state: GameState) -> GameState | None:
    """With hero to act on a street that has no bet, the nearest turn at which an opponent can bet.

    That is the last check taken back or, if hero is first, the turn after hero checks.
    """
    betting = state.betting
    if not (state.is_heros_turn and betting.board) or betting.largest_bet:
        return None
    if betting.log[-1].kind is CHECK:
        return rewound(state, len(betting.log) - 1)
    checked = acted(state, CHECK)
    return None if checked.betting.actor == NO_CHAIR else checked


def usual_stack(table: Table) -> int:
    return mode(seat.stack for seat in table.seats if seat and seat.dealt)


def with_stacks(table: Table, stack: int) -> Table:
    """Changes the usual stack. Players who have another keep it."""
    usual = usual_stack(table)
    seats = (
        seat._replace(stack=stack) if seat and seat.stack == usual else seat for seat in table.seats
    )
    return table._replace(seats=tuple(seats))


def with_players(state: GameState, players: int) -> Table:
    """The same stakes at a full table, where each position that was there keeps its stack."""
    table, order = state.table, default_chairs(players)
    before = {name: table.seats[chair] for chair, name in positions(state.betting).items()}
    names = dict(zip(order, position_names(players), strict=True))
    seats = tuple(
        Seat(name, seat.stack if (seat := before.get(name)) else usual_stack(table))
        for _, name in sorted(names.items())
    )
    return table._replace(seats=seats, button=order[-1])


def at_table(state: GameState, table: Table, position: str) -> GameState:
    """Hero at another table or seat, with as much of the betting as can still happen there."""
    betting, log = _posted(state, table), state.betting.log
    same_seats = betting.order == state.betting.order
    chairs = {name: chair for chair, name in positions(betting).items()}
    hero = chairs.get(position, betting.order[-1])
    with suppress(StateError):
        for move in log if same_seats else ():
            if move.kind is BOARD:
                betting.deal(move.cards)
            elif move.kind is FOLD and move.chair == hero:
                break
            elif isinstance(move.kind, Action):
                betting.act(move.chair, move.kind, 0 if move.kind is CALL else move.total)
    spare = (card for card in reversed(DECK) if card not in state.hole + betting.board)
    hole = (*state.hole, *spare)[: table.variant.hole_size]
    return at_heros_turn(GameState(betting, hero, hole, state.host).checked())


def _posted(state: GameState, table: Table) -> Betting:
    """The hand's antes, blinds and straddles, put in again at `table`."""
    betting, before = Betting(table), state.betting
    posts = [move for move in before.log if isinstance(move.kind, Post)]
    chairs = {chair: chair for chair in (*range(len(table.seats)), NO_CHAIR)}
    # A player who was too short for a post may now have enough.
    in_full = {
        Post.ANTE: table.ante,
        Post.TABLE_ANTE: table.ante,
        Post.SMALL_BLIND: table.small_blind,
        Post.BIG_BLIND: table.big_blind,
    }
    if betting.order != before.order:
        betting.post_blinds(table_ante=any(move.kind is Post.TABLE_ANTE for move in posts))
        posts = [move for move in posts if move.kind not in in_full]
        named = {name: chair for chair, name in positions(betting).items()}
        chairs = {old: named[name] for old, name in positions(before).items() if name in named}
        chairs[NO_CHAIR] = NO_CHAIR
    for move in posts:
        if isinstance(move.kind, Post) and move.chair in chairs:
            amount = move.paid if move.balance else max(move.paid, in_full.get(move.kind, 0))
            betting.post(move.kind, chairs[move.chair], amount)
    return betting


def _with(state: GameState, betting: Betting) -> GameState:
    return GameState(betting, state.hero, state.hole, state.host)


def _next_cards(betting: Betting, board: tuple[Card, ...]) -> tuple[Card, ...]:
    return board[len(betting.board) : BOARD_SIZES[betting.street + 1]]


def _pass(betting: Betting, hero: int) -> None:
    """Check, or else fold. Hero and the last opponent call, so that there is still a hand."""
    chair = betting.actor
    stays = chair == hero or betting.playing.bit_count() == 2
    betting.act(chair, CHECK if not betting.to_call(chair) else CALL if stays else FOLD)
