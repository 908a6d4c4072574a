"""A chart's `to_dict()` as HTML for a notebook, which allows neither scripts nor style sheets."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from ohscript.ranges.starting_hands import HAND_ROWS

Row = Mapping[str, Any]

# Blue and orange stay apart for colour-blind readers, and black text can be read on each.
_COLOURS = {"all-in": "#c583be", "call": "#5aa5e6", "check": "#a8d8f2"}
_PASSIVE, _ABSENT = "#c9ced6", "#f4f5f7"


def hands_html(chart: Row) -> str:
    colours, rows = _colours(chart["actions"]), chart["hands"]
    if "group" in rows[0]:
        return _page(chart, [_bar(row["hand"], row["actions"], row, colours) for row in rows])
    cells = {row["hand"]: row for row in rows}
    lines = ("".join(_cell(hand, cells.get(hand), colours) for hand in line) for line in HAND_ROWS)
    return _page(chart, lines)


def flops_html(chart: Row) -> str:
    colours = _colours(chart["actions"])
    rows = chart["textures"]
    return _page(chart, [_bar(row["texture"], row["actions"], row, colours) for row in rows])


def _page(chart: Row, lines: Iterable[str]) -> str:
    colours = _colours(chart["actions"])
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    legend = " ".join(
        f'<span style="background:{colours[part["action"]]};color:#000;padding:2px 6px">'
        f"{escape(part['label'])}: {part['share']:.1%}</span>"
        for part in chart["actions"]
    )
    return f"<table>{table}</table><p>{legend}</p><p>{escape(' '.join(chart['summary']))}</p>"


def _colours(actions: Iterable[Row]) -> dict[str, str]:
    """By action. The larger a bet, the darker."""
    colours = {part["action"]: _COLOURS.get(part["kind"], _PASSIVE) for part in actions}
    sizes = [action for action in colours if action.startswith("raise")]
    for place, action in enumerate(sizes):
        lightness = (place + 0.5) / len(sizes)
        colours[action] = f"hsl({10 + 40 * lightness:.0f} 90% {52 + 20 * lightness:.0f}%)"
    return colours


def _bands(shares: Mapping[str, float], colours: Mapping[str, str]) -> str:
    stops, edge = [], 0.0
    for action, colour in colours.items():
        if share := shares.get(action):
            stops.append(f"{colour} {edge:.1%} {(edge := edge + share):.1%}")
    return f"linear-gradient(to right,{','.join(stops)})" if stops else "none"


def _said(shares: Mapping[str, float]) -> str:
    return escape(", ".join(f"{action} {share:.0%}" for action, share in shares.items()))


def _cell(hand: str, row: Row | None, colours: Mapping[str, str]) -> str:
    shares, filled = (row["actions"], row["reach"] / row["combos"]) if row else ({}, 0)
    style = (
        f"background:{_bands(shares, colours)} bottom/100% {filled:.1%} no-repeat {_ABSENT};"
        f"color:{'#000' if shares else '#999'};border:1px solid #fff;padding:8px 4px;"
        "text-align:center"
    )
    return f'<td title="{_said(shares)}" style="{style}">{hand}</td>'


def _bar(name: str, shares: Mapping[str, float], row: Row, colours: Mapping[str, str]) -> str:
    bar = f'<td style="width:240px;background:{_bands(shares, colours)}"></td>'
    error = f" (±{row['ci95']:.1%})" if row["ci95"] else ""
    return f'<td>{escape(name)}</td>{bar}<td style="text-align:left">{_said(shares)}{error}</td>'
