"""Says what is wrong with tokens that the grammar rejects, and mends them so that it accepts them.

Each fault is mended in the smallest way, by supplying a value, an operator or a bracket, so one
run finds the later faults of a function too, and a half-written function still has a tree.
"""

from itertools import pairwise

from ohscript.errors import Diagnostic, nearest
from ohscript.language import words
from ohscript.language.lexer import Token, quoted

MAX_FAULTS = 100

# A fault this close behind another on its line is most likely an echo of it.
_ECHO_DISTANCE = 12
_FAR = 100_000
_RULE_WORDS = frozenset({*words.ACTION_STARTS, "FORCE", "DELAY", "PERCENT_OF_POT", "WHEN"})
_MEANT = {"<>": "!=", "=>": ">=", "=<": "<=", "=!": "!=", "===": "==", "!==": "!="}


def recover(code: str, tokens: list[Token]) -> tuple[list[Token], list[Diagnostic]]:
    mender = _Mender(code)
    starts = [index for index, token in enumerate(tokens) if token.type == "WHEN"]
    if not starts and mender.guess(mender.text(tokens[0]), ["WHEN"]):
        mender.before_first_rule(tokens[0], tokens[0])
        mender.supply("NUMBER")
    elif not starts:
        mender.expression(tokens, None, None)
    else:
        if starts[0]:
            mender.before_first_rule(tokens[0], tokens[starts[0]])
        for first, last in pairwise([*starts, len(tokens)]):
            mender.rule(tokens[first:last])
    return mender.mended, sorted(mender.faults, key=lambda fault: fault.start)


def size_is_signed(code: str, size: Token) -> bool:
    return size.type == "PREFIX" or code[size.start] == "-"


def can_be_set(name: str) -> bool:
    return words.is_user_variable(name) or name.startswith("me_")


