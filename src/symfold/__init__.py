"""Hexagonal Neighbors boards and transport puzzles, searched up to symmetry.

The names here are the library for boards; `symfold.transport` has that for transport puzzles. Each
is imported when first used, since NumPy alone takes longer to load than an elevator does to solve.
"""

import lazy_loader

from symfold.drawing.painters import register_painter

register_painter("boards", "symfold.boards.pictures.files")
register_painter("transport", "symfold.transport.pictures.painter")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
