"""Plays hands: the driver, its sources, the shared betting tree and the workers."""
