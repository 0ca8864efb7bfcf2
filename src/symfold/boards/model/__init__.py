"""Shapes, boards and the rule, in NumPy alone. Nothing here searches."""
