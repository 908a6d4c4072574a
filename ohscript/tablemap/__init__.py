"""OpenHoldem table maps (`.tm`): their settings and title patterns. Nothing reads a screen."""

from ohscript.tablemap.records import TableMapError
from ohscript.tablemap.table_map import TableMap, load_tablemap, tablemap_path

__all__ = ["TableMap", "TableMapError", "load_tablemap", "tablemap_path"]
