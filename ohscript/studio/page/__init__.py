"""The studio's own HTML, CSS and JavaScript. What the reports share is in `ohscript/web`."""
