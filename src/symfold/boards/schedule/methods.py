"""Which searches a method's name stands for on each shape, and how they share the time."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

from symfold.boards.drag.search import BATCH_SEARCHES, batch_settings
from symfold.boards.drag.techniques import Techniques
from symfold.boards.find.anneal import AnnealSearch
from symfold.boards.find.beam.search import BeamSearch, require_narrow
from symfold.boards.find.lattice.search import FamilySearch
from symfold.boards.find.lattice.stripe_search import StripeSearch, has_striped_lattices
from symfold.boards.find.windows.search import WindowSearch
from symfold.boards.model.shape import Shape
from symfold.boards.prove.search import ProofSearch
from symfold.boards.schedule.arm import Arm
from symfold.boards.schedule.shape_run import Lineup
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import Checkpoints
from symfold.text.errors import InputError
from symfold.text.escape import quoted

Method = Literal["auto", "sat", "drag", "dobrichev", "anneal", "beam"]
METHODS = get_args(Method)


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
    if method == "beam":
        for shape in shapes:
            if not has_striped_lattices(shape):
                require_narrow(shape)

    def lineup(shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
        if method in BATCH_SEARCHES:
            return [Arm(BATCH_SEARCHES[method](shape, checkpoints, rng, settings))]
        if method == "anneal":
            return [Arm(AnnealSearch(shape, checkpoints, rng))]
        if method == "beam":
            beam = Arm(BeamSearch(shape, checkpoints, rng, params), params)
            return [beam, *_stripe_arms(shape, checkpoints, rng, params, 0.0)]
        arms_of = _hexagon_arms if shape.is_plain_hexagon else _other_arms
        return arms_of(shape, checkpoints, rng, params, is_auto=method == "auto", is_proving=False)

    return lineup


def proof_first(shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
    """The lineup of `prove`. Good boards from the other methods spare the proof its last step."""
    arms_of = _hexagon_arms if shape.is_plain_hexagon else _other_arms
    return arms_of(shape, checkpoints, rng, DEFAULT_PARAMS, is_auto=True, is_proving=True)


def _hexagon_arms(
    shape: Shape,
    checkpoints: Checkpoints,
    rng: np.random.Generator,
    params: ScheduleParams,
    *,
    is_auto: bool,
    is_proving: bool,
) -> list[Arm]:
    """The families open, since they need no compiler and have a fair board within a second."""
    wait = params.compiled_wait
    proof = ProofSearch(shape, checkpoints, rng, leading=is_proving)
    proof_handicap = (shape.size / params.provable_cells) ** 4
    proof_wait = _proof_wait(shape, params, wait)
    if is_proving:
        proof_handicap = params.leading_handicap
        proof_wait *= max(1, shape.height / 5)  # until the families have a board
    arms = [
        Arm(FamilySearch(shape, checkpoints, rng, params), params),
        Arm(proof, params, proof_handicap, proof_wait),
        Arm(WindowSearch(shape, checkpoints, rng), params, params.windows_handicap, repairs=True),
        *_stripe_arms(shape, checkpoints, rng, params, wait),
    ]
    if is_auto:
        beam = BeamSearch(shape, checkpoints, rng, params)
        arms.append(Arm(beam, params, 1, wait, kernels="beam"))
    return arms


def _other_arms(
    shape: Shape,
    checkpoints: Checkpoints,
    rng: np.random.Generator,
    params: ScheduleParams,
    *,
    is_auto: bool,
    is_proving: bool,
) -> list[Arm]:
    """Annealing opens, since it is fair on every shape and its tasks are always short."""
    wait = 0.0
    if is_auto:
        sized = params.opening_effort / 10 + params.opening_per_edge * len(shape.edges)
        wait = min(params.opening_effort, sized)
    aside = params.aside_handicap
    proof = ProofSearch(shape, checkpoints, rng, leading=is_proving)
    proof_handicap = params.leading_handicap if is_proving else aside
    arms = [
        Arm(WindowSearch(shape, checkpoints, rng), params, aside, wait, repairs=True),
        Arm(proof, params, proof_handicap, _proof_wait(shape, params, wait)),
        *_stripe_arms(shape, checkpoints, rng, params, wait / 2),
    ]
    if is_auto:
        anneal_wait = wait if len(shape.edges) <= params.tiny_edges else 0.0
        anneal = AnnealSearch(shape, checkpoints, rng)
        beam = BeamSearch(shape, checkpoints, rng, params)
        arms.append(Arm(anneal, params, 1, anneal_wait, kernels="anneal"))
        arms.append(Arm(beam, params, aside, wait / 2, kernels="beam"))
    return arms


def _stripe_arms(
    shape: Shape,
    checkpoints: Checkpoints,
    rng: np.random.Generator,
    params: ScheduleParams,
    wait: float,
) -> list[Arm]:
    if not has_striped_lattices(shape):
        return []
    return [Arm(StripeSearch(shape, checkpoints, rng, params), params, 1, wait, kernels="beam")]


def _proof_wait(shape: Shape, params: ScheduleParams, opening: float) -> float:
    """A dominating set's proof begins with quick reductions, which leave a good board too."""
    is_domination = shape.kind == "graph" and shape.top_value == 2
    return 0.0 if is_domination or len(shape.edges) <= params.tiny_edges else opening
