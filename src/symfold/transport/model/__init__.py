"""Puzzles, layouts, rules and plans, on named items. Nothing here searches."""
