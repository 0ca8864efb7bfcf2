"""The folder in which sweeps keep their diagrams: beside the store, or else a temporary one."""

import hashlib
import os
import shutil
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

from symfold.boards.search.goal import Goal
from symfold.text.outputs import FilePath


class ProofFolder:
    """It is made only when a task needs it. Close it after the workers."""

    def __init__(self, store: FilePath | None) -> None:
        self._path = Path(f"{os.path.abspath(store)}-proofs" if store else _temporary_name())
        self._obsolete = set() if store else {self._path}

    def of(self, goal: Goal) -> Path:
        marks = goal.marks.table.tobytes() if goal.marks else b""
        shape = goal.shape
        rules = repr((shape.max_value, shape.weights, goal.layers, goal.fold is None)).encode()
        digest = hashlib.sha256(rules + marks).hexdigest()[:12]
        return self._path / f"{shape.kind}-{shape.size}-{digest}"

    def note_proved(self, goal: Goal) -> None:
        self._obsolete.add(self.of(goal))

    def close(self) -> None:
        """Keep only the work that a later run on the store can go on with."""
        idle = (path for path in self._path.glob("*") if not any(path.glob("*/index.json")))
        for path in self._obsolete.union(idle):
            shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):  # it is not empty, or was never made
            self._path.rmdir()


def _temporary_name() -> str:
    return os.path.join(tempfile.gettempdir(), f"symfold-proofs-{uuid.uuid4().hex}")
