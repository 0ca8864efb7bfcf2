"""The columns of a diagram's nodes and arcs, which `kernels` explains. They need no Numba."""

COARSE, MARKED, HIGHER, SPENT = range(4)
SOURCE, TARGET, VALUE, COST = range(4)
