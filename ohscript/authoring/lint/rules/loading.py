"""Warnings that loading a formula gives. They need no check here, only a place in the registry."""

from ohscript.authoring.lint.registry import declare_rule

declare_rule(
    "duplicate-hand", "A list has a hand twice, which often hides a missing one", "`KTo K9o K9o`"
)
declare_rule("bare-hand", "A hand without `s` or `o` in a plain list is offsuit only", "`AK`")
declare_rule("bad-hand", "A word in an old file's list is not a hand", "`OJs`")
declare_rule(
    "library-typo",
    "A comment seems meant to load a file, but does not",
    "`// ohscript: include a.ohf`",
)
declare_rule("two-modes", "`f$call` has a body, so the street functions are not played")
declare_rule("old-symbol", "A name that no longer exists reads a fixed value", "`pl_…`, `pt_icon3`")
declare_rule(
    "old-dialect",
    "The file is translated as it loads",
    "See [`ohscript upgrade`](language.md#upgrading)",
    severity="note",
)
