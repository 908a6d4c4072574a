import math
from random import Random

import pytest

import ohscript
from ohscript.runtime import compiler
from tests.runtime.tree_walker import Walker

STATE = ohscript.GameState.parse("AsKd")
NUMBERS = (
    "0",
    "1",
    "2",
    "3",
    "7",
    "0.5",
    "1.0000005",
    "-1",
    "-2.5",
    "33",
    "0xFFFFFFFF",
    "1e12",
    "1e308",
)
LEVELS = (
    *("**", "* / % MOD", "+ -", "<< >>", "< <= > >=", "== != ~~"),
    *("&", "^", "|", "&&", "^^", "||"),
)


def expression(random, names, size):
    draw = random.random()
    if size < 2:
        return random.choice(names if draw < 0.4 else NUMBERS)
    if draw < 0.2:
        prefixes = " ".join(
            random.choices(("-", "!", "!", "~", "`", "ln"), k=random.choice((1, 1, 2)))
        )
        return f"{prefixes} ({expression(random, names, size - 1)})"
    links = random.choice((1, 1, 1, 2, 9))

    def part():
        return f"({expression(random, names, random.randrange(1 + 2 * size // (links + 1)) - 1)})"

    if draw < 0.3:
        return "".join(f"{part()} ? {part()} : " for _ in range(links)) + part()
    operators = random.choice(LEVELS).split()
    return "".join(f"{part()} {random.choice(operators)} " for _ in range(links)) + part()


def formula(random):
    names, text = ["me_inc_n", "me_re_n", "user_a"], ""
    for name in ("f$a", "f$b", "f$t"):
        body = expression(random, names, random.choice((4, 10, 60)))
        if random.random() < 0.4:
            actions = ("", "SET user_a", "RETURN 0 FORCE", f"RETURN {body} FORCE")
            body = "\n".join(
                f"WHEN {expression(random, names, 3)} {random.choice(actions)}" for _ in range(6)
            )
        text += f"##{name}##\n{body}\n"
        names.append(name)
    return text


@pytest.fixture(params=[compiler.MAX_STEPS, 1, 2, 3])
def seed(request, monkeypatch):
    """Each run also cuts functions into pieces of another length."""
    monkeypatch.setattr(compiler, "MAX_STEPS", request.param)
    yield request.param
    compiler.compile_function.cache_clear()


def test_compiled_formulas_agree_with_a_plain_tree_walker(seed):
    random = Random(seed)
    for _ in range(120):
        text = formula(random)
        walker, session = Walker(text), ohscript.loads(text).session()
        expected = pytest.approx([walker.name("f$t"), walker.counter], rel=1e-9, nan_ok=True)
        for traced in (False, True):
            look = session.look(STATE, traced=traced)
            assert [look["f$t"], look["me_re_n"]] == expected, text


def value(body):
    return ohscript.loads(f"##f$t##\n{body}").session().evaluate("f$t", STATE)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (" + ".join(["1"] * 10_000), 10_000),
        ("1 + (" + " || ".join(["0"] * 10_000) + " || 5)", 2),
        ("1 + (" + "0 ? 1 : " * 10_000 + "7)", 8),
        ("!" * 10_001 + "0", 1),
        (" ** ".join(["1"] * 10_000), 1),
        ("".join(f"WHEN {n} = 2999 RETURN {n} FORCE\n" for n in range(3000)), 2999),
        ("(1 + 1 * " * 199 + "1" + ")" * 199, 200),
        ("(0 || 1 && 1 | 0 ^ 1 & 1 == 1 < 2 << 0 + 1 * -" * 199 + "0" + ")" * 199, 1),
    ],
    ids=["sum", "or", "ladder", "prefix", "power", "rules", "brackets", "every level"],
)
def test_long_and_deep_formulas_compile(body, expected):
    assert value(body) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [("10 ** 400", math.inf), ("(-10) ** 401", -math.inf), ("0 ** -1", math.inf), ("5 % 0.5", -1)],
)
@pytest.mark.filterwarnings("ignore::ohscript.FormulaWarning")
def test_arithmetic_never_raises(body, expected):
    assert value(body) == expected


def test_calls_nest_a_hundred_deep_and_no_deeper():
    def chain(depth):
        calls = "".join(f"##f$n{n}##\nf$n{n - 1} + 1\n" for n in range(2, depth + 1))
        return ohscript.loads(f"##f$n1##\n1\n{calls}").session().evaluate(f"f$n{depth}", STATE)

    assert chain(100) == 100
    with pytest.raises(ohscript.LimitError, match="more than 100 deep"):
        chain(101)


@pytest.mark.parametrize("name", ["float", "f", "part0", "exec", "step"])
def test_a_formula_cannot_name_anything_of_pythons(name):
    with pytest.raises(ohscript.FormulaError, match="not defined"):
        value(name)
