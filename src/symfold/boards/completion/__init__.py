"""The exact solvers that fill the open cells of a partial board."""
