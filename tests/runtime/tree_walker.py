"""The language's rules at their plainest, to hold the compiler to. It shares only the parser."""

import math

import numpy as np

from ohscript.language import parse_formula, tree

E = 1e-6


def u32(x):
    return math.trunc(x) % 2**32 if math.isfinite(x) else 0


def same(a, b):
    return a == b and math.isfinite(a)


def c_function(function, *arguments):
    with np.errstate(all="ignore"):
        return float(function(*map(np.float64, arguments)))


PREFIX = {
    "-": lambda a: -a,
    "!": lambda a: a == 0,
    "~": lambda a: 2**32 - 1 - u32(a),
    "bitcount": lambda a: bin(u32(a)).count("1"),
    "ln": lambda a: c_function(np.log, a),
}
BINARY = {
    "*": lambda a, b: a * b,
    "/": lambda a, b: -1 if b == 0 else a / b,
    "mod": lambda a, b: -1 if u32(b) == 0 else u32(a) % u32(b),
    "percent": lambda a, b: a * b * 0.01,
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "<<": lambda a, b: u32(a) * 2 ** (u32(b) % 32) % 2**32,
    ">>": lambda a, b: u32(a) // 2 ** (u32(b) % 32),
    "<": lambda a, b: not same(a, b) and a <= b - E,
    ">": lambda a, b: not same(a, b) and a >= b + E,
    "<=": lambda a, b: same(a, b) or a < b + E,
    ">=": lambda a, b: same(a, b) or a > b - E,
    "==": lambda a, b: same(a, b) or b - E < a < b + E,
    "!=": lambda a, b: a != b,
    "~~": lambda a, b: np.trunc(a + 0.5) == np.trunc(b + 0.5),
    "&": lambda a, b: u32(a) & u32(b),
    "^": lambda a, b: u32(a) ^ u32(b),
    "|": lambda a, b: u32(a) | u32(b),
    "&&": lambda a, b: a != 0 and b != 0,
    "^^": lambda a, b: (a != 0) != (b != 0),
    "||": lambda a, b: a != 0 or b != 0,
}


class Walker:
    """Knows functions, user variables, and one counter: `me_inc_n` and `me_re_n`."""

    def __init__(self, text):
        self.functions = parse_formula(text).definitions
        self.cache, self.variables, self.counter = {}, set(), 0.0

    def name(self, name):
        if name == "me_inc_n":
            self.counter += 1
            return 0.0
        if name == "me_re_n":
            return self.counter
        if name.startswith("user"):
            return float(name in self.variables)
        if name not in self.cache:
            self.cache[name] = self.value(self.functions[name].tree)
        return self.cache[name]

    def value(self, node):
        match node:
            case tree.Number():
                return float(node.value)
            case tree.Name():
                return self.name(node.name)
            case tree.Bracket():
                return self.value(node.inner)
            case tree.Prefix():
                return self.prefixed(node.operators, self.value(node.operand))
            case tree.Power():
                *bases, result = map(self.value, node.operands)
                for base, operators in zip(bases[::-1], node.prefixes[::-1], strict=True):
                    result = c_function(np.power, base, self.prefixed(operators, result))
                return result
            case tree.Ladder():
                arms = zip(node.conditions, node.values, strict=True)
                return self.value(next((v for c, v in arms if self.value(c) != 0), node.otherwise))
            case tree.Chain():
                return self.chain(node)
            case tree.WhenRules():
                return self.rules(node.rules)
        raise AssertionError(node)

    def prefixed(self, operators, value):
        for operator in operators[::-1]:
            value = float(PREFIX[operator](value))
        return value

    def chain(self, node):
        result = self.value(node.operands[0])
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            settled = (operator == "&&" and result == 0) or (operator == "||" and result != 0)
            result = float(BINARY[operator](result, 0.0 if settled else self.value(operand)))
        return result

    def rules(self, rules):
        guard = True
        for rule in rules:
            if rule.action is None:
                guard = self.value(rule.condition) != 0
            elif guard and self.value(rule.condition) != 0:
                if rule.action.kind != "set":
                    return self.value(rule.action.value)
                self.variables.add(rule.action.value.name)
        return 0.0
