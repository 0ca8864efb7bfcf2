"""Small covers by the row weighting local search of Gao, Yao, Weise and Li. It proves nothing.

The search holds one option fewer than the best cover so far. Each step swaps one option for
another, and then every unmet need gains weight, which in time makes it worth meeting.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from symfold.boards.domination.covering import Needs, completed, transposed
from symfold.boards.model.lattice import Ints
from symfold.run.compiled import kernel

_SAMPLE = 128  # chosen options that are compared, to find one to drop


class _State(NamedTuple):
    need_starts: Ints  # the options of need n are `options[need_starts[n] : need_starts[n + 1]]`
    options: Ints
    option_starts: Ints  # and likewise the needs that each option meets
    needs: Ints
    weights: Ints
    times_met: Ints
    sum_of_meeting: Ints  # by need, of its chosen options: the option itself if there is only one
    stakes: Ints  # by option: the weight that is lost by dropping it, or gained by choosing it
    chosen: Ints  # a list: its length, and then its members
    chosen_places: Ints
    unmet: Ints  # a list of the same kind
    unmet_places: Ints


def smaller_cover(needs: Needs, known: set[int], steps: int, seed: int) -> set[int]:
    """The smallest cover met in so many steps, starting from what `known` has of the options."""
    meets = transposed(needs)
    option_numbers = {option: number for number, option in enumerate(meets)}
    need_numbers = {need: number for number, need in enumerate(needs)}
    state = _State(
        *_packed([[option_numbers[option] for option in row] for row in needs.values()]),
        *_packed([[need_numbers[need] for need in row] for row in meets.values()]),
        weights=np.ones(len(needs), np.int64),
        times_met=np.zeros(len(needs), np.int64),
        sum_of_meeting=np.zeros(len(needs), np.int64),
        stakes=np.array([len(row) for row in meets.values()]),
        chosen=np.zeros(len(meets) + 1, np.int64),
        chosen_places=np.zeros(len(meets), np.int64),
        unmet=np.array([len(needs), *range(len(needs))]),
        unmet_places=np.arange(1, len(needs) + 1),
    )
    start = [option_numbers[option] for option in completed(needs, known.intersection(meets))]
    options = list(meets)
    return {options[number] for number in _search(state, np.array(start), steps, seed).tolist()}


def _packed(rows: list[list[int]]) -> tuple[Ints, Ints]:
    return np.cumsum([0, *map(len, rows)]), np.array(list(chain.from_iterable(rows)))


@kernel
def _search(state: _State, start: Ints, steps: int, seed: int) -> Ints:
    np.random.seed(seed)
    for option in start:
        _choose(state, option)
    best = start
    changed_at = np.zeros(len(state.stakes), np.int64)
    added = -1
    for step in range(1, steps):
        while state.unmet[0] == 0:
            best = state.chosen[1 : state.chosen[0] + 1].copy()
            _drop(state, _least_missed(state, changed_at, -1))
        if state.chosen[0] == 0:  # the best has one option
            break
        dropped = _least_missed(state, changed_at, added)
        _drop(state, dropped)
        changed_at[dropped] = step
        need = state.unmet[1 + np.random.randint(state.unmet[0])]
        added = _most_wanted(state, changed_at, need, dropped)
        _choose(state, added)
        changed_at[added] = step
        for need in state.unmet[1 : state.unmet[0] + 1]:
            state.weights[need] += 1
            _add_stakes(state.stakes, state.need_starts, state.options, need, 1)
    return best


@kernel
def _least_missed(state: _State, changed_at: Ints, barred: int) -> int:
    """Of a sample of the chosen options, the one of least stake, and then the longest held."""
    chosen = state.chosen
    stakes = state.stakes
    best = barred
    place = np.random.randint(chosen[0])
    for _ in range(min(_SAMPLE, chosen[0])):
        place = place + 1 if place < chosen[0] else 1
        option = chosen[place]
        if option == barred:
            continue
        is_older = stakes[option] == stakes[best] and changed_at[option] < changed_at[best]
        if best == barred or stakes[option] < stakes[best] or is_older:
            best = option
    return best


@kernel
def _most_wanted(state: _State, changed_at: Ints, need: int, barred: int) -> int:
    """The need's option of most stake, and then the longest unused."""
    best = barred
    for option in state.options[state.need_starts[need] : state.need_starts[need + 1]]:
        if best == barred or (
            option != barred
            and (-state.stakes[option], changed_at[option])
            < (-state.stakes[best], changed_at[best])
        ):
            best = option
    return best


@kernel
def _choose(state: _State, option: int) -> None:
    _append(state.chosen, state.chosen_places, option)
    for need in state.needs[state.option_starts[option] : state.option_starts[option + 1]]:
        if state.times_met[need] == 0:
            _remove(state.unmet, state.unmet_places, need)
            _add_stakes(state.stakes, state.need_starts, state.options, need, -state.weights[need])
            state.stakes[option] += state.weights[need]
        elif state.times_met[need] == 1:
            state.stakes[state.sum_of_meeting[need]] -= state.weights[need]
        state.times_met[need] += 1
        state.sum_of_meeting[need] += option


@kernel
def _drop(state: _State, option: int) -> None:
    _remove(state.chosen, state.chosen_places, option)
    for need in state.needs[state.option_starts[option] : state.option_starts[option + 1]]:
        state.times_met[need] -= 1
        state.sum_of_meeting[need] -= option
        if state.times_met[need] == 0:
            _append(state.unmet, state.unmet_places, need)
            _add_stakes(state.stakes, state.need_starts, state.options, need, state.weights[need])
            state.stakes[option] -= state.weights[need]
        elif state.times_met[need] == 1:
            state.stakes[state.sum_of_meeting[need]] += state.weights[need]


@kernel
def _add_stakes(stakes: Ints, starts: Ints, options: Ints, need: int, weight: int) -> None:
    """It takes no `_State`, since passing one costs more than this loop."""
    for at in range(starts[need], starts[need + 1]):
        stakes[options[at]] += weight


@kernel
def _append(members: Ints, places: Ints, member: int) -> None:
    members[0] += 1
    members[members[0]] = member
    places[member] = members[0]


@kernel
def _remove(members: Ints, places: Ints, member: int) -> None:
    last = members[members[0]]
    members[places[member]] = last
    places[last] = places[member]
    members[0] -= 1
