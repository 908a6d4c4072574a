"""Players' statistics, counted from the hands that a session has seen."""
