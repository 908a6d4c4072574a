"""What clicks do to a spot. Each gives a new state, or refuses with the reason."""

from contextlib import suppress
from itertools import takewhile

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


def with_players(table: Table, players: int, stack: int) -> Table:
    """The same stakes, at a full table of equal stacks."""
    order = default_chairs(players)
    names = dict(zip(order, position_names(players), strict=True))
    seats = tuple(Seat(names[chair], stack) for chair in range(players))
    return table._replace(seats=seats, button=order[-1])


def at_table(state: GameState, table: Table, position: str) -> GameState:
    """Hero at another table or seat, with as much of the betting as can still happen there."""
    betting, log = Betting(table), state.betting.log
    same_seats = betting.order == state.betting.order
    if same_seats and table.seats == state.table.seats:
        betting = replayed(table, (move for move in log if isinstance(move.kind, Post)))
    else:
        betting.post_blinds(table_ante=any(move.kind is Post.TABLE_ANTE for move in log))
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


def _with(state: GameState, betting: Betting) -> GameState:
    return GameState(betting, state.hero, state.hole, state.host)


def _next_cards(betting: Betting, board: tuple[Card, ...]) -> tuple[Card, ...]:
    return board[len(betting.board) : BOARD_SIZES[betting.street + 1]]


def _pass(betting: Betting, hero: int) -> None:
    """Check, or else fold. Hero and the last opponent call, so that there is still a hand."""
    chair = betting.actor
    stays = chair == hero or betting.playing.bit_count() == 2
    betting.act(chair, CHECK if not betting.to_call(chair) else CALL if stays else FOLD)
