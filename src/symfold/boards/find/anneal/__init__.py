"""Simulated annealing through invalid boards, on any shape."""

from symfold.boards.find.anneal.search import AnnealSearch

__all__ = ["AnnealSearch"]
