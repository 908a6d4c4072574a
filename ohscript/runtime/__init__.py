"""Binds a formula's names, compiles it, and turns its values into one legal action."""
