"""Which ideal pattern the race tries next.

Patterns that have their 1s and 2s on the same cosets do much alike, and more so if they share
their 3s too. So each pattern is judged by the results of those like it.
"""

from functools import cache
from itertools import permutations

import numpy as np

from symfold.boards.drag.layout import CHAIN
from symfold.boards.model.lattice import Ints

Pattern = tuple[int, ...]  # a value for each of the seven cosets, with 5 for 5, 6 and 7

_LIKENESS = np.array([0, 0, 1, 3, 6])  # by the number of lowest values that two patterns share
_PRIOR_WEIGHT = 1.5


@cache
def distinct_patterns() -> list[Pattern]:
    """One of each six patterns that are rotations of each other: 140 in all."""
    return [_pattern(cosets) for cosets in _distinct_cosets().tolist()]


def promising_pattern(
    scores: dict[Pattern, int], taken: set[Pattern], rng: np.random.Generator
) -> Pattern:
    """A pattern that is not `taken`, given the score that a short walk reached from some."""
    patterns = distinct_patterns()
    known = [number for number, pattern in enumerate(patterns) if pattern in scores]
    results = np.array([scores[patterns[number]] for number in known] or [0])
    spread = max(float(results.std()), 1.0)
    weights = _likeness()[:, known]
    total_weight = weights.sum(axis=1) + _PRIOR_WEIGHT
    advantage = weights @ (results - results.mean())[: len(known)] / total_weight
    hope = advantage + rng.normal(size=len(patterns)) * spread / np.sqrt(total_weight)
    return max(zip(patterns, hope, strict=True), key=lambda pair: (pair[0] not in taken, pair[1]))[
        0
    ]


def _pattern(cosets: list[int]) -> Pattern:
    return tuple(cosets.index(coset) + 1 if coset in cosets else CHAIN for coset in range(7))


@cache
def _distinct_cosets() -> Ints:
    """The cosets of the values 1 to 4. A rotation about the centre multiplies them modulo 7."""
    found = set()
    for cosets in permutations(range(7), 4):
        found.add(min(tuple(coset * turn % 7 for coset in cosets) for turn in range(1, 7)))
    return np.array(sorted(found))


@cache
def _likeness() -> Ints:
    cosets = _distinct_cosets()
    shared = np.cumprod(cosets[:, None] == cosets, axis=2).sum(axis=2)
    likeness: Ints = _LIKENESS[shared]
    return likeness
