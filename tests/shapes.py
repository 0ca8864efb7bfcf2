"""Small shapes and boards for property tests, and a brute force that shares no code with src."""

from itertools import combinations, product

import numpy as np
from hypothesis import strategies as st

from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import graph, hexagon, king, square, triangle


@st.composite
def graphs(draw, most_nodes=6):
    nodes = range(draw(st.integers(1, most_nodes)))
    return graph([pair for pair in combinations(nodes, 2) if draw(st.booleans())], nodes)


@st.composite
def ruled(draw, shapes):
    cap = draw(st.none() | st.integers(1, 4))
    weights = draw(st.none() | st.lists(st.integers(-3, 9), min_size=1, max_size=4))
    return draw(shapes).with_rules(max_value=cap, weights=weights)


sizes = st.integers(1, 6)
grids = st.one_of(
    st.builds(hexagon, sizes),
    st.builds(triangle, sizes),
    st.builds(square, sizes, sizes),
    st.builds(king, sizes, sizes),
)


@st.composite
def valid_boards(draw, shapes):
    shape, rng = draw(shapes), np.random.default_rng(draw(st.integers(0, 999)))
    return repaired(shape, rng.integers(1, shape.top_value + 1, shape.size))


def keeps_rule(shape, values):
    cap = min(shape.max_value or 99, len(shape.weights or ()) or 99)
    return all(
        value <= cap and set(range(1, value)) <= {values[other] for other in around}
        for value, around in zip(values, shape.neighbours, strict=True)
    )


def brute_best(shape):
    fillings = product(*(range(1, len(around) + 2) for around in shape.neighbours))
    worth = shape.weights or range(99)
    return max(
        sum(worth[v - 1] for v in values) for values in fillings if keeps_rule(shape, values)
    )
