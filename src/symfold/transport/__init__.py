"""Transport puzzles: carry items between places in the fewest trips, under a safety rule.

Each name is imported when it is first used, since a small elevator layout is solved in less time
than the whole package takes to load.
"""

from typing import TYPE_CHECKING

from symfold.run.late import late_names

if TYPE_CHECKING:
    from symfold.transport.catalogue import builtin_puzzle as builtin_puzzle
    from symfold.transport.elevator.layout import Layout as Layout
    from symfold.transport.elevator.layout import Pair as Pair
    from symfold.transport.elevator.solve import solve_elevator as solve_elevator
    from symfold.transport.plan import Plan as Plan
    from symfold.transport.plan import Trip as Trip
    from symfold.transport.puzzle import Item as Item
    from symfold.transport.puzzle import Puzzle as Puzzle
    from symfold.transport.reading.layout import parse_layout as parse_layout
    from symfold.transport.reading.layout import read_layout as read_layout
    from symfold.transport.reading.plan import parse_plan as parse_plan
    from symfold.transport.reading.puzzle import parse_puzzle as parse_puzzle
    from symfold.transport.reading.puzzle import read_puzzle as read_puzzle
    from symfold.transport.result import Result as Result
    from symfold.transport.rules import Apart as Apart
    from symfold.transport.rules import NeverOutnumbered as NeverOutnumbered
    from symfold.transport.solve import solve_crossing as solve_crossing
    from symfold.transport.solve import take_census as take_census
else:
    _NAMES = {
        "catalogue": ["builtin_puzzle"],
        "elevator.layout": ["Layout", "Pair"],
        "elevator.solve": ["solve_elevator"],
        "plan": ["Plan", "Trip"],
        "puzzle": ["Item", "Puzzle"],
        "reading.layout": ["parse_layout", "read_layout"],
        "reading.plan": ["parse_plan"],
        "reading.puzzle": ["parse_puzzle", "read_puzzle"],
        "result": ["Result"],
        "rules": ["Apart", "NeverOutnumbered"],
        "solve": ["solve_crossing", "take_census"],
    }
    __getattr__, __dir__, __all__ = late_names(__name__, _NAMES)
