"""Work on a formula's text: lint, explanations, spot tests, upgrades and hot reload."""
