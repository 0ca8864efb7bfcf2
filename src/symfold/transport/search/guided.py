"""The two searches that the bound guides: a beam for a quick plan, and A* for the proof."""

from collections.abc import Hashable
from heapq import heappop, heappush, nsmallest
from itertools import count, islice
from typing import NamedTuple

from symfold.transport.search.bound import Bound
from symfold.transport.search.classes import Classes
from symfold.transport.search.dijkstra import node_bytes
from symfold.transport.search.model import Model, State
from symfold.transport.search.watch import Watch

TRIPS_PER_WIDTH = 64  # a beam tries so many trips from a state, for each unit of its width


class Path(NamedTuple):
    """The states of a plan, and its cost in ticks."""

    states: list[State]
    cost: int


class Step(NamedTuple):
    """A state, with the cost of the trips that reached it and the step before."""

    state: State
    cost: int
    parent: "Step | None"

    def path(self) -> Path:
        states = []
        step: Step | None = self
        while step:
            states.append(step.state)
            step = step.parent
        return Path(states[::-1], self.cost)


class Space(NamedTuple):
    """What the searches of one puzzle share."""

    model: Model
    classes: Classes
    bound: Bound
    watch: Watch


def beam(space: Space, width: int, greed: float, limit: float) -> tuple[Path | None, int]:
    """Look for a plan that costs less than `limit`, keeping `width` states after each trip.

    States are ranked by their cost plus `greed` times their bound. Returns the plan, if one was
    found, and the number of trips tried. It proves nothing.
    """
    model, classes, bound, watch = space
    front = [Step(model.start, 0, None)]
    visited = {classes.key(model.start)}
    best = None
    tried = 0
    each_bytes = node_bytes(model)
    for _ in range(4 * len(model.names) * len(model.links) + 8 * width):
        ranked: dict[Hashable, tuple[float, Step]] = {}
        for step in front:
            for load, state in islice(
                classes.successors(step.state, watch), TRIPS_PER_WIDTH * width
            ):
                tried += 1
                key = classes.key(state)
                cost = step.cost + load.time
                if key in visited or (key in ranked and ranked[key][1].cost <= cost):
                    continue
                left = bound(state)
                if cost + left >= limit:
                    continue
                if model.is_goal(state):
                    best = Step(state, cost, step).path()
                    limit = cost
                else:
                    ranked[key] = (cost + greed * left, Step(state, cost, step))
            watch.check((len(visited) + len(ranked)) * each_bytes)
        kept = nsmallest(width, ranked, key=lambda key: ranked[key][0])
        if not kept:
            break
        visited.update(kept)
        watch.states += len(kept)
        front = [ranked[key][1] for key in kept]
    return best, tried


class AStar:
    """A* (Hart, Nilsson and Raphael), which can be run a little at a time.

    A class is opened again if a cheaper way to it turns up, so the bound need not be consistent.
    """

    def __init__(self, space: Space) -> None:
        model, classes, bound, _ = space
        self._space = space
        self._order = count()
        key = classes.key(model.start)
        self._costs = {key: 0}
        self._heap = [(bound(model.start), 0, next(self._order), key, Step(model.start, 0, None))]
        self.found: Path | None = None

    def advance(self, trips: int, limit: float) -> bool:
        """Try about so many trips. Returns whether the search has ended.

        `found` is then a shortest plan, or None if no plan costs less than `limit`.
        """
        model, _, _, watch = self._space
        while self._heap and self._heap[0][0] < limit:
            if trips <= 0:
                return False
            total, _, _, key, step = heappop(self._heap)
            if step.cost > self._costs[key]:
                continue
            watch.lower_bound = max(watch.lower_bound, model.duration(int(total)))
            if model.is_goal(step.state):
                self.found = step.path()
                break
            trips -= self._expand(step, limit)
        return True

    def _expand(self, step: Step, limit: float) -> int:
        model, classes, bound, watch = self._space
        each_bytes = node_bytes(model)
        tried = 0
        for load, state in classes.successors(step.state, watch):
            tried += 1
            key = classes.key(state)
            cost = step.cost + load.time
            if cost >= self._costs.get(key, limit):
                continue
            total = cost + bound(state)
            if total < limit:
                self._costs[key] = cost
                entry = (total, -cost, next(self._order), key, Step(state, cost, step))
                heappush(self._heap, entry)
                watch.states += 1
                watch.memory += each_bytes
        return tried
