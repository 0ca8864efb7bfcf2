"""Mladen Dobrichev's method for hexagons: patched patterns, then cycles of reducing and dragging.

The names are imported on first use, because most of them need Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symfold.boards.drag.layout import spiral
    from symfold.boards.drag.stages import (
        cycle,
        dragged,
        joined,
        morphs,
        reduced,
        roots,
        stored_form,
    )
    from symfold.boards.drag.starts import starting_boards
    from symfold.boards.drag.techniques import Technique

__all__ = [
    "Technique",
    "cycle",
    "dragged",
    "joined",
    "morphs",
    "reduced",
    "roots",
    "spiral",
    "starting_boards",
    "stored_form",
]
_MODULES = {"Technique": "techniques", "spiral": "layout", "starting_boards": "starts"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'stages')}"), name)


def __dir__() -> list[str]:
    return list(__all__)
