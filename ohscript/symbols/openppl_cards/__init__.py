"""The OpenPPL symbols that read cards."""
