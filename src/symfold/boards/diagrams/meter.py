"""The limits on the work and the memory of one task."""

import math
from dataclasses import dataclass

_ARCS_PER_LEVEL = 500  # what a level costs even when it is empty


class Overrun(Exception):
    """The meter ran out."""


@dataclass
class Meter:
    """Measures work in arcs made, and memory in the bytes of the arrays that are held."""

    most: float = math.inf
    memory: float = math.inf
    arcs: int = 0
    levels: int = 0
    layer: int = 1  # the one being added
    widest: tuple[int, int] = (0, 0)  # the most arcs that could leave one level, and its turn
    held: int = 0  # by finished diagrams
    is_out_of_memory: bool = False

    @property
    def overran(self) -> bool:
        return self.is_out_of_memory or self.arcs > self.most

    def charge(self, arcs: int) -> None:
        self.arcs += arcs + _ARCS_PER_LEVEL
        self.levels += 1
        if self.arcs > self.most:
            raise Overrun

    def has_room(self, size: float) -> bool:
        return self.held + size <= self.memory

    def require_room(self, size: int) -> None:
        """Call this before the bytes are taken, so that the task is never killed for them."""
        if not self.has_room(size):
            self.is_out_of_memory = True
            raise Overrun
