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

_NAME_OF_A_GOAL = "*-[0-9]*-" + "[0-9a-f]" * 12  # anything else in the folder is the user's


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
        """Keep only the work that another run on the store is at, or can go on with."""
        of_goals = self._path.glob(_NAME_OF_A_GOAL)
        idle = (path for path in of_goals if not any(path.glob("*/index.json")))
        for path in self._obsolete.union(idle):
            if not any(map(_is_held, path.glob("*.lock"))):
                shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):  # it is not empty, or was never made
            self._path.rmdir()


def _is_held(lock: Path) -> bool:
    from filelock import FileLock

    with suppress(OSError), FileLock(lock, timeout=0):  # the lock's `Timeout` is one
        return False
    return True


def _temporary_name() -> str:
    return os.path.join(tempfile.gettempdir(), f"symfold-proofs-{uuid.uuid4().hex}")
