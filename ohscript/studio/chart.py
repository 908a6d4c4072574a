"""The 169 starting hands, as the formula plays them in a spot."""

from ohscript.analysis.chart import Cell, Part, chart
from ohscript.studio.question import Answer, Question


def draw(question: Question) -> Answer:
    now = question.now.loaded()
    found = chart(now.session(), question.state(), now.setup.given, on_progress=question.carry_on)
    shares = (share for cell in found.cells.values() for share in cell.shares)
    kinds = {share.line.action: share.line.kind for share in shares}
    return {
        "cells": {hand: _cell(cell) for hand, cell in found.cells.items()},
        "parts": [_part(part, kinds[part.action]) for part in found.parts],
    }


def _cell(cell: Cell) -> Answer:
    shares = [
        {
            "kind": line.kind,
            "action": line.action,
            "rule": line.rule and line.rule._asdict(),
            "default_bot": line.by_default_bot,
            "share": share,
            "cards": cards,
        }
        for line, share, cards in cell.shares
    ]
    return {"combos": cell.combos, "kinds": cell.kinds, "shares": shares, "sampled": cell.sampled}


def _part(part: Part, kind: str) -> Answer:
    fields = ("action", "combos", "share", "range")
    return {"kind": kind} | {name: getattr(part, name) for name in fields}
