"""The built-in symbols that read cards."""
