"""The sections of WinHoldem-era files, under today's names."""

from ohscript.language.formula import Section
from ohscript.language.words import STREETS

# Sections that hold one number each.
SETTINGS = frozenset({"nit", "NIT", "bankroll", "defcon", "rake"})
TELLTALE_SECTIONS = SETTINGS | {"f$alli", "f$rais", "f$swag", "f$srai", "f$play", "f$P"}

RENAMED_FUNCTIONS = {
    "f$alli": "f$allin",
    "f$rais": "f$raise",
    "f$P": "f$prwin_number_of_opponents",
    "nit": "f$prwin_number_of_iterations",
    "NIT": "f$prwin_number_of_iterations",
    **{f"f${name}": f"f$prwin_{name}" for name in ("topclip", "mustplay", "willplay", "wontplay")},
}

# `f$swag` was the amount on top of a call; `f$betsize` is the total.
BETSIZE_FROM_SWAG = "f$swag > 0 ? currentbet + call + f$swag : 0"

# These names meant nothing special while `f$swag` was in use, so authors took them for helpers.
ORDINARY_BESIDE_SWAG = frozenset(f"f${name}" for name in ("betsize", "check", "fold", *STREETS))


def translate_sections(sections: list[Section]) -> None:
    """Give old sections their present names and roles, and add the `f$betsize` of `f$swag`."""
    written = {section.name: section for section in sections}
    swag = written.get("f$swag")
    helpers = set(ORDINARY_BESIDE_SWAG if swag else ())
    for section in sections:
        present = RENAMED_FUNCTIONS.get(section.name)
        if present is None or section.kind != "function":
            continue
        if present not in written:
            section.name = section.role = present
        elif section.dialect == "winholdem":
            section.role = present
            helpers.add(present)
    for section in sections:
        if section.name in helpers:
            section.role = ""
    if swag:
        name = "f$betsize_from_swag" if "f$betsize" in written else "f$betsize"
        betsize = Section(
            swag.source, name, "function", "winholdem", swag.header, BETSIZE_FROM_SWAG, None
        )
        betsize.role = "f$betsize"
        sections.append(betsize)


def is_skipped(section: Section) -> bool:
    """`f$play` steered a live table with constants that no longer exist. It reads 0."""
    return section.name == "f$play"
