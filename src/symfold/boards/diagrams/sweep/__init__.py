"""The engine for bounds and proofs on a whole hexagon, triangle or square.

One decision diagram goes round the centre, and is refined in stages. Read `sectors` for the
argument, `stages` for what a stage is, `kernels` for one level, and `refutation` for the whole.
"""
