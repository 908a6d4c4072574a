"""Replay, matches, lint and the rest: functions that return data, and print nothing."""
