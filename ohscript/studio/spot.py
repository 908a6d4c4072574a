"""The table's side of the page: a spot as a drawing and as controls."""

import re

from ohscript.cards import card_name, parse_cards
from ohscript.errors import StateError
from ohscript.game.betting import Betting
from ohscript.game.moves import BOARD, CALL, FOLD, RAISE, STREET_NAMES, Action, Post
from ohscript.game.positions import positions
from ohscript.game.spot_reader import raise_total
from ohscript.game.spot_words import POST_WORDS, amount_text, read_amount
from ohscript.game.state import GameState
from ohscript.game.table import MAX_CHAIRS, NO_CHAIR, Limit, Variant
from ohscript.studio import editing
from ohscript.studio.question import Answer, Malformed, PageQuestion
from ohscript.web.table_view import state_view

GAMES = {
    f"{limit}-{variant}": (limit, variant)
    for variant in Variant
    for limit in (Limit.NO_LIMIT, Limit.POT_LIMIT, Limit.FIXED_LIMIT)
}
_POT_SHARES = {"⅓ pot": 1 / 3, "½ pot": 1 / 2, "⅔ pot": 2 / 3, "¾ pot": 3 / 4, "Pot": 1.0}
_TABLE_EDITS = ("position", "players", "stack", "game")


def describe(question: PageQuestion) -> Answer:
    return _view(question.typed_state())


def edit(question: PageQuestion) -> Answer:
    """The spot after one click. It goes through its text, which is all that the page keeps.

    `lost` says whether a change of table has cost some of the betting.
    """
    before = question.typed_state()
    after = GameState.parse(str(_edited(before, question)))
    had, has = _betting_in(before), _betting_in(after)
    return _view(after) | {"lost": question.text("edit") in _TABLE_EDITS and has[: len(had)] != had}


def _betting_in(state: GameState) -> list[object]:
    return [move.kind for move in state.betting.log if move.kind in (RAISE, CALL, BOARD)]


def _edited(state: GameState, question: PageQuestion) -> GameState:
    table = state.table
    match question.text("edit"):
        case "fold" | "check" | "call" as action:
            return editing.acted(state, Action(action))
        case "raise":
            return editing.acted(state, RAISE, _size(state.betting, question.text("to")))
        case "rewind":
            posts = sum(isinstance(move.kind, Post) for move in state.betting.log)
            return editing.rewound(state, max(posts, question.get("place", int)))
        case "skip":
            return editing.at_heros_turn(state)
        case "opponent":
            return editing.before_opponents_bet(state) or state
        case "cards":
            hole, board = (parse_cards(question.text(name)) for name in ("hole", "board"))
            return editing.with_cards(state, hole, board)
        case "position":
            return editing.at_table(state, table, question.text("value"))
        case "players":
            players = question.get("value", int)
            if not 2 <= players <= MAX_CHAIRS:
                raise StateError(f"a table has 2 to {MAX_CHAIRS} chairs, not {players}")
            table = editing.with_players(state, players)
        case "stack":
            table = editing.with_stacks(table, read_amount(question.text("value").strip(), table))
        case "game" if question.text("value") in GAMES:
            limit, variant = GAMES[question.text("value")]
            table = table._replace(limit=limit, variant=variant)
        case _:
            raise Malformed("no such edit")
    return editing.at_table(state, table, state.position)


def _size(betting: Betting, text: str) -> int:
    if betting.actor == NO_CHAIR:
        raise StateError("it is nobody's turn")
    text = re.sub(r"\s+%", "%", text.strip())
    try:
        return raise_total(betting, text)
    except StateError:
        ways = "big blinds (2.5), a share of the pot (50%), `pot`, or money ($5)"
        raise StateError(f"`{text}` is not an amount: write {ways}") from None


def _view(state: GameState) -> Answer:
    betting, table, names = state.betting, state.table, positions(state.betting)
    drawing = state_view(state)
    for seat in filter(None, drawing["table"]["seats"]):
        has_room = len(seat["position"]) <= len("BTN")
        seat["name"] = "Hero" if seat["hero"] and has_room else ""
    seats = list(names.values())
    blinds = seats.index("BB") + 1
    antes = (move.paid for move in betting.log if move.kind in (Post.ANTE, Post.TABLE_ANTE))
    opponents_turn = editing.before_opponents_bet(state)
    return drawing | {
        "text": str(state),
        "any_cards": str(state.replace(cards="")),
        "hero": state.hero,
        "heros_turn": state.is_heros_turn,
        "finished": betting.finished,
        "positions": seats[blinds:] + seats[:blinds],
        "stack": amount_text(editing.usual_stack(table), table),
        "antes": sum(antes),
        "could_bet": opponents_turn and names[opponents_turn.betting.actor],
        "game": f"{table.limit}-{table.variant}",
        "log": _log(state),
        "posts": [
            {"chair": move.chair, "action": POST_WORDS[move.kind], "chips": move.paid}
            for move in betting.log
            if move.kind in (Post.STRADDLE, Post.EXTRA_BLIND) and isinstance(move.kind, Post)
        ],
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
            entry |= {"chair": move.chair, "action": action}
            entry["chips"] = move.total if move.kind is RAISE else 0
            entries.append(entry | {"all_in": move.kind is not FOLD and not move.balance})
    return entries


def _options(state: GameState) -> Answer:
    """What the player to act may do. Sizes are as spot text writes them."""
    betting, table = state.betting, state.table
    to_call, smallest, largest = betting.options(betting.actor)
    totals = {"Min": smallest}
    for label, share in _POT_SHARES.items():
        blinds = (betting.largest_bet + share * (betting.pot + to_call)) / table.big_blind
        total = round(round(blinds, 2) * table.big_blind)  # so that the spot stays in big blinds
        if smallest < total < largest:
            totals[label] = total
    is_stack = largest == betting.bets[betting.actor] + betting.balances[betting.actor]
    if largest > smallest:
        totals["All in" if is_stack else "Pot"] = largest
    usual = 3 * betting.largest_bet or totals.get("½ pot", betting.pot // 2)
    return {
        "to_call": to_call,
        "raise": amount_text(max(smallest, min(usual, largest)), table) if largest else None,
        "sizes": {label: amount_text(total, table) for label, total in totals.items()},
    }
