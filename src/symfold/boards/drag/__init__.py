"""Mladen Dobrichev's method for hexagons: patched patterns, then cycles of reducing and dragging.

The names are imported on first use, because most of them need Numba.
"""

from typing import TYPE_CHECKING

from symfold.run.late import late_names

if TYPE_CHECKING:
    from symfold.boards.drag.layout import spiral as spiral
    from symfold.boards.drag.stages import cycle as cycle
    from symfold.boards.drag.stages import dragged as dragged
    from symfold.boards.drag.stages import joined as joined
    from symfold.boards.drag.stages import morphs as morphs
    from symfold.boards.drag.stages import reduced as reduced
    from symfold.boards.drag.stages import roots as roots
    from symfold.boards.drag.stages import stored_form as stored_form
    from symfold.boards.drag.starts import starting_boards as starting_boards
    from symfold.boards.drag.techniques import Technique as Technique
else:
    _NAMES = {
        "layout": ["spiral"],
        "stages": ["cycle", "dragged", "joined", "morphs", "reduced", "roots", "stored_form"],
        "starts": ["starting_boards"],
        "techniques": ["Technique"],
    }
    __getattr__, __dir__, __all__ = late_names(__name__, _NAMES)
