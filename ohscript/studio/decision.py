"""The decision in a spot, its reasons, and why another rule did not fire."""

from ohscript.authoring.explain.reasons import Reason
from ohscript.authoring.explain.terms import DIGITS, Terms
from ohscript.authoring.explain.why import explain
from ohscript.authoring.explain.why_not import why_not
from ohscript.authoring.spot_tests.run import spot_test_line
from ohscript.game.moves import CALL, RAISE, Play
from ohscript.runtime.decision import Decision
from ohscript.runtime.wording import kind_of, value_text
from ohscript.studio.formula import finding_view
from ohscript.studio.marks import last_line, marks_of
from ohscript.studio.question import Answer, PageQuestion

# The page scrolls and folds, so it takes more terms than a terminal.
TERMS = 120


def decide(question: PageQuestion) -> Answer:
    state, now = question.state(), question.now.loaded()
    found = explain(now.session(), state, now.setup.given, TERMS)
    decision, frame = found.decision, found.frame
    files = {file.file for file in frame.program.files}
    play = Play(decision.action, decision.amount) if decision.action else None
    return {
        "kind": kind_of(decision),
        "move": _move(decision),
        "big_blind": state.table.big_blind,
        "rules": [rule._asdict() | {"last": last_line(frame, rule)} for rule in decision.rules],
        "default_bot": decision.default_bot and str(decision.default_bot),
        "notes": [*decision.adjustments, *decision.log],
        "warnings": [*map(finding_view, decision.warnings)],
        "reasons": [
            # The page has no source of the default bot's to jump to.
            _reason(reason) | {"unlinked": bool(reason.rule and reason.rule.file not in files)}
            for reason in found.reasons
        ],
        "marks": marks_of(frame),
        "test": spot_test_line(state, play),
    }


def about_rule(question: PageQuestion) -> Answer:
    now, file, line = question.now, question.file(), question.get("line", int)
    found = why_not(now.session(), question.state(), line, file, now.setup.given, TERMS)
    return {
        "rule": found.rule._asdict(),
        "cause": found.cause,
        "summary": found.summary,
        "reasons": [*map(_reason, found.reasons)],
    }


def _move(decision: Decision) -> Answer:
    state, action = decision.state, decision.action
    call = state.betting.to_call(state.hero) if action is CALL else 0
    return {
        "action": "bet" if action is RAISE and not state.betting.largest_bet else action,
        "chips": decision.chips if action is RAISE else call,
        "all_in": decision.all_in,
    }


def _reason(reason: Reason) -> Answer:
    return {
        "rule": reason.rule and reason.rule._asdict(),
        "notes": reason.notes,
        "terms": _terms(reason.telling_terms),
    }


def _terms(terms: Terms) -> Answer:
    shown = [
        {
            "text": term.text,
            "truth": bool(term.value) if term.value in (0, 1) and not term.reading else None,
            "value": term.reading or value_text(term.value, DIGITS),
            "file": term.file,
            "line": term.line,
            "facts": term.facts[1:] if term.reading else term.facts,
            "because": _terms(term.because),
        }
        for term in terms.shown
    ]
    return {"shown": shown, "left_out": terms.left_out}
