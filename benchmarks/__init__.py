"""Speed and memory, measured. `docs/performance.md` has the commands and the figures."""
