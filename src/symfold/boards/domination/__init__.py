"""Smallest dominating sets, which are the best boards of the values 1 and 2."""
