"""OpenHoldem table maps (`.tm`): their settings and title patterns. Nothing reads a screen."""

from ohscript.tablemap.records import TableMapError
from ohscript.tablemap.table_map import TableMap, load_tablemap, shipped_names

__all__ = ["TableMap", "TableMapError", "load_tablemap", "shipped_names"]
