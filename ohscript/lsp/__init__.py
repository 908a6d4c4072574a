"""The language server. `server.py` speaks the protocol; each other module is one feature."""
