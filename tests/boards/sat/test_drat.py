"""A limit on the size of files stands in for a full disk."""

import resource
from contextlib import contextmanager

import pytest
from processes import running
from pysat.solvers import Solver

from symfold import InputError, square
from symfold.boards.prove.evidence import scoring_at_least
from symfold.boards.sat.drat import drat_proof
from symfold.boards.search.goal import Goal

UNSATISFIABLE = scoring_at_least(Goal(square(7)), 80).formula


@contextmanager
def files_of_at_most(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("share", [0, 0.5, 0.9999])
def test_a_cut_proof_is_an_error(share):
    size = int(share * len(drat_proof(UNSATISFIABLE)))
    with files_of_at_most(size), pytest.raises(InputError, match="temporary folder is full"):
        drat_proof(UNSATISFIABLE)


def test_so_is_one_that_has_its_end_because_there_was_room_again(monkeypatch):
    solve = Solver.solve

    def cramped(solver):
        with files_of_at_most(4096):
            return solve(solver)

    monkeypatch.setattr(Solver, "solve", cramped)
    with pytest.raises(InputError, match="temporary folder is full"):
        drat_proof(UNSATISFIABLE)


def test_the_command_says_so_and_writes_no_proof(tmp_path):
    def cramp():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    arguments = "board", "prove", "square:7", "--cnf", "a.cnf", "--drat", "a.drat", "--workers", 1
    with running(*arguments, cwd=tmp_path, preexec_fn=cramp) as command:
        _, err = command.communicate()
    assert (command.returncode, (tmp_path / "a.drat").exists()) == (2, False)
    assert "temporary folder is full" in err
