"""Transport puzzles: carry items between places in the fewest trips, under a safety rule.

Each name is imported when it is first used, since a small elevator layout is solved in less time
than the whole package takes to load.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
