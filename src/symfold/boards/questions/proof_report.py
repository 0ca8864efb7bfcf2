"""The account of a proof that `board prove --report` writes.

How a bound was proved is read from the run's store, and nothing is said of the run itself. So a
later run on a finished store writes the same report.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from symfold.boards.model.board import Board
from symfold.boards.prove.search import ProofSearch
from symfold.boards.questions.dominate import Domination
from symfold.boards.questions.layers import LayerResult
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.reports.commands import confirm_command, input_files, prove_command
from symfold.boards.reports.scores import Fields, shape_fields, summary
from symfold.boards.schedule.ledger import checkpoints_for, ledger_of, run_checkpoints
from symfold.boards.search.goal import Goal
from symfold.boards.store import Store
from symfold.run.build import build_name

Answer = Result | LayerResult | Domination
_OF_THE_RUN = ("seconds", "method", "seed", "interrupted", "lost")


def proof_report(store: Store, answer: Answer, counts: Fields) -> Fields:
    """`counts` are the fields of the count of optimal boards, if that was asked for."""
    shape = answer.board.shape
    restriction = answer.restriction
    layers = answer.layers if isinstance(answer, LayerResult) else None
    dominate = isinstance(answer, Domination)
    question = Question(shape, restriction)
    if layers is not None:
        question = question.through(layers)
    elif not restriction:
        answer = replace(answer, board=_as_stored(store, answer.board))
    asked = shape_fields(shape) | {"layers": layers, "dominate": dominate}
    asked["marks"] = restriction.marks is not None
    asked["symmetric"] = restriction.symmetric
    confirm = None
    if isinstance(answer, Result) and not restriction:
        confirm = confirm_command(shape, len(shape.edges) - answer.bound)
    repeat = prove_command(shape, restriction, layers=layers, dominate=dominate, count=bool(counts))
    version, _, build = build_name().removesuffix(")").partition(" (build ")
    return {
        "version": version,
        "build": build,
        "statement": _statement(answer),
        "question": asked,
        **{name: value for name, value in answer.to_dict().items() if name not in _OF_THE_RUN},
        **counts,
        "proofs": _proofs(store, question, answer.optimal) if shape.size else [],
        "commands": {"repeat": repeat, "confirm": confirm},
        "files": input_files(shape, restriction),
    }


def report_text(reports: Sequence[Fields], *, is_range: bool) -> str:
    """One object, or for a range a list of them. Each field has a line of its own."""
    objects = []
    for report in reports:
        lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in report.items())
        objects.append("{\n" + ",\n".join(lines) + "\n}")
    text = ",\n".join(objects)
    return f"[{text}]\n" if is_range else f"{text}\n"


def _as_stored(store: Store, board: Board) -> Board:
    """The store keeps one image of a board, and that is what a later run starts from."""
    stored = store.best(board.shape) if board.shape.size else None
    if stored is None or stored.score != board.score:
        return board
    return Board(board.shape, stored.values)


def _statement(answer: Answer) -> str:
    if isinstance(answer, Result):  # its own summary tells the time
        line = summary(answer.board, answer.bound, among=answer.restriction.among())
    else:
        line = answer.summary()
    return line if answer.optimal else f"Not proved optimal. {line}"


def _proofs(store: Store, question: Question, is_optimal: bool) -> list[Fields]:
    """One for each goal: a shape may have unlike mirrors, and each has a proof of its own."""
    ledgers = {goal: ledger_of(store, goal) for goal in question.goals()}
    held = {goal: entry.board for goal, ledger in ledgers.items() if (entry := ledger.best())}
    best = max(goal.score(board) for goal, board in held.items())
    proofs = []
    for goal, ledger in ledgers.items():
        if is_optimal and goal not in held and ledger.bound > best:
            # It has no bound to rule it out, so the search for its first board did.
            proof: Fields = {"claim": "no board fits the marks", "method": "fit"}
        else:
            proof = {"claim": f"no board does better than {goal.claim(ledger.bound)}"}
            proof |= _account(store, goal, ledger.bound)
        if goal.fold:
            proof["orbits"] = list(goal.fold.orbits)
        proofs.append(proof)
    return proofs


def _account(store: Store, goal: Goal, bound: int) -> Fields:
    if bound >= goal.first_bound():
        return {"method": "counting"}
    search = ProofSearch(goal, checkpoints_for(goal, run_checkpoints(store, goal)))
    account = search.account()
    if search.bound > bound or account["method"] is None:
        return {"method": "store"}  # the bound came with no account, as from another release
    return account
