"""Range text to weighted sets of hands.

`range.Range` is the public face, and `lists` serves a formula's list sections. `text` reads a range
into a `tree`; `matcher` tests one hand against that, and `counting` counts, lists and deals all of
them. Nothing is imported here, so that classic lists load without numpy or lark.
"""
