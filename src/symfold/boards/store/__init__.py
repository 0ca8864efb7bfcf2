"""One SQLite file of canonical boards, finished work and the log of improvements."""

from symfold.boards.store.shape_store import Entry, Improvement, ShapeStore
from symfold.boards.store.store import Merged, Store

__all__ = ["Entry", "Improvement", "Merged", "ShapeStore", "Store"]
