"""One SQLite file of canonical boards, finished work and the log of improvements."""

from symfold.boards.store.database import is_database
from symfold.boards.store.shelf import Entry, Improvement, Shelf
from symfold.boards.store.store import Store

__all__ = ["Entry", "Improvement", "Shelf", "Store", "is_database"]
