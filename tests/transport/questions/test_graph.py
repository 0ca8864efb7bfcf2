import re
from collections import Counter

import networkx
import pytest
from transport.samples import safe_samples

from symfold import Budget, InputError
from symfold.transport import Item, Layout, Puzzle, builtin_puzzle, state_graph, take_census
from symfold.transport.questions import graph as building
from symfold.transport.search import graph


def named(puzzle, state):
    at = {name: place for place, names in state.contents.items() for name in names}
    return state.vehicle, tuple(at[item.name] for item in puzzle.items)


def test_the_graph_without_symmetry_is_that_of_brute_force():
    for seed, puzzle, space in safe_samples()[:70]:
        found = state_graph(puzzle, symmetry=False)
        states = [named(puzzle, state) for state in found.states]
        assert sorted(states) == sorted(space.costs), seed
        to_goal = space.cheapest(space.goals)[0]
        for node, state in zip(found.states, states, strict=True):
            cost, afters = space.costs[state], {after for _, _, after in space.trips(state)}
            assert node.distance == float(cost)
            assert node.to_goal == (float(to_goal[state]) if space.goals else None)
            assert node.on_shortest_plan == (bool(to_goal) and cost + to_goal[state] == space.best)
            is_last = all(space.costs[after] <= cost for after in afters)
            assert node.dead_end == (is_last and state not in space.goals)
            assert {states[edge.target] for edge in found.successors(node)} == afters
        assert len(set(found.shortest_plans(20))) == min(20, space.census()[1]), seed


def test_the_classes_add_up_to_the_states_of_brute_force():
    for seed, puzzle, space in safe_samples()[:70]:
        found = state_graph(puzzle)
        if found.sizes_exact:
            sizes = {layer.distance: layer.states for layer in found.layers}
            assert sizes == Counter(map(float, space.costs.values())), seed
        plans = found.shortest_plans(20)
        assert len(plans) == min(20, take_census(puzzle).plans_up_to_symmetry), seed
        assert all(plan.cost == float(space.best) and not plan.fault() for plan in plans)


def test_a_layout_keeps_its_floors():
    found = state_graph(Layout.from_floors([(2, 1), (3, 1)]))
    assert (found.states[0].vehicle, found.shortest) == (1, 11)
    assert found.shortest_plans(1)[0].fault() is None


def test_graphml_reads_back(tmp_path):
    found = state_graph(builtin_puzzle("missionaries"))
    found.draw(tmp_path / "g.graphml")
    network = networkx.read_graphml(tmp_path / "g.graphml", node_type=int)
    assert dict(network.nodes(data=True)) == dict(found.to_networkx().nodes(data=True))
    assert sum(size for _, size in network.nodes(data="size")) == 64
    (goal,) = (node for node, is_goal in network.nodes(data="goal") if is_goal)
    assert len([*networkx.all_shortest_paths(network, 0, goal)]) == 4


def test_names_stay_text_in_dot(tmp_path):
    state_graph(Puzzle([Item('a"] \\N &lt;')], capacity=1)).draw(tmp_path / "g.dot")
    text = (tmp_path / "g.dot").read_text(encoding="utf-8")
    assert r"a\"] \\N &amp;lt;" in text
    assert '"' not in re.sub(r'"(?:[^"\\]|\\.)*"', "", text)


def test_a_large_graph_gives_its_states_per_distance(monkeypatch, tmp_path):
    monkeypatch.setattr(building, "MAX_GRAPH_STATES", 20)
    monkeypatch.setattr(graph, "MAX_DRAWN_STATES", 10)
    puzzle = builtin_puzzle("missionaries")
    assert "classes per distance" in state_graph(puzzle)._repr_svg_()
    found = state_graph(puzzle, symmetry=False)
    assert [layer.nodes for layer in found.layers[:3]] == [1, 15, 3]
    with pytest.raises(InputError, match="only its states per distance"):
        found.to_networkx()
    found.draw(tmp_path / "g.graphml")
    assert len(networkx.read_graphml(tmp_path / "g.graphml")) == len(found.layers)


def test_a_limit_keeps_only_finished_layers():
    puzzle = builtin_puzzle("elevator")
    part = state_graph(puzzle, budget=Budget(work=50))
    assert part.limit == "the work budget ran out"
    assert part.layers == state_graph(puzzle).layers[: len(part.layers)] != ()
