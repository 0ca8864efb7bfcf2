"""Which searches a method's name stands for on each shape, and how they share the time."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

import numpy as np

from symfold.boards.anneal import AnnealSearch
from symfold.boards.drag.polish import PolishSearch
from symfold.boards.drag.search import BATCH_SEARCHES, batch_settings
from symfold.boards.drag.techniques import Techniques
from symfold.boards.families.search import FamilySearch
from symfold.boards.model.shape import Shape
from symfold.boards.proofs.search import ProofSearch
from symfold.boards.schedule.protocol import Checkpoints
from symfold.boards.schedule.shape_run import Arm, Lineup
from symfold.boards.windows.ideal import IdealSearch
from symfold.boards.windows.search import WindowSearch
from symfold.text.errors import InputError
from symfold.text.escape import quoted

Method = Literal["auto", "sat", "drag", "dobrichev", "anneal"]
METHODS = get_args(Method)
_PROOF_HANDICAP = 0.2
_SMALL_SHAPE = 150  # cells; such a shape is often proved before the other methods warm up
_HEAD_START_SECONDS = 10
_MAX_SPARSE_DEGREE = 24
_LEAST_IDEAL_ORDER = 60  # below this, the families give a better board sooner


def lineup_of(
    method: Method,
    shapes: Sequence[Shape],
    batch: int | None = None,
    techniques: Techniques | None = None,
) -> Lineup:
    if method not in METHODS:
        raise InputError(f"no method is named {quoted(str(method))}; choose {', '.join(METHODS)}")
    settings = batch_settings(method, shapes, batch, techniques)

    def lineup(shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
        if method in BATCH_SEARCHES:
            return [Arm(BATCH_SEARCHES[method](shape, checkpoints, rng, settings))]
        if method == "anneal":
            return [Arm(AnnealSearch(shape, checkpoints, rng))]
        if shape.is_plain_hexagon:
            arms = list(_hexagon_arms(shape, checkpoints, rng))
            if method == "auto":  # late, since its kernels may have to be compiled
                arms.append(Arm(PolishSearch(shape, checkpoints, rng), 2, fruitless=6))
            return arms
        # On a dense graph a formula is huge and its first task long, so annealing goes first.
        delay = 3.0 if shape.degrees.max() > _MAX_SPARSE_DEGREE and shape.size > 30 else 0.0
        arms = [
            Arm(ProofSearch(shape, checkpoints, rng), fruitless=delay),
            Arm(WindowSearch(shape, checkpoints, rng), 3, fruitless=delay, repairs=True),
        ]
        if method == "auto":  # otherwise second, since its kernels may have to be compiled
            arms.append(Arm(AnnealSearch(shape, checkpoints, rng), fruitless=0.5))
        return arms

    return lineup


def proof_first(shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
    """The lineup of `prove`. Good boards from the other methods spare the proof its last step."""
    usual = lineup_of("auto", [shape])(shape, checkpoints, rng)
    others = [arm for arm in usual if arm.search.name != ProofSearch.name]
    proof = ProofSearch(shape, checkpoints, rng, leading=True)
    head_start = _HEAD_START_SECONDS if shape.size <= _SMALL_SHAPE else 0
    return [Arm(proof, _PROOF_HANDICAP, fruitless=-head_start), *others]


def _hexagon_arms(
    shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator
) -> Iterator[Arm]:
    """Handicaps put these searches on the scale of the families' prices, which start near 1."""
    if shape.height >= _LEAST_IDEAL_ORDER:
        yield Arm(IdealSearch(shape, checkpoints, rng), 0)
    yield Arm(FamilySearch(shape, checkpoints, rng))
    yield Arm(WindowSearch(shape, checkpoints, rng), 60, 0.3, repairs=True)
    yield Arm(ProofSearch(shape, checkpoints, rng), shape.size**2 / 2000, 0.3)
