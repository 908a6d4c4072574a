"""A module per format. Its `read(raw, record)` fills a `Record` from one hand's text.

A format whose hands cannot be cut apart at their first lines also has `split(text)`.
"""
