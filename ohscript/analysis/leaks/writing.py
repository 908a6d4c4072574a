"""A suspect as formula text, in the style of the function that it goes into.

Where a street's function decides, the new rule goes just above the deciding one and repeats its
condition, so that it catches only turns which that rule had. Where action functions decide, a new
function names the turns, and switches the action functions off or on.

Only the user's own file is changed. A library's function is copied into it, where it overrides.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from ohscript.analysis.leaks.alternatives import ALTERNATIVES
from ohscript.analysis.leaks.groups import Group, is_by_action_functions
from ohscript.analysis.leaks.suspects import Suspect
from ohscript.analysis.patching import added_sections
from ohscript.cards import RANK_LETTERS
from ohscript.game.moves import PREFLOP, STREET_NAMES
from ohscript.language import Section, tree
from ohscript.language.edits import Edit, edited
from ohscript.runtime.program import Program
from ohscript.runtime.rules import RAN_OFF_THE_END, handed_to
from ohscript.runtime.standard import ACTION_FUNCTIONS, STREET_FUNCTIONS

_PASSIVE = ("f$check", "f$fold")
_REST_OF_LINE = re.compile(r"(##)?([ \t]*//.*)?")
_COMMENT_LINE = re.compile(r"\s*//((?!\*/).)*\n")


class Insertion(NamedTuple):
    function: str  # it may not exist yet
    offset: int  # in its file
    lines: tuple[str, ...]
    is_at_end: bool = False


class RuleEdit(NamedTuple):
    """`sections` are new lists and functions, each with its header."""

    insertions: tuple[Insertion, ...]
    sections: tuple[str, ...]

    def with_comment(self, words: str) -> "RuleEdit":
        """Marks the new rule or function, so that the author can find it in the copy."""
        if self.sections and self.sections[0].startswith("##f$"):
            first = self.sections[0].replace("\n", f"\n// {words}\n", 1)
            return self._replace(sections=(first, *self.sections[1:]))
        (rule,) = self.insertions
        return self._replace(insertions=(rule._replace(lines=(f"// {words}", *rule.lines)),))


def free_numbers(program: Program) -> Iterator[int]:
    """For the names of new sections: a file that was patched before has some already."""
    names = {name.lower() for name in program.definitions}
    return (n for n in count(1) if names.isdisjoint((f"listleak{n}", f"f$leak{n}")))


def change_for(
    program: Program, suspect: Suspect, groups: Collection[Group], number: int
) -> RuleEdit:
    """`groups` are all that the search met."""
    group = suspect.group
    by_actions = is_by_action_functions(program, group.firings)
    terms, sections = [], []
    if by_actions or _serves_other_streets(program, group):
        terms.append(f"Is{STREET_NAMES[group.street].title()}")
    if by_actions or group._replace(faces_bet=not group.faces_bet) in groups:
        terms.append("AmountToCall > 0" if group.faces_bet else "AmountToCall = 0")
    terms += [condition.text for condition in suspect.conditions]
    if suspect.hands:
        terms.append(f"listLeak{number}")
        sections.append("\n".join([f"##{terms[-1]}##", *_list_lines(suspect.hands)]))
    if not by_actions:
        return RuleEdit((_street_rule(program, suspect, terms),), tuple(sections))
    name = f"f$leak{number}"
    guards, switches = _action_switches(program, suspect, name)
    body = " && ".join([*map(_in_oh_script, terms), *guards])
    return RuleEdit(switches, (f"##{name}##\n{body}", *sections))


def _list_lines(hands: Collection[str]) -> Iterator[str]:
    """Pairs, suited hands and offsuit hands, each from the top down."""
    by_rank = sorted(hands, key=lambda hand: [-RANK_LETTERS.index(rank) for rank in hand[:2]])
    for ending in ("", "s", "o"):
        yield from textwrap.wrap(" ".join(hand for hand in by_rank if hand[2:] == ending), 80)


def _serves_other_streets(program: Program, group: Group) -> bool:
    others = [key for street, key in program.street_keys.items() if street != group.street]
    return group.firings[0][0] in program.reachable(others)


def _action_name(suspect: Suspect) -> str:
    action = ALTERNATIVES[suspect.alternative].names[suspect.group.faces_bet]
    return action.replace("Bet", "Raise") if suspect.group.street == PREFLOP else action


def _street_rule(program: Program, suspect: Suspect, terms: list[str]) -> Insertion:
    ((function, index),), action = suspect.group.firings, _action_name(suspect)
    section = program.definitions.get(function)
    steps = program.steps(function) if section else []
    if section is None or index == RAN_OFF_THE_END:
        rule = _when(terms, action)
        # Only another open-ended WHEN ends the last one.
        has_guard = any(step.kind == "guard" for step in steps)
        lines = ("WHEN Others", f"    {rule}") if has_guard else (rule,)
        return Insertion(function, _end_of(section), lines, is_at_end=True)
    step = steps[index]
    root = None if step.kind == "alternative" else step.condition
    own = _own_terms(section, root)
    if root:
        is_and = isinstance(root, tree.Chain) and root.operators[0] == "&&"
        said = {section.text(part) for part in (tree.children(root) if is_and else [root])}
        terms = [term for term in terms if term not in said]
    line = _when([*own, *terms], action)
    if step.kind != "when":
        line = f"[{' && '.join([*own, *map(_in_oh_script, terms)]) or 'true'}] ? {action} :"
    return Insertion(function, section.file_offset(step.start), (line,))


def _when(terms: list[str], action: str) -> str:
    return f"WHEN {' AND '.join(terms) or 'Others'} {action} FORCE"


def _end_of(section: Section | None) -> int:
    if section is None:
        return 0
    return section.file_offset(section.tree.end) if section.tree else section.header[1]


def _own_terms(section: Section, condition: tree.Expression | None) -> list[str]:
    """A rule's condition, ready to be joined to others by AND."""
    if condition is None or section.text(tree.unbracketed(condition)).lower() == "others":
        return []
    text = section.text(condition)
    is_or = isinstance(condition, tree.Chain) and condition.operators[0] in ("||", "^^")
    return [f"({text})" if is_or or isinstance(condition, tree.Ladder) else text]


