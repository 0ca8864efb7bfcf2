"""Mladen Dobrichev's tuples, and the two exact solvers that rest on them."""
