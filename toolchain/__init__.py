"""Builds the C extension, with the system's compiler or with Zig. None of this is installed."""
