"""The older ways to write a formula, and what they mean in today's."""
