"""The second prover. It shares no code with the first, and is short so that it can be read whole.

The penalty of a valid board is its number of unused edges. Layer k's part of it is one for each
edge between two cells that hold k, and s - 1 for each higher cell with s neighbours that hold k.

Read `walk` for the order of the cells and the argument, `proof` for the stages, `diagram` for one
stage, and `kernels` for one cell.
"""
