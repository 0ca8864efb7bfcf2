"""The store, as the page sees it. Each request opens it afresh, in the thread that answers it."""

import os
from pathlib import Path
from typing import Any

from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.pictures.page import boards_data
from symfold.boards.reports import records
from symfold.boards.store import Store
from symfold.boards.store.shape_store import define
from symfold.editor.document import digest
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath


class StoredBoards:
    def __init__(self, path: FilePath) -> None:
        Store(path).close()  # makes it, or finds at once that it cannot be used
        self.name = Path(path).name
        self._path = os.path.abspath(path)

    def overview(self) -> dict[str, Any]:
        """Each shape with its bound and its number of boards at each score, and the points."""
        shapes = []
        best_boards = []
        with Store(self._path, create=False) as store:
            for shape in store.shapes():
                shape_store = store.for_shape(shape)
                counts = sorted(shape_store.counts().items(), reverse=True)
                bound = shape_store.bound
                shapes.append({"id": _id(shape), "title": shape.title, "bound": bound})
                shapes[-1]["counts"] = counts
                if records.best_known(shape) and (best := store.best(shape)):
                    best_boards.append(best)
        points = records.format_points(records.total_points(best_boards)) if best_boards else None
        return {"shapes": shapes, "points": points}

    def board(self, shape_id: str, score: int, place: int) -> dict[str, Any]:
        """Of the boards of that shape and score, the one that was stored after `place` others."""
        with Store(self._path, create=False) as store:
            for shape in store.shapes():
                if _id(shape) == shape_id and (entry := store.for_shape(shape).at(score, place)):
                    return {"entry": boards_data([entry.board]), "method": entry.method}
        raise InputError("the store has no such board")

    def add(self, board: Board) -> bool:
        with Store(self._path, create=False) as store:
            return store.add(board, "editor")


def _id(shape: Shape) -> str:
    return digest(define(shape))
