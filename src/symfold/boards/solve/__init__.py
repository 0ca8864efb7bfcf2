"""Chooses the methods for a shape, and shares one budget among them."""

from symfold.boards.solve.entry import contest, solve
from symfold.boards.solve.result import Progress, Result

__all__ = ["Progress", "Result", "contest", "solve"]
