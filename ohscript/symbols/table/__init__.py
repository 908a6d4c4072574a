"""Built-in symbols that read the table and the betting, and no cards."""
