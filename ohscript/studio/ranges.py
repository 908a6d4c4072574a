"""Ranges as grids, and one range's equity against another. `$listName` is a formula's list."""

from contextlib import suppress

from ohscript.authoring.formula_parts import (
    lists_as_ranges,
)
from ohscript.cards import Card, card_name
from ohscript.errors import Error
from ohscript.odds.equity import equity
from ohscript.ranges.range import Range, exact_cards
from ohscript.ranges.reading import Definition
from ohscript.ranges.summary import board_hits, class_shares
from ohscript.studio.question import Answer, Question


def describe(question: Question) -> Answer:
    lists, board = _lists(question), question.text("board")
    # A board such as `K72` takes no card out of the grid, and a bad one is for equity to report.
    known: tuple[Card, ...] = ()
    with suppress(Error):
        known = exact_cards(board, "board", lists) or ()
    hands = Range(question.text("range"), question.text("game"), known, defs=lists)
    hits = board_hits(hands) if hands.board and hands.game.has_flop else []
    return {
        "combos": hands.weighted_count,
        "board": [card_name(card) for card in known],
        "possible": hands.possible,
        "dialect": hands.dialect,
        "notes": [*hands.notes, *([] if hands.count else [hands.explain_empty()])],
        "grid": class_shares(hands) if hands.game.family == "holdem" else None,
        "hits": [hit._asdict() for hit in hits if hit.combos],
    }


def showdown(question: Question) -> Answer:
    found = equity(
        question.texts("ranges"),
        question.text("game"),
        question.text("board"),
        seed=question.now.setup.seed,
        defs=_lists(question),
        progress=question.carry_on,
    )
    return found._asdict()


def _lists(question: Question) -> dict[str, Definition]:
    return lists_as_ranges(question.now.program.definitions)
