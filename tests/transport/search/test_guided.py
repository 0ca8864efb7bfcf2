import math

from transport.samples import safe_samples

from symfold.transport.search import kernel
from symfold.transport.search.bound import Bound
from symfold.transport.search.classes import Classes
from symfold.transport.search.compiled import CompiledAStar, suits_compiled
from symfold.transport.search.guided import AStar, Space
from symfold.transport.search.model import Model, State
from symfold.transport.search.symmetry import find_families
from symfold.transport.search.watch import Watch


def test_the_bound_never_overestimates():
    exact = 0
    for seed, puzzle, space in safe_samples():
        model = Model(puzzle)
        bound = Bound(model)
        for (vehicle, at), cost in space.cheapest(space.goals)[0].items():
            contents = [sum(1 << n for n, its in enumerate(at) if its == p) for p in puzzle.places]
            least = model.duration(bound(State(puzzle.places.index(vehicle), tuple(contents))))
            assert least <= float(cost), seed
            exact += 0 < least == float(cost)
    assert exact > 1000


def test_both_forms_of_a_star_agree_with_brute_force(monkeypatch):
    monkeypatch.setattr(kernel, "FIRST_NODES", 2)  # so that the store has to grow
    compiled = 0
    for seed, puzzle, brute in safe_samples():
        model, watch = Model(puzzle), Watch()
        space = Space(model, Classes(model, find_families(model, watch)), Bound(model), watch)
        if space.bound(model.start) == math.inf:
            continue
        searches = [AStar(space), *([CompiledAStar(space)] if suits_compiled(space) else [])]
        for search in searches:
            while not search.advance(5, math.inf):
                pass
            assert (search.found and model.duration(search.found.cost)) == brute.census()[0], seed
        assert brute.best is None or watch.lower_bound <= float(brute.best)
        compiled += len(searches) - 1
    assert compiled > 50
