"""The language's fixed words and signs, each with its token type and its meaning in the tree."""

SIGNS = {
    "||": ("OR", "||"),
    "^^": ("XOR", "^^"),
    "&&": ("AND", "&&"),
    "|": ("BIT_OR", "|"),
    "^": ("BIT_XOR", "^"),
    "&": ("BIT_AND", "&"),
    "==": ("EQUALITY", "=="),
    "=": ("EQUALITY", "=="),
    "!=": ("EQUALITY", "!="),
    "~~": ("EQUALITY", "~~"),
    "<": ("RELATION", "<"),
    "<=": ("RELATION", "<="),
    ">": ("RELATION", ">"),
    ">=": ("RELATION", ">="),
    "<<": ("SHIFT", "<<"),
    ">>": ("SHIFT", ">>"),
    "+": ("SUM", "+"),
    "-": ("SUM", "-"),
    "*": ("PRODUCT", "*"),
    "/": ("PRODUCT", "/"),
    "%": ("PRODUCT", "mod"),
    "!": ("PREFIX", "!"),
    "~": ("PREFIX", "~"),
    "`": ("PREFIX", "bitcount"),
    "**": ("POWER", "**"),
    "?": ("QUESTION", "?"),
    ":": ("COLON", ":"),
    "(": ("OPEN_ROUND", "("),
    ")": ("CLOSE_ROUND", ")"),
    "[": ("OPEN_SQUARE", "["),
    "]": ("CLOSE_SQUARE", "]"),
    "{": ("OPEN_CURLY", "{"),
    "}": ("CLOSE_CURLY", "}"),
}

# Keywords take any case, and are never names.
KEYWORDS = {
    "OR": SIGNS["||"],
    "XOR": SIGNS["^^"],
    "AND": SIGNS["&&"],
    "BITOR": SIGNS["|"],
    "BITXOR": SIGNS["^"],
    "BITAND": SIGNS["&"],
    "MOD": SIGNS["%"],
    "NOT": SIGNS["!"],
    "BITNOT": SIGNS["~"],
    "BITCOUNT": SIGNS["`"],
    "LN": ("PREFIX", "ln"),
    **{
        word: (word, word)
        for word in ("WHEN", "RETURN", "FORCE", "SET", "DELAY", "HAND", "BOARD", "IN")
    },
}

_POT_SIZES = ("FourthPot", "ThirdPot", "HalfPot", "TwoThirdPot", "ThreeFourthPot", "Pot", "Max")

# Each action word, and the constant that it evaluates.
FIXED_ACTIONS = {
    **{word: word for word in ("Check", "Beep", "Fold", "Call")},
    "SitOut": "Fold",
    "Play": "Call",
    "Allin": "RaiseMax",
    **dict.fromkeys(("Raise", "Bet", "RaiseMin", "BetMin"), "Raise"),
    **{verb + size: "Raise" + size for verb in ("Raise", "Bet") for size in _POT_SIZES},
}
SIZED_ACTIONS = {"RaiseTo": "RAISE_TO", "RaiseBy": "RAISE_BY"}
ACTION_SPELLINGS = {word.lower(): word for word in (*FIXED_ACTIONS, *SIZED_ACTIONS)}

STREETS = ("preflop", "flop", "turn", "river")

CLOSER_OF = {
    "OPEN_ROUND": ")",
    "OPEN_SQUARE": "]",
    "OPEN_CURLY": "}",
}
CLOSERS = frozenset({"CLOSE_ROUND", "CLOSE_SQUARE", "CLOSE_CURLY"})
OPERAND_STARTS = frozenset({"NAME", "NUMBER", *CLOSER_OF})
OPERAND_ENDS = frozenset({"NAME", "NUMBER", *CLOSERS})
ACTION_STARTS = frozenset({"RETURN", "SET", "FIXED_ACTION", *SIZED_ACTIONS.values()})


def is_user_variable(name: str) -> bool:
    return name[:4].lower() == "user" and name != "userchair"
