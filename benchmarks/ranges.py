"""CPU time to count the Omaha examples of the generic syntax, and to load and test hand lists.

Every count starts cold: the table of hands, the classes and the ordering are built again.
"""

import random
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from ohscript.cards import DECK
from ohscript.ranges.counting.classes import hand_classes
from ohscript.ranges.counting.orderings import entry_points
from ohscript.ranges.counting.space import hand_space
from ohscript.ranges.lists import load_lists
from ohscript.ranges.range import Range

EXAMPLES = """
    AsKhJd2c AA AxAyxy sshh wxy **** RRON RxRyOxOy 15% 5%-10% 1%-100% 15%6h 5%-10%6h AA!AAA
    AA:xxyy,JJ!JJJ,KK KQJT-T987 AAJT-AA87 [A-Q][J-T]23 T8+ 664- TsJs-KsQs [Kx-Jx]x [2,3,4]
    [2,4,6,8,T][3,5,7,9] [As,Ah,K]K Ahhxy A:hhxy KJ:xxy A{A$W$W} $B$B $M$M $Z$Z $L$L$L$L!RRRR
    $N$N$N$N $F$F $R$R $W$W AA$ds AKQJ-9876$ss 15%$np 5%$op 20%$tp 50%$nt $0g:10% $1g:20% $2g:ss
    AA-KK@100,QQ@50 KsTsxx sJhhd ssxx AARR (AK,JT):xx AK,*:xx!RR AK:15%,JT:30%,KQ!Ks
    (AA,AK):xxyy AA,KK AxAyxz AA$ss KJ*ss * 30%-50% K ss JRON RROO hhxx TT-77 Q+ 9876- A-Q
    [A-J][2-5]33 K[2s,Jc,T] J[T-][T-][T-] *$np *$nt AA$nt {$L$L$L$L} A!K 25%:wxyz A:15%!AA 40%!RR
    ([T+][T+][T+],ss):15% (Ax[2x-5x],2x3x-2x5x,3x4x-3x5x,4x5x):30%-50%
"""
CLASSIC = "AA KK QQ JJ TT 99 88 AKs AQs AJs ATs KQs KJs QJs JTs AKo AQo AJo KQo T9s"
LISTS = [(CLASSIC, 2), (CLASSIC, 4), ("QQ+,AJs+,KQ", 2), ("(AA,KK)$ds,$0g,$R$R$R:xx", 4)]


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def count_cold(text: str, game: str) -> int:
    for table in (hand_space, hand_classes, entry_points):
        table.cache_clear()
    return len(Range(text, game, dialect="generic"))


def count_examples(game: str) -> None:
    times = {text: seconds(partial(count_cold, text, game)) for text in EXAMPLES.split()}
    slowest = max(times, key=times.__getitem__)
    tracemalloc.start()
    for text in (slowest, "*", "30%-50%"):
        count_cold(text, game)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(
        f"{game}: {len(times)} examples, median {statistics.median(times.values()):.3f} s, "
        f"slowest {times[slowest]:.3f} s ({slowest}), peak {megabytes:.0f} MB allocated"
    )


def time_list(body: str, hole_cards: int, tests: int = 100_000, copies: int = 300) -> None:
    load = seconds(lambda: load_lists({f"list{number}": body for number in range(copies)}))
    holds = load_lists({"list": body})[0]["list"].holds
    chance = random.Random(1)
    hands = [tuple(chance.sample(DECK, hole_cards)) for _ in range(tests)]
    test = seconds(lambda: sum(map(holds, hands)))
    print(
        f"list `{body[:24]}`, {hole_cards} cards: "
        f"loads in {1e6 * load / copies:.0f} us, tests a hand in {1e6 * test / tests:.2f} us"
    )


def main() -> None:
    Range("AK+")  # builds the parser
    for game in ("plo4", "plo5", "plo6"):
        count_examples(game)
    for body, hole_cards in LISTS:
        time_list(body, hole_cards)


if __name__ == "__main__":
    main()
