"""A DRAT proof from Glucose, whole or not at all."""

import ctypes
import sys
from typing import Any

from pysat.solvers import Solver

from symfold.boards.sat.formula import Formula
from symfold.text.errors import InputError

_NO_ROOM = (
    "the DRAT proof is not written: the temporary folder is full or cannot be written; "
    "make room there, or name another in TMPDIR"
)


def drat_proof(formula: Formula) -> str | None:
    """A refutation of the formula, or None if it has a model.

    Raises:
        InputError: The proof did not fit in the temporary file that Glucose writes it to.
    """
    try:
        with Solver(name="glucose4", bootstrap_with=formula.clauses, with_proof=True) as solver:
            if solver.solve():
                return None
            steps = [step.strip() for step in solver.get_proof()]
            if not solver.accum_stats()["conflicts"]:  # unit propagation alone refutes it
                return "0\n"
            if steps[-1:] != ["0"] or _has_failed(solver.solver.prfp):
                raise InputError(_NO_ROOM)
    except OSError as error:
        raise InputError(_NO_ROOM) from error
    return "\n".join([*(step for step in steps if step != "0"), "0", ""])


def _has_failed(stream: Any) -> bool:
    """Whether a write to this C stream ever failed. PySAT holds it in a capsule.

    Glucose never asks. If the disk is full only for a while, the proof has its end but lacks steps.
    """
    if sys.platform == "win32":  # the stream may belong to another C library than Python's
        return False
    prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    address = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(stream, None)
    return bool(ctypes.CDLL(None).ferror(ctypes.c_void_p(address)))
