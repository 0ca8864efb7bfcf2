"""The search for boards of the six-neighbour grid that follow a lattice away from their border.

Read `scope` first, then `encoding` and `tasks`. `search` is the schedule of the scopes; `opening`
runs before it, and `rework` beside it on large shapes.
"""
