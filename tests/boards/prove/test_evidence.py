import pytest
from brute_boards import best_boards, score, tiny_shapes, valid_boards
from dratify import check_proof, parse_dimacs
from hypothesis import given
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

from symfold.boards.model.shape import graph, hexagon, square
from symfold.boards.prove.evidence import cnf_text, drat_text, refutation, wcnf_text
from symfold.boards.search.goal import Goal


def board_of(text, model):
    """Read a model by the file's own comments."""
    cells = [line.split(": ")[1] for line in text.splitlines() if line.startswith("c cell ")]
    return tuple([int(word) in model for word in cell.split()].index(True) + 1 for cell in cells)


def model_of(text):
    with Solver(name="cadical195", bootstrap_with=CNF(from_string=text).clauses) as solver:
        return solver.get_model() if solver.solve() else None


@given(tiny_shapes)
def test_the_cnf_has_a_model_just_when_a_better_board_exists(shape):
    optimum, boards = best_boards(shape)
    assert model_of(cnf_text([Goal(shape)], optimum)) is None
    text = cnf_text([Goal(shape)], optimum - 1)
    assert board_of(text, model_of(text)) in boards


@given(tiny_shapes)
def test_a_maxsat_solver_finds_the_optimum_in_the_wcnf(shape):
    text = wcnf_text([Goal(shape)])
    with RC2(WCNF(from_string=text)) as solver:
        values = board_of(text, solver.compute())
        assert shape.ceiling - solver.cost == score(shape, values) == best_boards(shape)[0]
    assert values in valid_boards(shape)


@pytest.mark.parametrize(
    ("shape", "optimum"),
    [(square(6), 57), (hexagon(3), 39), (square(3).with_rules(weights=[1, 3, 4]), None)],
)
def test_an_independent_checker_accepts_the_proof_but_not_half_of_it(shape, optimum):
    optimum = optimum or best_boards(shape)[0]
    formula, steps = (
        cnf_text([Goal(shape)], optimum),
        drat_text([Goal(shape)], optimum).splitlines(),
    )
    assert check_proof(parse_dimacs(formula), "\n".join(steps)).ok
    half = steps[: len(steps) // 2]
    assert not check_proof(parse_dimacs(formula), "\n".join(half)).ok
    assert not check_proof(parse_dimacs(formula), "\n".join([*half, "0"])).ok


def test_a_board_at_the_ceiling_has_a_proof_too():
    shape = graph([("a", "b")])
    assert check_proof(parse_dimacs(cnf_text([Goal(shape)], 1)), drat_text([Goal(shape)], 1)).ok


def test_a_node_name_cannot_add_a_clause():
    assert "\n-1 0" not in wcnf_text([Goal(graph([("a\n-1 0", "b")]))])


@given(tiny_shapes)
def test_the_first_layers_refute_a_better_board_and_no_other(shape):
    optimum, _ = best_boards(shape)
    found = refutation([Goal(shape)], optimum)
    assert check_proof(parse_dimacs(found.cnf), found.drat).ok
    with pytest.raises(AssertionError, match="beats"):
        refutation([Goal(shape)], optimum - 1)


def test_two_layers_settle_hexagon_3():
    assert refutation([Goal(hexagon(3))], 39).layers == 2
