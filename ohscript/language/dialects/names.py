"""What an old name means today. The binder asks here about a name that nothing else defines."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ohscript.language.dialects.winholdem import RENAMED_FUNCTIONS
from ohscript.language.formula import Dialect, Section
from ohscript.language.lists import list_text

_RENAMED = {
    **{old: new for old, new in RENAMED_FUNCTIONS.items() if old != "NIT"},
    "br": "betround",
    "chair": "userchair",
    "nflopc": "ncommoncardsknown",
    "oppdealt": "nopponentsdealt",
    "ac_aggressor": "raischair",
    "didswag": "didbetsize",
    "e": "2.718281828459045",
    "swagtextmethod": "1",
    "nfriendsseated": "nplayersseated - nopponentsseated",
    **dict.fromkeys(("f$play", "bankroll", "defcon", "rake"), "0"),
}
_REWRITTEN = (
    (r"didswag(round\w+)", r"didbetsize\1"),
    (r"vs\$(\d+)(\$pr(?:win|tie|los))", r"vs$list\1\2"),
    (r"ptt_(\w+)", r"pt_\1"),
)
# Names that profiles of 2012 use and that no manual defines, by lower case. Each is read by its
# words, except `ac_pf_bets`, which follows OpenHoldem's release notes.
_NAMES_OF_2012 = {
    **{f"inmiddeposition{number}": f"InMiddlePosition{number}" for number in (1, 2, 3)},
    "havebestfullhouse": "HaveNutFullHouse",
    "turncardpairedonriver": "TurnCardPaired",
    "toppairkickerisovercard": "TopPairKickerRank > TopPairRank",
    "opponentvpipheadsup": "pt_vpip_headsupchair",
    "opponentfoldtofcbetheadsup": "pt_flop_fold_to_cbet_headsupchair",
    **{
        f"pt_{player}_{old}": f"pt_{statistic}_{player}chair"
        for player in ("lastraiser", "lastcaller")
        for old, statistic in (
            *((name, name) for name in ("hands", "vpip", "pfr")),
            ("stealpct", "steal_attempt"),
        )
    },
    "ac_pf_bets": (
        "Raises == 0 ? (Calls > 0 ? 2 : 1) : nbetstocall > 2 ? 5 "
        ": BotsActionsOnThisRound > 0 && nbetstocall <= 1 ? 3 : 4"
    ),
}
_LIST_NUMBERS = {"call": "0", "rais": "1", "alli": "7"}
_GONE = r"pl_[\w$]*|nfriends\w*|ismanual|isppro|site|isfiveofakind"


class OldName(NamedTuple):
    """`expression` is today's text for it. A `warning` says that this only stands in."""

    expression: str
    warning: str = ""


def old_name(
    name: str,
    dialect: Dialect,
    sections: Mapping[str, Section],
    is_defined: Callable[[str], bool],
) -> OldName | None:
    """`sections` are the loaded ones by name; `is_defined` says whether a name binds as it is."""
    if name == "nopponents":
        return OldName("f$P" if "f$P" in sections else RENAMED_FUNCTIONS["f$P"])
    if name in _RENAMED:
        return OldName(_RENAMED[name])
    if name in ("evrais", "evcall"):
        return OldName(f"f${name}") if f"f${name}" in sections else None
    spelling = name.lower() if dialect == "2012" else name
    if test := re.fullmatch(r"is(empty)?list(\d{1,9}|call|rais|alli)", spelling):
        found = _numbered_list(_LIST_NUMBERS.get(test[2], test[2]), sections)
        if test[1]:
            return OldName("0" if found and list_text(found).strip() else "1")
        return OldName(found.name if found else "0")
    if dialect == "2012" and (meant := _NAMES_OF_2012.get(spelling)):
        return OldName(meant, f"no longer exists, and is read as `{meant}`")
    for pattern, replacement in _REWRITTEN:
        if (old := re.fullmatch(pattern, name)) and is_defined(new := old.expand(replacement)):
            return OldName(new)
    if name.startswith(("pt_", "ptt_")) and dialect in ("winholdem", "2012"):
        return OldName("-1", "is a statistic that no longer exists, and reads -1 (unknown)")
    if re.fullmatch(_GONE, name):
        origin = "belongs to a Perl script" if name.startswith("pl_") else "no longer exists"
        return OldName("0", f"{origin}, and reads 0")
    return None


def _numbered_list(digits: str, sections: Mapping[str, Section]) -> Section | None:
    """Lists went by number, so `islist90` finds `list090`."""
    spellings = (digits, *(f"{int(digits):0{width}}" for width in range(1, 5)))
    return next((sections[name] for text in spellings if (name := f"list{text}") in sections), None)
