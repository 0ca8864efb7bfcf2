"""Which searches a method's name stands for on each shape, and how they share the time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from symfold.boards.completion.searches import RefitSearch
from symfold.boards.domination.problem import is_domination
from symfold.boards.domination.shrinking import ShrinkSearch
from symfold.boards.drag.search import BATCH_SEARCHES, batch_settings
from symfold.boards.drag.techniques import Techniques
from symfold.boards.find.anneal import AnnealSearch
from symfold.boards.find.beam.course import has_stripes
from symfold.boards.find.beam.search import BeamSearch, require_narrow
from symfold.boards.find.lattice.opening import Opening
from symfold.boards.find.lattice.rework import Reworking
from symfold.boards.find.lattice.scope import LARGE
from symfold.boards.find.lattice.search import LatticeSearch, require_lattices
from symfold.boards.find.windows.search import WindowSearch
from symfold.boards.model.shape import Shape
from symfold.boards.prove.search import ProofSearch
from symfold.boards.schedule.arm import Arm
from symfold.boards.schedule.ledger import checkpoints_for
from symfold.boards.schedule.shape_run import Lineup
from symfold.boards.search.goal import Goal
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import Checkpoints
from symfold.text.errors import InputError
from symfold.text.escape import quoted

Method = Literal["auto", "sat", "drag", "dobrichev", "anneal", "beam", "lattice"]
METHODS = get_args(Method)
ON_ANY_GRAPH = ("auto", "sat", "anneal", "beam")


def lineup_of(
    method: Method,
    shapes: Sequence[Shape],
    batch: int | None = None,
    techniques: Techniques | None = None,
    *,
    params: ScheduleParams = DEFAULT_PARAMS,
) -> Lineup:
    if method not in METHODS:
        raise InputError(f"no method is named {quoted(str(method))}; choose {', '.join(METHODS)}")
    settings = batch_settings(method, shapes, batch, techniques)
    if len(shapes) > 1:
        params = replace(params, bound_wait=params.bound_wait_of_many)
    for shape in shapes:
        if method == "lattice":
            require_lattices(shape)
        elif method == "beam" and not has_stripes(shape):
            require_narrow(shape)

    def lineup(goal: Goal, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
        shape = goal.shape
        crew = _Crew(goal, checkpoints, rng, params)
        if method in BATCH_SEARCHES:
            arms = [Arm(BATCH_SEARCHES[method](shape, checkpoints, rng, settings))]
        elif method == "anneal":
            arms = [Arm(AnnealSearch(shape, checkpoints, rng))]
        elif method == "beam":
            arms = [Arm(BeamSearch(shape, checkpoints, rng, params), params), *crew.lattices(0.0)]
        elif method == "lattice":
            arms = crew.lattices(params.compiled_wait)
        else:
            return crew.arms(is_auto=method == "auto", is_proving=False)
        return arms + crew.refits()

    return lineup


def proof_first(goal: Goal, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
    """The lineup of `prove`. Good boards from the other methods spare the proof its last step."""
    return _Crew(goal, checkpoints, rng, DEFAULT_PARAMS).arms(is_auto=True, is_proving=True)


@dataclass(frozen=True)
class _Crew:
    """Makes the arms for one goal."""

    goal: Goal
    checkpoints: Checkpoints
    rng: np.random.Generator
    params: ScheduleParams

    def arms(self, *, is_auto: bool, is_proving: bool) -> list[Arm]:
        shape = self.goal.shape
        arms_of = self._on_hexagon if shape.is_plain_hexagon else self._on_other
        if not (is_auto and is_domination(self.goal)):
            return arms_of(is_auto, is_proving) + self.refits()
        # The proof begins with quick reductions, which often settle a graph. On a graph, no other
        # finder comes near the local search for covers.
        handicap = self.params.leading_handicap
        search = ShrinkSearch(self.goal, self.rng)
        shrink = Arm(search, self.params, handicap, kernels="shrink", repairs=True, knows_goal=True)
        if shape.kind == "graph":
            return [self._proof(is_proving, handicap, 0.0), shrink]
        return [*arms_of(is_auto, is_proving), replace(shrink, handicap=1.0)]

    def lattices(self, wait: float) -> list[Arm]:
        """The lattice search. A hexagon's opening needs no compiler, so it stands in meanwhile."""
        shape = self.goal.shape
        params = self.params
        if not has_stripes(shape):
            return []
        search = LatticeSearch(*self._setting, params)
        has_opening = shape.is_plain_hexagon
        arms = [Arm(search, params, 1, wait, kernels="beam", has_stand_in=has_opening)]
        if has_opening:
            arms.append(Arm(Opening(shape, self.rng), params, stands_in_for="beam"))
        if (rings := int(shape.rings.max())) >= LARGE:
            handicap = params.rework_handicap * (LARGE / rings) ** 2
            arms.append(Arm(Reworking(shape, search, self.rng), params, handicap))
        return arms

    def refits(self) -> list[Arm]:
        """Windows that know the goal, where those of the other finders do not."""
        if self.goal == Goal(self.goal.shape):
            return []
        search = RefitSearch(self.goal, self.rng)
        return [Arm(search, self.params, self.params.aside_handicap, repairs=True, knows_goal=True)]

    @property
    def _setting(self) -> tuple[Shape, Checkpoints, np.random.Generator]:
        return self.goal.shape, self.checkpoints, self.rng

    def _on_hexagon(self, is_auto: bool, is_proving: bool) -> list[Arm]:
        """The lattice search opens, and has a fair board within a second."""
        shape = self.goal.shape
        params = self.params
        wait = params.compiled_wait
        proof = self._proof(is_proving, (shape.size / params.provable_cells) ** 4, wait)
        if is_proving:
            proof.wait *= max(1, shape.height / 5)  # until the lattice search has a board
        arms = [
            *self.lattices(wait),
            proof,
            Arm(WindowSearch(*self._setting), params, params.windows_handicap, repairs=True),
        ]
        if is_auto:
            arms.append(Arm(BeamSearch(*self._setting, params), params, 1, wait, kernels="beam"))
        return arms

    def _on_other(self, is_auto: bool, is_proving: bool) -> list[Arm]:
        """Annealing opens, since it is fair on every shape and its tasks are always short."""
        params = self.params
        wait = self._opening_effort if is_auto else 0.0
        aside = params.aside_handicap
        arms = [
            Arm(WindowSearch(*self._setting), params, aside, wait, repairs=True),
            self._proof(is_proving, aside, wait),
            *self.lattices(min(wait, params.compiled_wait)),
        ]
        if is_auto:
            anneal = AnnealSearch(*self._setting)
            beam = BeamSearch(*self._setting, params)
            arms.append(Arm(anneal, params, 1, wait if self._is_tiny else 0.0, kernels="anneal"))
            arms.append(Arm(beam, params, aside, wait / 2, kernels="beam"))
        return arms

    def _proof(self, is_proving: bool, aside_handicap: float, opening: float) -> Arm:
        goal = self.goal
        checkpoints = checkpoints_for(goal, self.checkpoints)
        proof = ProofSearch(goal, checkpoints, leading=is_proving)
        handicap = self.params.leading_handicap if is_proving else aside_handicap
        wait = 0.0 if self._is_tiny or (is_proving and is_domination(goal)) else opening
        return Arm(proof, self.params, handicap, wait, knows_goal=True)

    @property
    def _opening_effort(self) -> float:
        shape = self.goal.shape
        params = self.params
        least = params.opening_effort / 10
        if self._has_border:
            return min(params.opening_effort, least + params.opening_per_edge * len(shape.edges))
        cycles = max(0, len(shape.edges) - shape.size)
        return min(params.borderless_opening_effort, least + params.opening_per_cycle * cycles)

    @property
    def _has_border(self) -> bool:
        return self.goal.shape.kind != "graph" and not self.goal.shape.wrap

    @property
    def _is_tiny(self) -> bool:
        """Whether a proof is likely to end before annealing has loaded.

        It starts from the cells with few neighbours, so it is far slower where there is no border.
        """
        most = self.params.tiny_edges * (1 if self._has_border else 0.4)
        return len(self.goal.shape.edges) <= most
