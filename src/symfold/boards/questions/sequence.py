"""One question proved for shape after shape, as for the terms of an integer sequence."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Unpack, get_args

from symfold.boards.formats import parse_shapes
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import Symmetric
from symfold.boards.model.shape import Shape
from symfold.boards.prove.census import Census
from symfold.boards.questions.context import Context, Running, ShapeLike, open_context
from symfold.boards.questions.count import find_census
from symfold.boards.questions.dominate import Domination, find_dominating_set
from symfold.boards.questions.evidence import EvidenceForm, find_evidence, require_form
from symfold.boards.questions.evidence_folder import EvidenceFolder
from symfold.boards.questions.layers import LayerResult, find_least_penalty
from symfold.boards.questions.proof_report import proof_report, report_text
from symfold.boards.questions.prove import PROVE_SECONDS, find_optimum
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.reports.scores import Fields
from symfold.text.atomic import write_atomically
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath, require_output

Quantity = Literal["sum", "raw", "penalty", "count", "count_up_to_symmetry"]
_SEARCH_SHARE = 0.8  # of the time, when a formula must be written whether or not the proof ends


@dataclass(frozen=True)
class Term:
    """The answer for one shape of a range.

    Attributes:
        index: The size that the range runs over.
        quantity: The field of `to_dict` that is the term's value.
        result: The optimum, the least penalty or the dominating set.
        counting: Whether the optimal boards were to be counted.
        census: Their counts, if the budget allowed.
        unwritten: The evidence files that the budget did not allow.
        drat: The term's DRAT proof in the `folder` of `prove_range`, if it was within reach.
    """

    index: int
    quantity: str
    result: Result | LayerResult | Domination
    counting: bool = False
    census: Census | None = None
    unwritten: tuple[FilePath, ...] = ()
    drat: Path | None = None

    @property
    def settled(self) -> bool:
        """Whether the value is proved."""
        return self.result.optimal and not self.is_uncounted

    @property
    def is_uncounted(self) -> bool:
        """Whether a count was asked for, and one of the two counts is missing."""
        return self.counting and (self.census is None or self.census.count_up_to_symmetry is None)

    @property
    def value(self) -> int | None:
        """The term of the sequence, or None if it is not proved."""
        return self.to_dict()[self.quantity] if self.settled else None

    @property
    def boards(self) -> tuple[Board, ...]:
        """The listed boards, or else the result's one."""
        if self.census and self.census.boards:
            return self.census.boards
        return (self.result.board,)

    def summary(self) -> str:
        """The result's line, and a line with the counts if there are any."""
        text = self.result.summary()
        if self.census:
            text += f"\noptimal boards: {self.census.count} in all"
            if (classes := self.census.count_up_to_symmetry) is not None:
                text += f", {classes} up to symmetry"
        return text

    def to_dict(self, board: Board | None = None) -> Fields:
        """What `board prove --json` prints for `board`, by default the first of `boards`."""
        return replace(self.result, board=board or self.boards[0]).to_dict() | _counts(self)


def _counts(term: Term) -> Fields:
    if term.census:
        return term.census.to_dict()
    return {"count": None, "count_up_to_symmetry": None} if term.counting else {}


