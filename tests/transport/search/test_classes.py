from transport.samples import safe_samples

from symfold.transport.search import classes
from symfold.transport.search.dijkstra import settle
from symfold.transport.search.model import Model
from symfold.transport.search.symmetry import find_families
from symfold.transport.search.watch import Watch


def test_ruling_out_loads_loses_no_legal_trip(monkeypatch):
    spared = 0
    for seed, puzzle, _ in safe_samples()[::2]:
        model, watch = Model(puzzle), Watch()
        folded = classes.Classes(model, find_families(model, watch))
        for node in [*settle(model, folded, watch)][:8]:
            trips, loads = [], []
            for seats in (1, 99):
                monkeypatch.setattr(classes, "MANY_SEATS", seats)
                trips.append([*folded.successors(node.state, watch)])
                loads.append(len([*folded.loads(node.state)]))
            assert trips[0] == trips[1], seed
            spared += loads[1] - loads[0]
    assert spared
