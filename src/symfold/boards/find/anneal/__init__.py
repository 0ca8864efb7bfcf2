"""Simulated annealing with Herbert Kociemba's measure, on any shape."""

from symfold.boards.find.anneal.search import AnnealSearch

__all__ = ["AnnealSearch"]
