"""How often each rule of a formula was reached and fired."""

from collections.abc import Mapping
from typing import Any

from ohscript.runtime import standard
from ohscript.runtime.program import Program
from ohscript.runtime.rules import Firing, RuleCount, count_rules


def coverage_fields(count: RuleCount) -> dict[str, Any]:
    return {**count.rule._asdict(), "reached": count.reached, "fired": count.fired}


def rule_coverage(program: Program, firings: Mapping[Firing, int]) -> list[RuleCount]:
    """Every rule that play can reach, in the files' order. `firings` sums frames' trails.

    A helper that is one plain expression has no rules to choose between, and is left out.
    """
    deciding = set(map(program.key_of, standard.DECIDING))
    reachable = program.reachable()
    counts: list[RuleCount] = []
    for name, section in program.definitions.items():
        if name in reachable and section.kind == "function" and name not in program.broken:
            steps = program.steps(name)
            if name in deciding or any(s.kind != "arm" or s.condition is not None for s in steps):
                counts += count_rules(section, firings)
    layers = {file.file: index for index, file in enumerate(program.files)}
    return sorted(counts, key=lambda count: (layers.get(count.rule.file, 0), count.rule.line))
