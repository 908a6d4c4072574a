"""Spots with the action or value that their author expects."""
