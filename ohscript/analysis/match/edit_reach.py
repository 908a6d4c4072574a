"""The streets on which two versions of a formula can act differently, told from their text."""

from collections.abc import Iterator

from ohscript.game.moves import STREET_NAMES
from ohscript.language import Section, tree
from ohscript.runtime import standard
from ohscript.runtime.program import Program
from ohscript.runtime.resolved_name import ResolvedName
from ohscript.runtime.rules import Step
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy

_STREET_SYMBOLS = {"betround", "currentround", "IsPostflop"} | {
    f"Is{name.title()}" for name in STREET_NAMES.values()
}
_SPOTS = {1: "AhKh", 2: "AhKh on 2c3c4c", 3: "AhKh on 2c3c4c5c", 4: "AhKh on 2c3c4c5c6c"}


def edited_streets(old: Strategy, new: Strategy, setup: Setup) -> frozenset[int]:
    """On any other street they are proved to act alike."""
    differ = [s for s in STREET_NAMES if _code(old, s, setup) != _code(new, s, setup)]
    programs = old.program, new.program
    if any(name.startswith("loadformula$") for name in old.program.reachable()):
        differ = differ if old is new else [*STREET_NAMES]  # the files that they load may differ
    if differ and any(program.builds_on_turns for program in programs):
        remembers = any(program.remembers() for program in programs)
        differ = [street for street in STREET_NAMES if remembers or street >= differ[0]]
    return frozenset(differ)


def _code(strategy: Strategy, street: int, setup: Setup) -> dict[str, object]:
    """All that a turn on that street can run, by name, without the rules that cannot fire there."""
    program, session = strategy.program, Session(strategy, Setup(given=setup.given), None, id)
    others = {role for number, role in standard.STREET_FUNCTIONS.items() if number != street}
    roots = {role: program.key_of(role) for role in standard.DECIDING if role not in others}
    code: dict[str, object] = {"": (roots, program.is_oh_script, program.redefined)}
    pending = [*roots.values(), *program.redefined]
    while pending:
        key = pending.pop()
        if key in code or not program.names.exists(key):
            continue
        meaning = program.meaning(key)
        section, reads = meaning.section, list(program.names_read_by(key))
        words: object = meaning.kind
        if section and section.kind == "function" and key not in program.broken:
            live = list(_live_steps(session, section, program.steps(key), street))
            names = {n.name for step in live for n in _nodes(step) if isinstance(n, tree.Name)}
            dead = {program.key_in(section, name) for name in set(section.reads) - names}
            dead -= {program.key_in(section, name) for name in names}
            reads = [name for name in reads if name not in dead]
            words = [(step.kind, _words(section, step)) for step in live], section.dialect
        elif section:
            words = section.code.split(), section.dialect, key in program.broken
        code[key] = words, frozenset(reads)
        pending += reads
    return code


def _words(section: Section, step: Step) -> list[str]:
    return section.code[step.start : step.end].split()


def _nodes(step: Step) -> Iterator[tree.Node]:
    yield from tree.walk(step.condition)
    yield from tree.walk(step.result)


def _live_steps(
    session: Session, section: Section, steps: list[Step], street: int
) -> Iterator[Step]:
    is_open = True
    for step in steps:
        can_fire = not _is_false(session, section, step.condition, street)
        if step.kind == "guard":
            is_open = can_fire
            # Even a guard that fails ends the one before it.
            yield step if can_fire else step._replace(condition=None, end=step.start)
        elif is_open and can_fire:
            yield step


def _is_false(
    session: Session, section: Section, condition: tree.Expression | None, street: int
) -> bool:
    """Whether a term of its outermost AND asks for another street."""
    program: Program = session.strategy.program
    bare = condition and tree.unbracketed(condition)
    terms = bare.operands if isinstance(bare, tree.Chain) and bare.operators[0] == "&&" else [bare]
    # The terms before that one are still read, which matters if they can store something.
    for term in filter(None, terms[:1] if program.builds_on_turns else terms):
        nodes = list(tree.walk(term))
        symbols = [program.names.meaning(n.name) for n in nodes if isinstance(n, tree.Name)]
        is_plain = section.dialect == "current" and "%" not in section.text(term)
        if is_plain and symbols and all(map(_is_about_the_street, symbols)):
            value = session.evaluate(section.code[term.start : term.end], _SPOTS[street])
            if not value:
                return True
    return False


def _is_about_the_street(meaning: ResolvedName | None) -> bool:
    symbol = meaning and meaning.symbol
    return bool(symbol and (symbol.name in _STREET_SYMBOLS or symbol.value is not None))
