"""The confirmed leaks, as data and in words."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from pathlib import PurePath
from typing import NamedTuple

from ohscript.analysis import patching
from ohscript.analysis.improvement import Improvement
from ohscript.analysis.leaks import writing
from ohscript.analysis.leaks.alternatives import ALTERNATIVES
from ohscript.analysis.leaks.conditions import in_words
from ohscript.analysis.leaks.confirm import Evidence, confirmed
from ohscript.analysis.leaks.groups import Group
from ohscript.analysis.leaks.suspects import Suspect
from ohscript.analysis.leaks.writing import Insertion, RuleEdit
from ohscript.analysis.match import summary
from ohscript.analysis.match.plan import Plan
from ohscript.cards import DECK, hand_class, mask_of
from ohscript.errors import Error
from ohscript.game.moves import PREFLOP, STREET_NAMES
from ohscript.language.edits import Edit
from ohscript.ranges.pasteable import pasteable_text
from ohscript.ranges.starting_hands import HANDS
from ohscript.runtime.rules import RAN_OFF_THE_END, Rule
from ohscript.runtime.strategy import Strategy

_LIKELY = 1.5  # standard errors


class Paste(NamedTuple):
    place: str
    text: str
    line: int | None = None  # if it goes above a line of the formula's own file

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class Leak(NamedTuple):
    """`gain` and `ci95` are in bb/100 over all hands, for this change alone."""

    rule: Rule | None  # None where no rule answers
    street: str
    when: str
    instead: str
    gain: float
    ci95: float
    share: float  # of all hands, those that it changes
    spot: str
    was: str  # what the formula does in that spot
    paste: tuple[Paste, ...]
    function: str | None  # that has the rule, or whose rules ran out


class LeaksResult(Improvement):
    """`leaks` is largest first."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, "leaks")
        strategy = self.strategy
        for file in strategy.program.files:
            if file.dialect == "winholdem" or file.dialect != strategy.program.files[-1].dialect:
                raise Error(
                    f"{file.file}: leaks cannot write rules for this mix of old and new dialects, "
                    "or for WinHoldem's; first rewrite the old files with `ohscript upgrade`"
                )
        self._suspects: Sequence[Suspect] = ()
        self._evidence: Sequence[Evidence] = ()
        self._groups: Collection[Group] = ()
        self._found: list[tuple[Leak, RuleEdit]] | None = None

    def update(
        self, suspects: Sequence[Suspect], evidence: Sequence[Evidence], groups: Collection[Group]
    ) -> None:
        self._suspects, self._evidence, self._groups, self._found = suspects, evidence, groups, None
        self.confirmed_on = int(max((each.gains.n for each in evidence), default=0))

    @property
    def leaks(self) -> list[Leak]:
        return [leak for leak, _ in self._confirmed()]

    def rows(self) -> list[dict[str, object]]:
        return [
            leak._asdict()
            | {"rule": leak.rule and leak.rule._asdict()}
            | {"paste": [paste._asdict() for paste in leak.paste]}
            for leak in self.leaks
        ]

    def notes(self) -> Iterator[str]:
        yield f"Searched {self.searched:,} hands of {summary.table_words(self.plan)}."
        if self._suspects:
            yield (
                f"Each of {len(self._suspects)} suspected changes was then measured alone, on "
                f"up to {self.confirmed_on:,} fresh hands. Gains are in bb/100 over all hands, "
                "with 95% intervals."
            )
        likely = sum(each.clearness > _LIKELY for each in self._evidence) - len(self.leaks)
        if likely > 0:
            yield f"Not shown: {likely} more that gained, but not surely. More hands may tell."
        if len(self.leaks) > 1:
            yield "Leaks share hands, so together they can gain more or less than their sum."
        if self.plan.adapts:
            yield (
                "In these figures nobody's memory of earlier hands follows a change. "
                "In the comparison of a patch it does."
            )
        yield "Gains are against these opponents: a rule that beats them may lose to others."

    def verdict(self) -> str:
        name, leaks = self.plan.entrants[0].name, self.leaks
        if not leaks:
            return f"No leak {'was' if self.is_finished else 'is yet'} confirmed in {name}."
        count = "1 leak" if len(leaks) == 1 else f"{len(leaks)} leaks"
        largest = f"{leaks[0].gain:+.1f} ± {leaks[0].ci95:.1f} bb/100"
        return f"{count} confirmed in {name}. Mending the largest gains {largest}."

    def edits(self, only: Collection[Leak] | None = None) -> list[Edit]:
        changes = [
            change.with_comment(f"Leak {number}: mending it gained {leak.gain:.1f} bb/100.")
            for number, (leak, change) in enumerate(self._confirmed(), start=1)
            if only is None or leak in only
        ]
        return writing.edits_for(self.strategy.program, changes)

    def patched(self, only: Collection[Leak] | None = None) -> Strategy:
        """The formula with the rules for all leaks, or for `only` some."""
        return patching.patched(self.strategy, self.edits(only))

    def _confirmed(self) -> list[tuple[Leak, RuleEdit]]:
        if self._found is None:
            program, found, passed = self.strategy.program, [], confirmed(self._evidence)
            for index, number in zip(passed, writing.free_numbers(program), strict=False):
                suspect = self._suspects[index]
                change = writing.change_for(program, suspect, self._groups, number)
                found.append((self._leak(suspect, self._evidence[index], change), change))
            self._found = found
        return self._found

    def _leak(self, suspect: Suspect, evidence: Evidence, change: RuleEdit) -> Leak:
        (firings, street, faces_bet), gains = suspect.group, evidence.gains
        has_rule = firings and firings[-1][1] != RAN_OFF_THE_END
        instead = ALTERNATIVES[suspect.alternative].words[faces_bet]
        pastes = map(self._paste, change.insertions)
        return Leak(
            self.strategy.program.rule(*firings[-1]) if has_rule else None,
            STREET_NAMES[street],
            ", ".join(_circumstances(suspect)),
            instead.replace("bet", "raise") if street == PREFLOP else instead,
            100 * gains.mean,
            100 * evidence.width,
            evidence.hands / gains.n,
            evidence.spot,
            evidence.was,
            (*pastes, *(Paste("as a new section", text) for text in change.sections)),
            firings[-1][0] if firings else None,
        )

    def _paste(self, insertion: Insertion) -> Paste:
        program, function = self.strategy.program, insertion.function
        text = "\n".join(insertion.lines)
        section = program.definitions.get(function)
        if section is None:
            return Paste(f"in a new section ##{function}##", text)
        line = section.source.position(insertion.offset)[0]
        place = f"at the end of {function}" if insertion.is_at_end else f"above line {line}"
        if section.source is program.files[-1].source:
            return Paste(place, text, None if insertion.is_at_end else line)
        library = PurePath(section.file).name
        return Paste(f"{place} of {library}, or in your own copy of {function}", text)


def _circumstances(suspect: Suspect) -> Iterator[str]:
    _, street, faces_bet = suspect.group
    yield "preflop" if street == PREFLOP else f"on the {STREET_NAMES[street]}"
    if street != PREFLOP or not faces_bet:
        yield "facing a bet" if faces_bet else "with nothing to call"
    yield from in_words(suspect.conditions)
    if suspect.hands:
        others = f"any hand but {_range_text(set(HANDS) - set(suspect.hands))}"
        yield f"with {min(_range_text(suspect.hands), others, key=len)}"


def _range_text(hands: Collection[str]) -> str:
    combos = (two for two in combinations(DECK, 2) if hand_class(*two) in hands)
    return pasteable_text(dict.fromkeys(map(mask_of, combos), 1))
