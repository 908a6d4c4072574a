"""Follows a formula's files as they are saved."""
