"""Mladen Dobrichev's method for hexagons: patched patterns, then cycles of reducing and dragging.

The names are imported on first use, because most of them need Numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
