"""Deciding for a table that another program runs."""
