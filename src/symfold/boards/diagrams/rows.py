"""The columns of the rows that hold nodes and arcs, as in `kernels`, for use without Numba."""

COARSE, MARKED, HIGHER, SPENT = range(4)
SOURCE, TARGET, VALUE, COST = range(4)
