"""The tools' results as text for a terminal."""