class _Mender:
    def __init__(self, code: str) -> None:
        self.code = code
        self.mended: list[Token] = []
        self.faults: list[Diagnostic] = []
        self.last_fault = Diagnostic.at("", "", -1, -1)
        self.guesses = 0
        # The brackets and `?` that are open, innermost last.
        self.open: list[Token] = []

    def text(self, token: Token) -> str:
        return self.code[token.start : token.end]

    def shown(self, token: Token) -> str:
        return quoted(self.text(token))

    def report(
        self,
        token: Token,
        message: str,
        help: str = "",
        code: str = "syntax",
        fix: str | None = None,
    ) -> None:
        self.record(Diagnostic.at(code, message, token.start, token.end, help, fix=fix))

    def record(self, fault: Diagnostic) -> None:
        last, self.last_fault = self.last_fault, fault
        is_near = self.faults and last.start <= fault.start < last.end + _ECHO_DISTANCE
        gap = self.code[last.end : fault.start] if is_near else "\n"
        if ("\n" in gap or len(gap.split()) > 1) and len(self.faults) <= MAX_FAULTS:
            if len(self.faults) == MAX_FAULTS:
                fault = fault._replace(
                    message="there are more errors from here on", help="", fix=None
                )
            self.faults.append(fault)

    def guess(self, word: str, choices: list[str]) -> str | None:
        self.guesses += 1
        if self.guesses > 10 * MAX_FAULTS or len(word) > 40:
            return None
        # In a word as short as AND, two swapped letters are too much for `nearest`.
        swapped = (choice for choice in choices if sorted(choice) == sorted(word.upper()))
        return next(swapped, None) or nearest(word, choices)

    def supply(self, kind: str, value: object = 0.0) -> None:
        place = self.mended[-1].end if self.mended else 0
        self.mended.append(Token(kind, value, place, place))

    def before_first_rule(self, first: Token, when: Token) -> None:
        if first.type == "BAD":
            self.record(first.value)
        elif self.guess(self.text(first), ["WHEN"]) or self.text(first).lower() == "if":
            self.report(first, f"{self.shown(first)} starts no rule; did you mean `WHEN`?")
        else:
            self.report(
                when,
                f"this WHEN follows an expression, which starts with {self.shown(first)}",
                "a function is one expression or a series of rules that each start with WHEN",
            )

    def rule(self, tokens: list[Token]) -> None:
        self.mended.append(tokens[0])
        split = self._end_of_condition(tokens)
        action = tokens[split:]
        self.expression(tokens[1:split], tokens[0], action[0] if action else None)
        if not action:
            return
        verb = action[0]
        if verb.type == "SET":
            self._leftover(self._set(action), verb)
        elif verb.type == "FIXED_ACTION":
            self._leftover(self._fixed_action(action), verb)
        elif verb.type in words.ACTION_STARTS:
            self._leftover(self._action_with_value(action), verb)
        elif verb.type == "NAME":
            self._unknown_action(verb)
        elif split == 2 and self._is_action_word(tokens[1]):
            advice = f"to do it always, write `WHEN Others {self.text(tokens[1])} FORCE`"
            self.report(tokens[1], f"a condition is missing before {self.shown(tokens[1])}", advice)
        else:
            advice = (
                "an action goes between the condition and FORCE, as in `WHEN Others Fold FORCE`"
            )
            self.report(verb, f"an action is missing before {self.shown(verb)}", advice)

    def _end_of_condition(self, tokens: list[Token]) -> int:
        later = range(1, len(tokens))
        end = next((at for at in later if tokens[at].type in _RULE_WORDS), len(tokens))
        if end < len(tokens) and tokens[end].type in words.ACTION_STARTS:
            return end
        # With no action in sight, a name that follows a value was probably meant as one.
        for at in range(2, end):
            token = tokens[at]
            if token.type != "NAME" or tokens[at - 1].type not in words.OPERAND_ENDS:
                continue
            is_return = sorted(token.value.upper()) == sorted("RETURN")
            if at == end - 1 or is_return or self._is_action_word(token):
                return at
        return end

    def _is_action_word(self, token: Token) -> bool:
        return self.text(token).lower() in words.ACTION_SPELLINGS

    def _unknown_action(self, token: Token) -> None:
        word = self.text(token)
        lower = word.lower()
        advice = "an action is Fold, Check, Call, Raise, RaiseTo 3, RETURN 1, ..."
        if fix := words.ACTION_SPELLINGS.get(lower):
            advice = f"write `{fix}`: the case of an action matters"
        elif can_be_set(word):
            fix = f"SET {word}"
            advice = f"to set it, write `{fix}`"
        elif lower.removesuffix("force") in words.ACTION_SPELLINGS:
            fix = f"{word[:-5]} {word[-5:]}"
            advice = f"write `{fix}`"
        elif fix := self.guess(word, [*words.ACTION_SPELLINGS.values(), "RETURN", "SET"]):
            advice = f"did you mean `{fix}`?"
        message = f"{self.shown(token)} follows a complete condition, but is not an action"
        self.report(token, message, advice, "unknown-action", fix)

    def _set(self, action: list[Token]) -> list[Token]:
        if len(action) < 2 or action[1].type != "NAME":
            self.report(action[0], "SET needs a variable", "write `SET user_name`")
            return []
        if can_be_set(name := action[1].value):
            self.mended += action[:2]
        else:
            advice = f"a variable's name starts with `user`, as in `user_{name[:40]}`"
            self.report(action[1], f"{self.shown(action[1])} cannot be set", advice, "bad-set")
        return action[2:]

    def _fixed_action(self, action: list[Token]) -> list[Token]:
        self.mended.append(verb := action[0])
        if len(action) > 1 and action[1].type in ("NUMBER", *words.CLOSER_OF):
            advice = (
                "write `RaiseTo 3` for a total of 3 big blinds, or `RaiseBy 3` or `RaiseBy 50%`"
            )
            message = f"{self.shown(verb)} takes no size"
            self.report(action[1], message, advice if verb.value == "Raise" else "")
            self.supply("FORCE")
            return []
        return self._force(action, 1)

    def _action_with_value(self, action: list[Token]) -> list[Token]:
        self.mended.append(verb := action[0])
        later = range(1, len(action))
        end = next((at for at in later if action[at].type in ("FORCE", "DELAY")), len(action))
        if end == len(action) > 2 and self.guess(self.text(action[-1]), ["FORCE"]):
            end -= action[-2].type in words.OPERAND_ENDS
        value = action[1:end]
        percent = []
        if value and self.text(value[-1]) == "%" and verb.type != "RETURN":
            percent = [value.pop()._replace(type="PERCENT_OF_POT")]
        if value and verb.type != "RETURN" and size_is_signed(self.code, value[0]):
            self.report(value[0], "a size must start with a number, a name or a bracket")
        self.expression(value, verb, None)
        if percent and verb.type == "RAISE_TO":
            advice = "write `RaiseBy 50%` for a share of the pot"
            self.report(percent[0], "RaiseTo takes big blinds, not a percentage", advice)
        else:
            self.mended += percent
        return self._force(action, end)

    def _force(self, action: list[Token], at: int) -> list[Token]:
        if at < len(action) and action[at].type == "FORCE":
            self.mended.append(action[at])
            return action[at + 1 :]
        self.supply("FORCE")
        if at == len(action):
            message = "FORCE is missing after this action"
            advice, fix = "every action but SET ends with FORCE", f"{self.text(action[-1])} FORCE"
            self.report(action[-1], message, advice, "missing-force", fix)
        elif action[at].type == "BAD":
            self.record(action[at].value)
        else:
            message = f"FORCE must follow the action, not {self.shown(action[at])}"
            self.report(action[at], message, code="missing-force")
        return []

    def _leftover(self, tokens: list[Token], verb: Token) -> None:
        if not tokens:
            return
        token = tokens[0]
        if token.type == "BAD":
            self.record(token.value)
        elif token.type == "DELAY":
            advice = "only Shanky-style files may have `delay 3`, and it does nothing; remove it"
            self.report(token, "DELAY is not allowed here", advice)
        elif token.type == "FORCE":
            message = "SET takes no FORCE" if verb.type == "SET" else "FORCE appears twice"
            self.report(token, message, "remove it")
        else:
            guess = self.guess(self.text(token), ["WHEN"])
            advice = "did you mean `WHEN`?" if guess else "the next rule must start with WHEN"
            self.report(token, f"{self.shown(token)} follows a complete rule", advice)

    def expression(self, tokens: list[Token], before: Token | None, after: Token | None) -> None:
        """Mend one expression, given the tokens on either side of it."""
        # Whether brackets are missing, spare or only of the wrong shape shows in their count.
        surplus = sum((t.type in words.CLOSER_OF) - (t.type in words.CLOSERS) for t in tokens)
        wants_value = True
        previous = before
        for token in tokens:
            kind = token.type
            if kind == "BAD":
                self.record(token.value)
            elif kind in _RULE_WORDS:
                advice = "a rule reads `WHEN condition action FORCE`"
                self.report(token, f"{self.shown(token)} is out of place here", advice)
            elif kind in words.OPERAND_STARTS or kind == "PREFIX":
                if not wants_value:
                    self._missing_operator(previous, token)
                self.mended.append(token)
                if kind in words.CLOSER_OF:
                    self.open.append(token)
                wants_value = kind not in words.OPERAND_ENDS
            else:
                if wants_value:
                    self._missing_value(previous, token)
                wants_value = kind not in words.CLOSERS
                if wants_value:
                    self._operator(token, surplus)
                else:
                    surplus += self._close(token, surplus)
            previous = token
        if wants_value:
            self._missing_value(previous, None)
        while self.open:
            self._abandon(after)

    def _missing_operator(self, previous: Token | None, token: Token) -> None:
        if previous and previous.type in words.OPERAND_ENDS:
            left, right = self.text(previous), self.text(token)
            advice = ""
            if right.lower() == "suited":
                advice = f"write {quoted(left + 'Suited')}"
            elif left.lower() == "if" or right.lower() in ("then", "else"):
                advice = "write `condition ? value : other value`, or use WHEN rules"
            elif guess := self.guess(right, ["AND", "OR"]) or self.guess(left, ["NOT"]):
                advice = f"did you mean `{guess}`?"
            message = f"an operator is missing between {quoted(left)} and {quoted(right)}"
            self.report(token, message, advice)
        self.supply("AND", "&&")

    def _missing_value(self, previous: Token | None, token: Token | None) -> None:
        self.supply("NUMBER")
        if previous and (previous.type == "BAD" or previous.type in _RULE_WORDS - {"WHEN"}):
            if previous.type not in words.ACTION_STARTS:
                return
        elif previous and token:
            if meant := _MEANT.get(written := self.code[previous.start : token.end]):
                both = token._replace(start=previous.start)
                self.report(both, f"`{written}` is not an operator", f"write `{meant}`", fix=meant)
                return
            if previous.type != "WHEN":
                between = f"between {self.shown(previous)} and {self.shown(token)}"
                self.report(token, f"a value is missing {between}", self._spare(token))
                return
        what = "condition" if previous and previous.type == "WHEN" else "value"
        if token:
            self.report(
                token, f"a {what} is missing before {self.shown(token)}", self._spare(token)
            )
        elif previous:
            self.report(previous, f"a {what} is missing after {self.shown(previous)}")

    def _spare(self, token: Token) -> str:
        is_operator = token.type not in (*words.CLOSERS, "QUESTION", "COLON")
        return f"add the value, or remove {self.shown(token)}" if is_operator else ""

    def _operator(self, token: Token, surplus: int) -> None:
        if token.type == "QUESTION":
            self.open.append(token)
        elif token.type == "COLON":
            if surplus > 0 and any(opener.type == "QUESTION" for opener in self.open):
                while self.open[-1].type != "QUESTION":
                    self._abandon(token)
            if not self.open or self.open[-1].type != "QUESTION":
                inside = f" inside its {self.shown(self.open[-1])}" if self.open else ""
                self.report(token, f"this `:` has no `?` before it{inside}")
                self.supply("OR", "||")
                return
            self.open.pop()
        self.mended.append(token)

    def _close(self, token: Token, surplus: int) -> int:
        """Close a bracket. Returns by how much mending changed the surplus of opening ones."""
        openers = (opener for opener in reversed(self.open) if opener.type != "QUESTION")
        opener, outer = next(openers, None), next(openers, None)
        if opener is None:
            self.report(token, f"this {self.shown(token)} closes no bracket")
            return 1
        wanted = words.CLOSER_OF[opener.type]
        if wanted != token.value:
            message = f"this {self.shown(token)} does not match the {self._placed(opener, token)}"
            self.report(token, message, f"that bracket closes with `{wanted}`")
            if surplus < 0:
                return 1
        while self.open[-1] is not opener:
            self._abandon(None)
        self.open.pop()
        self.mended.append(token._replace(type=words.SIGNS[wanted][0]))
        if surplus > 0 and outer and wanted != token.value == words.CLOSER_OF[outer.type]:
            return self._close(token, 0) - 1
        return 0

    def _abandon(self, at: Token | None) -> None:
        """Finish the innermost open bracket or `?`, which should have ended before `at`."""
        opener = self.open.pop()
        if opener.type == "QUESTION":
            advice = "write `condition ? value : other value`"
            if self.last_fault.start < opener.start:
                self.report(opener, "this `?` has no `:`", advice)
            self.supply("COLON")
            self.supply("NUMBER")
            return
        closer = words.CLOSER_OF[opener.type]
        if at:
            message = f"the {self._placed(opener, at)} is still open at {self.shown(at)}"
            self.report(at, message, f"add the missing `{closer}`")
        else:
            self.report(opener, f"this {self.shown(opener)} is never closed", f"add a `{closer}`")
        self.supply(words.SIGNS[closer][0])

    def _placed(self, opener: Token, seen_from: Token) -> str:
        if len(self.faults) > MAX_FAULTS or seen_from.start - opener.start > _FAR:
            return f"{self.shown(opener)} further up"
        lines = self.code.count("\n", opener.start, seen_from.start)
        column = opener.start - self.code.rfind("\n", 0, opener.start)
        up = {0: "", 1: " of the line above"}.get(lines, f", {lines} lines up,")
        return f"{self.shown(opener)} in column {column}{up}"
