"""A function as a list of rules, which is how decisions are explained and coverage is counted.

In a WHEN function the rules are the WHENs. In an expression they are the arms of its outermost
`?:`, the alternatives of its outermost `||`, or else the whole expression.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from ohscript.language import Section, tree
from ohscript.runtime.standard import DEFAULT_PREFIX, FALLBACKS

# A function's name, and the index of a rule that fired in it.
Firing = tuple[str, int]
RAN_OFF_THE_END = -1

StepKind = Literal["when", "guard", "set", "arm", "alternative"]


class Step(NamedTuple):
    kind: StepKind
    condition: tree.Expression | None  # None always holds
    result: tree.WhenAction | tree.Expression | None  # None for a guard; an alternative gives 1
    start: int
    end: int


class Rule(NamedTuple):
    """Where a rule stands in a formula file."""

    file: str
    line: int
    function: str
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Link(NamedTuple):
    """A rule as one of the chain that leads to a decision."""

    rule: Rule
    is_when: bool
    is_conditional: bool
    hands_to: str | None  # the frame's key for the name that it leaves its whole answer to


class RuleCount(NamedTuple):
    rule: Rule
    reached: int
    fired: int


def steps_of(body: tree.Body) -> list[Step]:
    if body is None or isinstance(body, tree.Watches):
        return []
    if isinstance(body, tree.WhenRules):
        return [Step(_kind(rule), *rule) for rule in body.rules]
    root = tree.unbracketed(body)
    steps = []
    if isinstance(root, tree.Chain) and root.operators[0] == "||":
        return [Step("alternative", term, None, term.start, term.end) for term in root.operands]
    if isinstance(root, tree.Ladder):
        arms = zip(root.conditions, root.values, strict=True)
        steps = [
            Step("arm", condition, value, condition.start, value.end) for condition, value in arms
        ]
        root = root.otherwise
    return [*steps, Step("arm", None, root, root.start, root.end)]


def _kind(rule: tree.When) -> StepKind:
    return "guard" if rule.action is None else "set" if rule.action.kind == "set" else "when"


def rule_at(section: Section, step: Step) -> Rule:
    return Rule(section.file, section.position(step.start)[0], section.name, section.text(step))


def handed_to(step: Step) -> str | None:
    """The name that a rule leaves its whole answer to, as in `RETURN f$river_plan FORCE`."""
    result = step.condition if step.kind == "alternative" else step.result
    if isinstance(result, tree.WhenAction):
        result = result.value if result.kind == "return" else None
    bare = result and tree.unbracketed(result)
    return bare.name if isinstance(bare, tree.Name) else None


def deciding_rules(
    link: Callable[[str, int], Link],
    name: str | None,
    trail: tuple[Firing, ...],
    *multiplexed: tuple[str, str],
) -> tuple[Rule, ...]:
    """Those that handed a decision on from the function `name`, the deciding one last."""
    endings, targets = dict(trail), dict(multiplexed)
    found: list[Rule] = []
    in_when, only_names = False, True
    while name is not None:
        index = endings.pop(name, None)
        if index is None or index == RAN_OFF_THE_END:
            if index is not None and only_names:
                found.clear()  # a body that is just another function's name answers nothing
            name = targets.get(name) or FALLBACKS.get(name.removeprefix(DEFAULT_PREFIX))
            continue
        rule, is_when, is_conditional, name = link(name, index)
        # A plain expression under a WHEN is a size or a value, not a further decision.
        if in_when and not (is_when or is_conditional or name):
            break
        in_when = in_when or is_when
        only_names = only_names and not is_conditional
        found.append(rule)
    return tuple(found)


def count_rules(section: Section, firings: Mapping[Firing, int]) -> Iterator[RuleCount]:
    """How often each rule was reached and fired. Reaching follows from the firings alone."""
    steps = steps_of(section.tree)
    fired = [firings.get((section.name, index), 0) for index in range(len(steps))]
    ends: Iterable[tuple[Step, int]] = zip(steps, fired, strict=True)
    running = firings.get((section.name, RAN_OFF_THE_END), 0)
    running += sum(count for step, count in ends if step.kind not in ("guard", "set"))
    bypassing = 0
    for step, count in zip(steps, fired, strict=True):
        if step.kind == "guard":
            running += bypassing
        yield RuleCount(rule_at(section, step), running, count)
        if step.kind == "guard":
            running, bypassing = count, running - count
        elif step.kind != "set":
            running -= count
