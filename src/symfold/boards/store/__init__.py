"""One SQLite file of canonical boards, finished work and the log of improvements."""

from symfold.boards.store.database import is_database
from symfold.boards.store.shape_store import Entry, Improvement, ShapeStore
from symfold.boards.store.store import Store

__all__ = ["Entry", "Improvement", "ShapeStore", "Store", "is_database"]
