"""The bounds against true distances, which a search from the goal finds: trips can be undone."""

import random
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from symfold.transport import Layout
from symfold.transport.elevator import searches
from symfold.transport.elevator.bound import least_trips, new_bound
from symfold.transport.elevator.crossings import NEVER
from symfold.transport.elevator.deadlock import is_deadlocked
from symfold.transport.elevator.distances import Distances
from symfold.transport.elevator.packing import Packing
from symfold.transport.model.plan import start_danger
from symfold.transport.search.watch import Watch

BUILDINGS = [(3, 2, 9, 1), (4, 2, 7, 0), (4, 3, 7, 0), (3, 4, 12, 0), (5, 2, 4, 0)]


@cache
def distances(floors, capacity, pairs, lone):
    items = [(1, 1)] * pairs + [(1, None)] * lone
    packing = Packing(Layout.from_floors(items, floors=floors, capacity=capacity))
    table = Distances(packing)
    table.fill(Watch())
    return packing, table.trips


def layout_at(packing, key):
    building = {"floors": packing.floors, "capacity": packing.capacity}
    return Layout.from_floors(packing.pairs(key), **building, elevator=packing.state(key)[-1] + 1)


@pytest.mark.parametrize("building", BUILDINGS)
def test_the_bound_never_overestimates(building):
    packing, trips = distances(*building)
    bound = new_bound(packing, 1009)
    blind = bound._replace(many=0)
    raised = 0
    for key, distance in trips.items():
        state = packing.state(key)
        least = least_trips(bound, state)
        assert least <= distance, state
        raised += least > least_trips(blind, state)
    assert raised > len(trips) / 20


@pytest.mark.parametrize("building", BUILDINGS[:4])
def test_folded_states_never_overestimate_and_often_beat_the_bound(building):
    packing, trips = distances(*building)
    bound = new_bound(packing, 1009)
    raised = 0
    for key in random.Random(0).sample(sorted(trips), 60):
        watch = Watch()
        start = Packing(layout_at(packing, key))
        search = searches.AStar(start, packing.capacity + 1, watch)
        assert search.advance(10**7, NEVER)
        assert search.goal is not None
        assert watch.lower_bound <= trips[key]
        raised += watch.lower_bound > least_trips(bound, packing.state(key))
    assert raised


@pytest.mark.parametrize(("floors", "capacity"), [(4, 2), (5, 2), (4, 3)])
def test_a_deadlock_is_never_solvable(floors, capacity):
    packing, trips = distances(floors, capacity, 4 if floors == 4 else 3, 0)
    cells = [*product(range(1, floors + 1), repeat=2)]
    deadlocks = 0
    for pairs in combinations_with_replacement(cells, len(packing.layout.pairs)):
        powered = {generator for generator, _ in pairs}
        if any(chip != generator and chip in powered for generator, chip in pairs):
            continue
        for elevator in {floor for pair in pairs for floor in pair}:
            layout = Layout.from_floors(pairs, floors=floors, capacity=capacity, elevator=elevator)
            assert not start_danger(layout)
            if is_deadlocked(layout):
                assert Packing(layout).start not in trips, layout
                deadlocks += 1
    assert deadlocks > 100