def prove_range(
    shapes: Iterable[ShapeLike] | str,
    *,
    marks: Marks | None = None,
    symmetric: Symmetric | None = None,
    layers: int | None = None,
    dominate: bool = False,
    count: bool = False,
    listed: int = 0,
    quantity: Quantity | None = None,
    files: Mapping[EvidenceForm, FilePath] | None = None,
    folder: FilePath | None = None,
    report: FilePath | None = None,
    on_term: Callable[[Term], object] | None = None,
    **running: Unpack[Running],
) -> tuple[Term, ...]:
    """Prove shapes in order under one time limit, and stop at the first that is not settled.

    Args:
        shapes: The shapes, or a text such as "square:1-10".
        marks, symmetric: As for `solve`. Marks belong to one shape.
        layers: Ask for the least penalty through this layer, in place of the optimum.
        dominate: Ask for the smallest dominating set, in place of the optimum.
        count: Also count the optimal boards.
        listed: Count them, and list up to this many, no two of them images of each other.
        quantity: What each term's `value` is, for the optimum. The default is the count up to
            symmetry if boards are counted, and else the sum or the weighted sum.
        files: For a single shape, where to write each form of `evidence`.
        folder: Where to write the b-file, each proved term's board and formula, the DRAT proofs
            that the time left allows, and a note on how to check them. It is made if need be.
        report: Where to write a JSON account of the proof, whether or not it ends. Several shapes
            give a list, which is written again as each term ends.
        on_term: Called with each term as it ends, even if an error is about to be raised.
        running: As for `solve`. The default `budget` is 10 minutes.

    Returns:
        A term for each shape that was begun. Only the last may be unsettled or interrupted.

    Raises:
        InputError, NoBoardError, ConnectionError: As for `solve`, or the options clash.
    """
    if isinstance(shapes, str):
        shapes = parse_shapes(shapes)
    questions = [Question.about(each, marks, symmetric, may_be_empty=dominate) for each in shapes]
    if not questions:
        raise InputError("expected at least one shape")
    checked = [question.shape for question in questions]
    counting = count or listed > 0 or quantity in ("count", "count_up_to_symmetry")
    request = _Request(layers, dominate, counting, listed, quantity, files or {})
    request.require_sensible(questions, running.get("store"))
    if report is not None:
        require_output(report, [running.get("store"), folder, *request.files.values()])
    terms: list[Term] = []
    reports: list[Fields] = []
    evidence = None if folder is None else EvidenceFolder(folder)
    share = _SEARCH_SHARE if evidence or request.files.keys() - {"drat"} else 1.0
    with open_context(PROVE_SECONDS, checked[-1], **running) as context:
        for question in questions:
            try:
                term = request.answer(context, question, _index(question.shape, checked), share)
            except KeyboardInterrupt:  # between two shapes, before this one had a board
                if not terms:
                    raise
                terms[-1] = replace(terms[-1], result=replace(terms[-1].result, interrupted=True))
                break
            terms.append(term)
            context.store.write_back()
            if report is not None:
                with context.driver.interruptible():
                    reports.append(proof_report(context.store, term.result, _counts(term)))
                    write_atomically(report, report_text(reports, is_range=len(questions) > 1))
            if on_term:
                on_term(term)
            if evidence and term.value is not None:
                evidence.add(term.index, term.quantity, term.value, term.result)
            if not term.settled or context.driver.must_end:
                break
        if evidence:
            terms = _with_proofs(context, evidence, terms)
    return tuple(terms)


def _with_proofs(context: Context, evidence: EvidenceFolder, terms: list[Term]) -> list[Term]:
    context.driver.run(evidence)
    terms = [replace(term, drat=evidence.proofs.get(term.index)) for term in terms]
    if context.driver.interrupted:
        terms[-1] = replace(terms[-1], result=replace(terms[-1].result, interrupted=True))
    return terms


@dataclass(frozen=True)
class _Request:
    layers: int | None
    dominate: bool
    counting: bool
    listed: int
    quantity: Quantity | None
    files: Mapping[EvidenceForm, FilePath]

    def require_sensible(self, questions: Sequence[Question], store: FilePath | None) -> None:
        if self.layers is not None:
            questions[0].through(self.layers)
        if self.quantity not in (None, *get_args(Quantity)):
            raise InputError(f"a term is one of {', '.join(get_args(Quantity))}")
        about_optimum = bool(self.counting or self.files or self.quantity)
        if sum([self.layers is not None, self.dominate, about_optimum]) > 1:
            others = "counts, lists, a choice of term or evidence"
            raise InputError(f"layers and domination go neither together nor with {others}")
        if self.files and len(questions) > 1:
            raise InputError("files of evidence take one shape, not a range")
        paths = list(self.files.values())
        for number, (form, path) in enumerate(self.files.items()):
            require_form(form)
            require_output(path, [store, *paths[:number]])

    def answer(self, context: Context, question: Question, index: int, share: float) -> Term:
        if self.layers is not None:
            least = find_least_penalty(context, question.through(self.layers), self.layers, share)
            return Term(index, "penalty", least)
        if self.dominate:
            smallest = find_dominating_set(context, question.dominating(), share)
            return Term(index, "dominating_set", smallest)
        driver = context.driver
        result = find_optimum(context, question, share=share)
        unwritten = self._write_files(context, result)
        census = None
        if self.counting and result.optimal:
            census = find_census(context, result, self.listed)
        result = replace(result, interrupted=driver.interrupted, lost=driver.lost)
        return Term(index, self._quantity(question.shape), result, self.counting, census, unwritten)

    def _write_files(self, context: Context, result: Result) -> tuple[FilePath, ...]:
        """Returns the files that could not be made."""
        unwritten = []
        for form, path in self.files.items():
            text = None
            if result.optimal or form != "drat":
                text = find_evidence(context, result, form)
            if text is None:
                unwritten.append(path)
                continue
            with context.driver.interruptible():
                write_atomically(path, text)
        return tuple(unwritten)

    def _quantity(self, shape: Shape) -> str:
        if self.quantity:
            return self.quantity
        if self.counting:
            return "count_up_to_symmetry"
        return "weighted_sum" if shape.weights else "sum"


def _index(shape: Shape, shapes: Sequence[Shape]) -> int:
    if shapes[0].height != shapes[-1].height:
        return shape.height
    return shape.width or shape.size
