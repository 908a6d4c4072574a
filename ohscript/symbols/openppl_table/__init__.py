"""The OpenPPL symbols that read the table and the betting, and no cards.

Where one is defined by another, it reads `spot["Name"]`, so that a formula's own version counts.
"""
