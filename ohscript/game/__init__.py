"""The one game model: a table, the true log of its betting, and what one player sees."""
