"""Every valid board of a tiny shape, by plain enumeration, and tiny shapes to try it on."""

from hypothesis import strategies as st
from shapes import graphs

from symfold.boards.model.shape import Shape


def valid_boards(shape):
    around = shape.neighbours
    cap = min(shape.max_value or 99, len(shape.weights or range(99)))
    settled_by = [[] for _ in around]
    for cell, others in enumerate(around):
        settled_by[max([cell, *others])].append(cell)

    def extend(values):
        if len(values) == len(around):
            yield values
            return
        for value in range(1, min(cap, len(around[len(values)]) + 1) + 1):
            longer = (*values, value)
            if all(
                {longer[other] for other in around[cell]}.issuperset(range(1, longer[cell]))
                for cell in settled_by[len(values)]
            ):
                yield from extend(longer)

    return list(extend(()))


def score(shape, values):
    return sum(shape.weights[value - 1] if shape.weights else value - 1 for value in values)


def best_boards(shape):
    """The optimum, and every board that has it."""
    boards = valid_boards(shape)
    optimum = max(score(shape, values) for values in boards)
    return optimum, [values for values in boards if score(shape, values) == optimum]


def penalty_through(shape, values, layers):
    """The edges with an end in the first layers, less those that support a higher cell."""
    edges = sum(min(values[a], values[b]) <= layers for a, b in shape.edges.tolist())
    return edges - sum(min(value - 1, layers) for value in values)


_GRIDS = [
    Shape("square", 2, 4),
    Shape("square", 3, 3),
    Shape("square", 3, 3, blocked=frozenset({4})),
    Shape("square", 3, 3, blocked=frozenset({1, 3})),
    Shape("square", 2, 3, wrap=True),
    Shape("square", 1, 6, wrap=True),
    Shape("king", 2, 3),
    Shape("triangle", 3, 3),
    Shape("hex", 2, 2),
]
_WEIGHTS = st.lists(st.integers(-3, 12) | st.sampled_from([100, 10**9]), min_size=1, max_size=5)
tiny_shapes = st.builds(
    lambda shape, cap, weights: shape.with_rules(max_value=cap, weights=weights),
    graphs(7).filter(lambda shape: len(shape.edges) <= 11) | st.sampled_from(_GRIDS),
    st.none() | st.integers(1, 4),
    st.none() | _WEIGHTS,
)
