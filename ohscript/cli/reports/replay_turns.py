"""A replay's turns as lines of text, JSON, CSV or spot tests, printed as they come."""

from collections.abc import Iterable
from decimal import Decimal

from ohscript.analysis.replay import ReplayOptions, Row
from ohscript.cli.output import cell_text, show, show_csv, show_json, start_on_new_line
from ohscript.game.moves import Play
from ohscript.runtime.wording import NOTHING, short_place, value_text

AFTER_MARK = "(after a disagreement)"

_COLUMNS = (
    *("hand", "player", "street", "action_index", "position", "cards", "board", "pot", "big_blind"),
    *("played", "played_amount", "decision", "decision_amount", "agrees", "after_disagreement"),
    *("rule", "spot", "error"),
)


def show_turns(style: str, rows: Iterable[Row], options: ReplayOptions) -> None:
    if options.rows == "none" or style == "json":
        for row in rows:
            show_json(row.fields())
    elif style == "csv":
        # The symbol `pot` is not the column of that name.
        names = [
            f"{text} (symbol)" if text in (*_COLUMNS, "test") else text for text in options.show
        ]
        columns = (*_COLUMNS, *["test"] * bool(options.tests), *names)
        show_csv(columns, (_flat(row, names) for row in rows))
    elif options.tests:
        start_on_new_line()
        for row in rows:
            if row.test:
                show(row.test)
    else:
        _show_as_text(rows)


def play_text(play: Play | None, big_blind: Decimal) -> str:
    """As spot text has it, with a raise's total in big blinds."""
    if play is None or play.amount is None:
        return play.action if play else NOTHING
    return f"{play.action} {float(round(play.amount / big_blind, 2)):.10g}"


def _flat(row: Row, symbol_columns: Iterable[str]) -> dict[str, object]:
    action, amount = row.decision or (None, None)
    cells = row._asdict() | {
        "played": row.played.action,
        "played_amount": row.played.amount,
        "decision": action,
        "decision_amount": amount,
        "agrees": int(row.agrees),
        "after_disagreement": int(row.after_disagreement),
        "rule": row.rule and str(row.rule),
    }
    return cells | dict(zip(symbol_columns, row.symbols.values(), strict=True))


def _show_as_text(rows: Iterable[Row]) -> None:
    hand = None
    for row in rows:
        if hand is None:
            show(_line(" ", "seat", "cards", "board", "pot", "played", "strategy", "rule"))
        if hand != (hand := (row.hand, row.file, row.line)):
            show(f"Hand {row.hand_label}")
        values = (
            f"{text}={'?' if value is None else value_text(value, 4)}"
            for text, value in row.symbols.items()
        )
        remarks = (
            f"failed: {row.error}" if row.error else str(row.default_bot or short_place(row.rule)),
            *values,
            *[AFTER_MARK] * row.after_disagreement,
        )
        show(
            _line(
                " " if row.agrees else "*",
                f"{row.position} {cell_text(row.player)}",
                *(row.cards, row.board or "preflop", f"{row.pot_bb:.10g}"),
                play_text(row.played, row.big_blind),
                play_text(row.decision, row.big_blind),
                "  ".join(remarks),
            )
        )
    if hand is not None:
        show("* marks a disagreement. Amounts are in big blinds.\n")


def _line(*cells: str) -> str:
    return "{} {:<16} {:<5} {:<10} {:>6}  {:<11} {:<11} {}".format(*cells)
