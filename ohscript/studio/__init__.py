"""`ohscript studio`: a local page that follows a formula as it is saved."""
