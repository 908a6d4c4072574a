"""Long runs, spread over processes or a cluster."""
