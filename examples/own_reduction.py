"""Add a reduction of your own to Dobrichev's batches, and see what it gains."""

import tempfile
from collections.abc import Iterator

import symfold
from symfold.boards import drag


def both_ends(board: symfold.Board) -> Iterator[symfold.Board]:
    """Take away both ends of an edge near the border, with all that depends on them."""
    edges = board.shape.edges
    for edge in edges[board.shape.rings[edges].max(axis=1) <= 2].tolist():
        yield drag.reduced(board, edge)


mine_alone = {"method": "dobrichev", "techniques": [both_ends]}
symfold.solve("hex:7", budget=symfold.Budget(work=3), **mine_alone)  # a first run compiles
with tempfile.TemporaryDirectory() as folder:
    store = f"{folder}/mine.db"
    seconds = 20
    symfold.solve("hex:7", budget=seconds, store=store, **mine_alone)
    (status,) = symfold.store_status(store).shapes

mine = status.techniques["both_ends"]
print(status.summary())
print(f"both_ends gained {mine.gained}, at {mine.cycles / seconds:,.0f} cycles per second")
