"""The table's side of the page: a spot as a drawing and as controls."""

from statistics import mode

from ohscript.cards import card_name, parse_cards
from ohscript.errors import StateError
from ohscript.game.moves import BOARD, RAISE, STREET_NAMES, Action, Post
from ohscript.game.positions import positions
from ohscript.game.spot_words import amount_text, read_amount
from ohscript.game.state import GameState
from ohscript.game.table import MAX_CHAIRS, NO_CHAIR, Limit, Variant
from ohscript.studio import editing
from ohscript.studio.question import Answer, Malformed, Question
from ohscript.web.table_view import state_view

GAMES = {
    f"{limit}-{variant}": (limit, variant)
    for variant in Variant
    for limit in (Limit.NO_LIMIT, Limit.POT_LIMIT, Limit.FIXED_LIMIT)
}
_POT_SHARES = {"½ pot": 0.5, "Pot": 1.0}


def describe(question: Question) -> Answer:
    return _view(question.typed_state())


def edit(question: Question) -> Answer:
    """The spot after one click. It goes through its text, which is all that the page keeps."""
    return _view(GameState.parse(str(_edited(question.typed_state(), question))))


def _edited(state: GameState, question: Question) -> GameState:
    table = state.table
    match question.text("edit"):
        case "fold" | "check" | "call" as action:
            return editing.acted(state, Action(action))
        case "raise":
            return editing.acted(state, RAISE, read_amount(question.text("to").strip(), table))
        case "rewind":
            posts = sum(isinstance(move.kind, Post) for move in state.betting.log)
            return editing.rewound(state, max(posts, question.get("place", int)))
        case "skip":
            return editing.at_heros_turn(state)
        case "cards":
            hole, board = (parse_cards(question.text(name)) for name in ("hole", "board"))
            return editing.with_cards(state, hole, board)
        case "position":
            return editing.at_table(state, table, question.text("value"))
        case "players":
            players = question.get("value", int)
            if not 2 <= players <= MAX_CHAIRS:
                raise StateError(f"a table has 2 to {MAX_CHAIRS} chairs, not {players}")
            table = editing.with_players(table, players, _usual_stack(state))
        case "stack":
            stack = read_amount(question.text("value").strip(), table)
            seats = tuple(seat and seat._replace(stack=stack) for seat in table.seats)
            table = table._replace(seats=seats)
        case "game" if question.text("value") in GAMES:
            limit, variant = GAMES[question.text("value")]
            table = table._replace(limit=limit, variant=variant)
        case _:
            raise Malformed("no such edit")
    return editing.at_table(state, table, state.position)


def _usual_stack(state: GameState) -> int:
    return mode(seat.stack for seat in state.table.seats if seat and seat.dealt)


def _view(state: GameState) -> Answer:
    betting, table, names = state.betting, state.table, positions(state.betting)
    drawing = state_view(state)
    for seat in filter(None, drawing["table"]["seats"]):
        has_room = len(seat["position"]) <= len("BTN")
        seat["name"] = "Hero" if seat["hero"] and has_room else ""
    seats = list(names.values())
    blinds = seats.index("BB") + 1
    return drawing | {
        "text": str(state),
        "any_cards": str(state.replace(cards="")),
        "hero": state.hero,
        "heros_turn": state.is_heros_turn,
        "finished": betting.finished,
        "positions": seats[blinds:] + seats[:blinds],
        "stack": amount_text(_usual_stack(state), table),
        "game": f"{table.limit}-{table.variant}",
        "log": _log(state),
        "options": None if betting.actor == NO_CHAIR else _options(state),
    }


def _log(state: GameState) -> list[Answer]:
    entries = []
    for place, move in enumerate(state.betting.log):
        entry: Answer = {"place": place, "street": STREET_NAMES[move.street]}
        if move.kind is BOARD:
            entries.append(entry | {"cards": [*map(card_name, move.cards)]})
        elif isinstance(move.kind, Action):
            action = "bet" if move.kind is RAISE and not move.faced else move.kind
            size = amount_text(move.total, state.table) if move.kind is RAISE else ""
            entries.append(entry | {"chair": move.chair, "action": action, "size": size})
    return entries


def _options(state: GameState) -> Answer:
    """What the player to act may do. Sizes are as spot text writes them."""
    betting, table = state.betting, state.table
    to_call, smallest, largest = betting.options(betting.actor)
    totals = {"Min": smallest}
    for label, share in _POT_SHARES.items():
        total = betting.largest_bet + round(share * (betting.pot + to_call))
        if smallest < total < largest:
            totals[label] = total
    is_stack = largest == betting.bets[betting.actor] + betting.balances[betting.actor]
    if largest > smallest:
        totals["All in" if is_stack else "Pot"] = largest
    usual = 3 * betting.largest_bet or betting.pot // 2
    return {
        "to_call": to_call,
        "raise": amount_text(max(smallest, min(usual, largest)), table) if largest else None,
        "sizes": {label: amount_text(total, table) for label, total in totals.items()},
    }
