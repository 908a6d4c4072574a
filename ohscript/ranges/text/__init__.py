"""Range text to a `tree`. `reader` is the way in; `generic` and `common` are the dialects."""
