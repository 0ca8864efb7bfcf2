"""Layouts, puzzle files and plans, read as people write them."""
