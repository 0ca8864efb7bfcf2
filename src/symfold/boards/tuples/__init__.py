"""Mladen Dobrichev's tables of valid tuples, on which two completion solvers rest."""
