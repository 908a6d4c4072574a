"""Two versions of a formula on the same hands: what an edit changes."""
