"""Ranges as grids, and one range's equity against another. `$listName` is a formula's list."""

from collections.abc import Callable
from functools import wraps
from itertools import combinations

from ohscript.authoring.formula_parts import lists_as_ranges
from ohscript.cards import DECK, Card, card_name, hand_class, mask_of, parse_cards
from ohscript.errors import RangeError
from ohscript.odds.equity import equity
from ohscript.ranges.pasteable import pasteable_text
from ohscript.ranges.range import Range, exact_cards
from ohscript.ranges.reading import Definition
from ohscript.ranges.summary import board_hits, class_shares
from ohscript.ranges.weights import FULL_WEIGHT
from ohscript.studio.question import Answer, Malformed, PageQuestion

Answerer = Callable[[PageQuestion], Answer]


def _with_slips(answerer: Answerer) -> Answerer:
    """Bad text is answered with its cause, the text around it, and whole texts to try instead."""

    @wraps(answerer)
    def answer(question: PageQuestion) -> Answer:
        try:
            return answerer(question)
        except RangeError as error:
            text, start, end = error.text, error.position, error.position + error.length
            offers = {}
            # The text may be a list's, which the page cannot mend.
            if text in (question.text("board"), question.text_if_given("range")):
                if error.suggestion:
                    offers[f"Write {error.suggestion}"] = (
                        text[:start] + error.suggestion + text[end:]
                    )
                if error.kind == "ambiguous" and (pattern := _as_pattern(question, text)):
                    offers["Read it as a pattern"] = pattern
            around = (text[:start], text[start:end], text[end:]) if text else None
            return {"error": error.message, "around": around, "offers": offers}

    return answer


@_with_slips
def read_board(question: PageQuestion) -> Answer:
    """`choices` counts the boards, if the text is a range of them such as `K72`."""
    text, lists = question.text("board"), _lists(question)
    cards = exact_cards(text, "board", lists)
    choices = Range(text, "board", defs=lists).count if cards is None else None
    return {"cards": [*map(card_name, cards or ())], "choices": choices}


@_with_slips
def describe(question: PageQuestion) -> Answer:
    board = _board(question)
    hands = Range(question.text("range"), question.text("game"), board, defs=_lists(question))
    hits = board_hits(hands) if hands.board and hands.game.has_flop else []
    empty = [] if hands.count else [f"no hand is left: {hands.empty_cause}"]
    return {
        "combos": hands.weighted_count,
        "possible": hands.possible,
        "dialect": hands.dialect,
        "notes": [*hands.notes, *empty],
        "grid": class_shares(hands) if hands.game.family == "holdem" else None,
        "hits": [hit._asdict() for hit in hits],
    }


@_with_slips
def paint(question: PageQuestion) -> Answer:
    """The text of a hold'em range after some of its starting `hands` are given a `share`."""
    text, share = question.text("range"), question.get("share", float)
    if not 0 <= share <= 1:
        raise Malformed("`share` is from 0 to 1")
    weights = _weights(question, text) if text.strip() else {}
    shares = {mask_of(parse_cards(hand)): weight / FULL_WEIGHT for hand, weight in weights.items()}
    painted = set(question.texts("hands"))
    shares |= {mask_of(two): share for two in combinations(DECK, 2) if hand_class(*two) in painted}
    return {"text": pasteable_text(shares)}


@_with_slips
def showdown(question: PageQuestion) -> Answer:
    found = equity(
        question.texts("ranges"),
        question.text("game"),
        question.text("board"),
        seed=question.now.setup.seed,
        defs=_lists(question),
        progress=question.carry_on,
    )
    return found._asdict()


def _as_pattern(question: PageQuestion, text: str) -> str | None:
    """The text in the dialect that reads stray letters as variables, if it can be read so."""
    pattern, game = f"generic={text}", question.text_if_given("game") or "holdem"
    try:
        if text == question.text("board"):
            Range(pattern, "board", defs=_lists(question))
        else:
            Range(pattern, game, _board(question), defs=_lists(question))
    except RangeError:
        return None
    return pattern


def _weights(question: PageQuestion, text: str) -> dict[str, float]:
    """With the combos that the board blocks, since the range may be used on another board."""
    try:
        return Range(text, defs=_lists(question)).weights()
    except RangeError as error:
        if error.kind != "needs-board":
            raise
    return Range(text, board=_board(question), defs=_lists(question)).weights()


def _board(question: PageQuestion) -> tuple[Card, ...]:
    """A board such as `K72` takes no card out of a range."""
    return exact_cards(question.text("board"), "board", _lists(question)) or ()


def _lists(question: PageQuestion) -> dict[str, Definition]:
    return lists_as_ranges(question.now.program.definitions)