def _in_oh_script(term: str) -> str:
    if street := re.fullmatch("Is(Preflop|Flop|Turn|River)", term):
        return f"betround == {street[1].lower()}"
    term = re.sub(r"^AmountToCall(?= [>=] 0$)", "call", term)
    return term.replace("NOT ", "!").replace(" = ", " == ")


def _action_switches(
    program: Program, suspect: Suspect, name: str
) -> tuple[list[str], tuple[Insertion, ...]]:
    """The terms that tell the deciding rule's turns, and what goes into the action functions."""
    firings, street, faces_bet = suspect.group
    source = program.definitions[firings[0][0]].role if firings else "f$fold"
    wanted = ALTERNATIVES[suspect.alternative].function
    live = [
        role
        for role, key in program.action_functions
        if role in ACTION_FUNCTIONS and role not in _PASSIVE and program.steps(key)
        if faces_bet or role != "f$call"
    ]
    place = ACTION_FUNCTIONS.index
    guards = [term for function, index in firings for term in _fired(program, function, index)]
    guards = [_spelt_out(program, term, ACTION_FUNCTIONS) for term in guards]
    for role in live:
        if place(wanted) < place(role) < place(source):
            reads_wanted = wanted in program.reachable([role])
            guards.append(_spelt_out(program, f"!{role}", ACTION_FUNCTIONS * reads_wanted))
    values = {role: 0 for role in live if place(source) <= place(role) < place(wanted)}
    if program.is_oh_script and wanted not in _PASSIVE:
        values[wanted] = 1
    switches = [_switch(program, role, name, value) for role, value in values.items()]
    if not program.is_oh_script:  # the street's function has the last word, or else the default bot
        switches.append(_first_rule(program, STREET_FUNCTIONS[street], name, _action_name(suspect)))
    return guards, tuple(switches)


