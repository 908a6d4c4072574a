"""The built-in and OpenPPL symbols: a registry, and a module for each topic."""
