"""A module per format. Its `read(raw, record)` fills a `Record` from one hand's text.

The decorator `formats.history_format` on that function is all that it takes to add one.
"""