def _first_rule(program: Program, function: str, name: str, action: str) -> Insertion:
    section, rule = program.definitions.get(function), _when([name], action)
    if section is None or section.tree is None:
        return Insertion(function, _end_of(section), (rule,), is_at_end=True)
    line = rule if isinstance(section.tree, tree.WhenRules) else f"{name} ? {action} :"
    return Insertion(function, section.file_offset(section.tree.start), (line,))


def _spelt_out(program: Program, text: str, functions: Collection[str]) -> str:
    """`text` with those functions' bodies for their names, so that they can read it in turn."""

    def body(name: re.Match[str]) -> str:
        section = program.definitions.get(name[0]) if name[0] in functions else None
        if section is None or section.tree is None or isinstance(section.tree, tree.WhenRules):
            return name[0]
        others = [function for function in functions if function != name[0]]
        return f"[{_spelt_out(program, section.text(section.tree), others)}]"

    return re.sub(r"f\$[\w$]+", body, text)


def _fired(program: Program, function: str, index: int) -> list[str]:
    section, step = program.definitions[function], program.steps(function)[index]
    if step.kind != "arm":
        return _own_terms(section, step.condition)
    value = step.result
    assert value is not None
    assert not isinstance(value, tree.WhenAction)
    says_nothing = isinstance(value, tree.Number) or handed_to(step) == "true"
    return _own_terms(section, step.condition) + _own_terms(
        section, None if says_nothing else value
    )


def _switch(program: Program, function: str, name: str, value: int) -> Insertion:
    section = program.definitions.get(function)
    if section is None or section.tree is None:
        return Insertion(function, _end_of(section), (name,), is_at_end=True)
    if isinstance(section.tree, tree.WhenRules):
        line = f"WHEN {name} RETURN {value} FORCE"
    elif value and not isinstance(section.tree, tree.Ladder):
        line = f"{name} ||"
    else:
        line = f"{name} ? {value} :"
    return Insertion(function, section.file_offset(section.tree.start), (line,))


def edits_for(program: Program, changes: Iterable[RuleEdit]) -> list[Edit]:
    """Of the user's own file."""
    own, by_function = program.files[-1], defaultdict[str, list[Insertion]](list)
    sections: list[str] = []
    for change in changes:
        sections += change.sections
        for insertion in change.insertions:
            by_function[insertion.function].append(insertion)
    edits = []
    for function, insertions in by_function.items():
        section = program.definitions.get(function)
        text = section.source.text if section else ""
        inside = sorted((_edit(text, each) for each in insertions), key=lambda edit: edit.start)
        if function in ACTION_FUNCTIONS and insertions[0].is_at_end:
            # It was empty, and is now true for any of the new functions.
            inside[1:] = [edit._replace(text=f" ||{edit.text}") for edit in inside[1:]]
        if section is None:
            sections.append(f"##{function}##{edited('', inside)}")
        elif section.source is own.source:
            edits += inside
        else:
            whole = edited(text[: section.file_offset(len(section.body))], inside)
            body = whole[section.header[1] :].removeprefix("##").rstrip()
            sections.append(f"##{function}##{body}")
    return edits + added_sections(program, sections)


def _edit(text: str, insertion: Insertion) -> Edit:
    offset, lines = insertion.offset, insertion.lines
    if insertion.is_at_end:
        rest = _REST_OF_LINE.match(text, offset)
        offset = rest.end() if rest else offset
        return Edit(offset, offset, "".join(f"\n{line}" for line in lines))
    start = text.rfind("\n", 0, offset) + 1
    indent = text[start:offset]
    if indent.strip():
        return Edit(offset, offset, "".join(f"{line}\n" for line in lines))
    # The comment lines above a rule stay with it.
    while _COMMENT_LINE.fullmatch(text, above := text.rfind("\n", 0, start - 1) + 1, start):
        start = above
    return Edit(start, start, "".join(f"{indent}{line}\n" for line in lines))
