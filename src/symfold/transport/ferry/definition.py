"""The puzzle of a graph of conflicts, and the way to recognise one among the puzzles."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.model.plan import Plan, Trip
from symfold.transport.model.puzzle import MAX_ITEMS, Item, Puzzle
from symfold.transport.model.rules import Apart

if TYPE_CHECKING:
    import networkx

Walk = list[set[str]]


def conflict_puzzle(
    conflicts: "networkx.Graph | Iterable[Sequence[Hashable]]",
    nodes: Iterable[Hashable] = (),
    *,
    capacity: int = 2,
) -> Puzzle:
    """Alcuin's puzzle on a graph: a ferryman rows, and no two neighbours may be left without him.

    Args:
        conflicts: A NetworkX graph, or pairs of nodes. Directions and weights are ignored, and so
            is an edge from a node to itself.
        nodes: Adds nodes that have no conflict, and sets the order of the items.
        capacity: The seats in the boat, the ferryman's included.

    Returns:
        The puzzle. Its items are "ferryman", with a number if a node has that name, and the nodes
        as `str` writes them.

    Raises:
        InputError: An edge is not a pair, two nodes have one name, or there are more than 999.
    """
    given: Any = conflicts
    if hasattr(given, "adj"):
        nodes = [*nodes, *given.nodes]
        given = given.edges
    foes: dict[Hashable, set[str]] = {node: set() for node in nodes}
    for edge in given:
        if isinstance(edge, str) or not hasattr(edge, "__len__") or len(edge) < 2:
            raise InputError(f"a conflict is a pair of nodes, not {quoted(repr(edge))}")
        one, other, *_ = edge
        foes.setdefault(one, set())
        foes.setdefault(other, set())
        if one != other and str(one) not in foes[other]:
            foes[one].add(str(other))
    if len(foes) >= MAX_ITEMS:
        raise InputError(f"the graph may have {MAX_ITEMS - 1} nodes at most, not {len(foes):,}")
    names = [*map(str, foes)]
    titles = ("ferryman", *(f"ferryman {number}" for number in range(2, len(names) + 2)))
    ferryman = next(title for title in titles if title not in names)
    return Puzzle(
        [Item(name) for name in (ferryman, *names)],
        [Apart(str(node), others, ferryman) for node, others in foes.items() if others],
        capacity=capacity,
        drivers=[ferryman],
        title="Alcuin's crossing",
    )


@dataclass(frozen=True)
class Ferry:
    """A puzzle of this sort. `foes` has the neighbours of each item but the ferryman."""

    puzzle: Puzzle
    ferryman: str
    foes: dict[str, frozenset[str]]

    @property
    def seats(self) -> int:
        return (self.puzzle.capacity or 0) - 1

    @property
    def least_left(self) -> int:
        """The fewest items that two sets in a row hold between them."""
        return len(self.foes) - self.seats

    @cached_property
    def twins(self) -> list[list[str]]:
        """The items in groups that have the same foes.

        A walk needs only the number from each group. If the sets of one bank take the group's first
        items, and those of the other its last, they share none as long as the numbers fit.
        """
        groups = defaultdict(list)
        for name, foes in self.foes.items():
            groups[foes].append(name)
        return [*groups.values()]

    def walk(self, counts: Iterable[Sequence[int]]) -> Walk:
        """The walk whose sets have so many of each group of twins."""
        return [
            {
                name
                for group, count in zip(self.twins, row, strict=True)
                for name in (group if step % 2 else group[::-1])[:count]
            }
            for step, row in enumerate(counts)
        ]

    def plan(self, walk: Walk) -> Plan:
        near = self.puzzle.vehicle_start
        (far,) = self.puzzle.neighbours(near)
        trips = []
        for number, (ahead, behind) in enumerate(pairwise(walk)):
            load = (name for name in self.puzzle.starts if name not in ahead and name not in behind)
            trips.append(Trip(*((far, near) if number % 2 else (near, far)), tuple(load)))
        return Plan(self.puzzle, tuple(trips))


def as_ferry(puzzle: Puzzle) -> Ferry | None:
    """The graph that a puzzle amounts to, if it does."""
    if (
        len(puzzle.places) != 2
        or len({*(puzzle.drivers or ())}) != 1
        or puzzle.max_weight is not None
        or puzzle.empty
        or puzzle.is_timed
        or {*puzzle.starts.values()} != {puzzle.vehicle_start}
        or puzzle.vehicle_start in puzzle.goals.values()
    ):
        return None
    (ferryman,) = {*(puzzle.drivers or ())}
    foes: dict[str, set[str]] = {name: set() for name in puzzle.starts if name != ferryman}
    if not foes or not foes.keys() <= puzzle.goals.keys():
        return None
    for rule in puzzle.rules:
        if not isinstance(rule, Apart) or {*rule.unless} != {ferryman}:
            return None
        if rule.where != "boat":
            for side, others in ((rule.these, rule.those), (rule.those, rule.these)):
                for name in {*side} - {ferryman}:
                    foes[name].update(others)
    graph = {name: frozenset(others - {name, ferryman}) for name, others in foes.items()}
    return Ferry(puzzle, ferryman, graph)
