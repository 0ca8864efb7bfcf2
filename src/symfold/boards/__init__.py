"""Boards in which a cell holding k has 1 to k-1 among its neighbours."""
