"""Transport puzzles: carry items between places in the fewest trips, under a safety rule.

Each name is imported when it is first used, since a small elevator layout is solved in less time
than the whole package takes to load.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from symfold.transport.catalogue import builtin_puzzle
    from symfold.transport.elevator.layout import Layout, Pair
    from symfold.transport.elevator.solve import solve_elevator
    from symfold.transport.plan import Plan, Trip
    from symfold.transport.puzzle import Item, Puzzle
    from symfold.transport.reading.layout import parse_layout, read_layout
    from symfold.transport.reading.plan import parse_plan
    from symfold.transport.reading.puzzle import parse_puzzle, read_puzzle
    from symfold.transport.result import Result
    from symfold.transport.rules import Apart, NeverOutnumbered
    from symfold.transport.solve import solve_crossing, take_census

__all__ = [
    "Apart",
    "Item",
    "Layout",
    "NeverOutnumbered",
    "Pair",
    "Plan",
    "Puzzle",
    "Result",
    "Trip",
    "builtin_puzzle",
    "parse_layout",
    "parse_plan",
    "parse_puzzle",
    "read_layout",
    "read_puzzle",
    "solve_crossing",
    "solve_elevator",
    "take_census",
]

_MODULES = {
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


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
