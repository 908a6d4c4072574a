"""Seeded formulas that use everything which makes a decision hard to share."""

from random import Random

import ohscript
from tests.runtime.test_compiler import expression

CARDS = (
    *("listGood", "listHearts", "hand$A", "hand$Ah", "issuited", "$$pr0 > 9", "HavePair"),
    *("HaveFlushDraw", "HaveTopPair", "HaveBestKicker", "PairOnBoard", "tsuit = 2", "f$$X"),
    *("prwin > 0.45", "prwin ** 2 + prtie > 0.3", "handrank169 < 60", "nhandshi < 200"),
    *("(rankbits & 0b110000000000000) != 0", "vs$listGood$prwin > 0.3", "f$helper"),
)
BETTING = ("Raises > 0", "AmountToCall > 3", "InButton", "Opponents = 1", "StackSize < 30")
KINDS = {
    "plain": (),
    "variables": ("user_a", "user_b", "log$seen"),
    "random": ("random < 0.4", "Random < 50", "randomhand < 0.5", "randomround > 0.3", "user_a"),
    "weights": ("listMixed", "listMixed", "listSpades", "listPairs", "user_a"),
    "partial": ("listMixed", "randomhand < 0.5", "user_a", "user_b"),
    "earlier turns": ("hi_prwin1 > 0.3", "hi_nouts2 > 4", "hi_pokerval2 < pokerval", "user_b"),
    "memory": ("me_re_n MOD 3 = 1", "me_inc_n", "me_st_k_betround", "me_re_k = 2", "user_a"),
    "statistics": ("pt_vpip_raischair > 0.4", "handsplayed MOD 2", "floppct > 0.3", "chair$A = 1"),
    "redefined": ("HaveTopPair", "HaveWeakFlushDraw", "NumberOfRaisesBeforeFlop > 0", "user_b"),
}
ACTIONS = ("Call", "Call", "Call", "Fold", "RaiseHalfPot", "RaiseTo 3", "RaiseBy 70%", "Check")
NUMBERS = ("pokerval", "nouts", "rankbits", "prwin", "PotSize", "nhandshi", "rankhiplayer")
FIXED = """
##listGood##
22+, A*, KQ
##listHearts##
AhK, Qh*h
##listMixed##
AA@100, A*@70, K*@35, Q*@50, 77@20
##listSpades##
*s*@60, *h*@45
##listPairs##
$listMixed : (AA-22, AK)
##f$A##
1
##f$prwin_number_of_iterations##
40
##f$prwin_number_of_opponents##
user_a ? 3 : nopponentsplaying
"""
REDEFINITIONS = """
##HaveNutFlushDraw##
WHEN hand$K RETURN 1 FORCE
##Raises##
WHEN hand$Q RETURN 1 FORCE
WHEN Others RETURN nopponentstruelyraising FORCE
"""


def generated_formula(kind, seed):
    random = Random(f"{kind} {seed}")
    special = KINDS[kind]

    def term():
        draw = random.random()
        words = special if special and draw < 0.35 else BETTING if draw < 0.55 else CARDS
        return f"{random.choice(('', '', 'NOT '))}({random.choice(words)})"

    def rules(count):
        for _ in range(count):
            condition = random.choice((" AND ", " OR ")).join(term() for _ in range(2))
            if any("user_" in word for word in special) and random.random() < 0.3:
                yield f"WHEN {condition} SET user_{random.choice('ab')}\n"
            else:
                yield f"WHEN {condition} {random.choice(ACTIONS)} FORCE\n"

    text = FIXED + REDEFINITIONS * (kind == "redefined")
    text += f"##f$helper##\n({expression(random, NUMBERS, 5)}) > 2\n"
    text += "##f$ini_function_on_handreset##\nme_inc_n\n" * (kind == "memory")
    for street in ("preflop", "flop", "turn", "river"):
        text += f"##f${street}##\n{''.join(rules(1 if kind == 'partial' else 4))}"
        if kind != "partial":  # which leaves the rest to the default bot
            text += f"##Default{street.title()}##\n{''.join(rules(1))}WHEN Others Call FORCE\n"
    return ohscript.loads(text)
