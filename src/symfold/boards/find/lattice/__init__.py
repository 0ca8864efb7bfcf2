"""Hexagons by SAT, within families whose interior follows a lattice."""
