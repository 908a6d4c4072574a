"""Range text to weighted sets of hands.

`range.Range` is the public face, and `lists` serves a formula's list sections. Text becomes a
`tree` through `reader`; `matcher` tests one hand against a tree, and `table` and `ordered` count,
list and deal all of them. Nothing is imported here, so that classic lists load without numpy or
lark.
"""
