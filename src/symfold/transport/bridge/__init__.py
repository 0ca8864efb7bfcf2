"""The bridge and torch, which needs no search."""
