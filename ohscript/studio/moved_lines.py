"""A run's findings name lines of the version that it played. This finds them in today's file."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from ohscript.runtime.program import Program
from ohscript.studio.background import Report


def brought_up_to_date(result: Report, played: Sequence[Program], now: Program) -> Report:
    """Each finding gains `rule_now`, its rule's file and line, which is None if the rule is gone.

    `played` has the run's versions, the newest first: a comparison names rules of both.
    """

    def finding(row: Report) -> Report:
        row = row | {"rule_now": row["rule"] and _rule_now(row["rule"], played, now)}
        if "paste" in row:
            row["paste"] = [_paste_now(paste, played[0], now) for paste in row["paste"]]
        return row

    if "rows" in result:
        *versions, difference = result["rows"]
        by_rule = [*map(finding, difference["by_rule"])]
        return result | {"rows": [*versions, difference | {"by_rule": by_rule}]}
    name = "leaks" if "leaks" in result else "payments"
    return result | {name: [*map(finding, result[name])]}


def _rule_now(rule: Report, played: Sequence[Program], now: Program) -> Report | None:
    holders = (program for program in played if _has_rule(program, rule))
    line = _new_lines(next(holders, played[0]), now, rule["file"]).get(rule["line"])
    return {"file": rule["file"], "line": line} if line else None


def _has_rule(program: Program, rule: Report) -> bool:
    function = rule["function"]
    count = len(program.steps(function)) if function in program.definitions else 0
    return any(program.rule(function, index)._asdict() == rule for index in range(count))


def _paste_now(paste: Report, played: Program, now: Program) -> Report:
    """Pasting one leak's rule moves the places of the others."""
    if not (was := paste["line"]):
        return paste
    line = _new_lines(played, now, played.files[-1].file).get(was)
    place = f"above line {line}" if line else f"above what was line {was}"
    return paste | {"place": place, "line": line}


@lru_cache(maxsize=32)
def _new_lines(old: Program, new: Program, file: str) -> dict[int, int]:
    """By old number, for the lines that are unchanged."""
    before, after = (
        next((each.source.text for each in program.files if each.file == file), "").split("\n")
        for program in (old, new)
    )
    blocks = SequenceMatcher(None, before, after).get_matching_blocks()
    return {block.a + n: block.b + n for block in blocks for n in range(1, block.size + 1)}
