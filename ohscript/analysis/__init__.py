"""Questions that are answered by playing hands: matches, replays, diffs and charts."""
