"""Pictures of plans, verdicts and graphs of states, as text and as files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from symfold.drawing.figure import Figure
from symfold.drawing.svg import to_svg
from symfold.text.atomic import require_writable, write_atomically
from symfold.text.errors import InputError
from symfold.transport.model.plan import Plan
from symfold.transport.pictures.graph_picture import graph_picture
from symfold.transport.pictures.storyboard import Story, storyboard
from symfold.transport.search.graph import StateGraph
from symfold.transport.search.result import NOT_PROVED, Result
from symfold.transport.search.verdict import Verdict

if TYPE_CHECKING:
    import networkx

Told = Plan | Result | Verdict


def draw(subject: Told | Iterable[Told] | StateGraph, path: str | os.PathLike[str]) -> None:
    """Save a storyboard or a graph of states.

    Args:
        subject: A plan, a result, a verdict or several of those, for a storyboard. Or a graph.
        path: The file. Its name ends in .svg or .png, or for a graph also in .dot or .graphml.

    Raises:
        InputError: The name has another ending, the file cannot be written, or there is no plan.
    """
    suffix = Path(path).suffix.lower()
    require_writable(path)
    content: str | bytes
    if suffix == ".svg":
        content = as_svg(subject)
    elif suffix == ".png":
        from symfold.drawing.png import to_png

        content = to_png(_figure(subject))
    elif not isinstance(subject, StateGraph):
        raise InputError("a storyboard's name must end in .svg or .png", os.fspath(path))
    elif suffix in (".dot", ".graphml"):
        from symfold.transport.pictures.graph_files import to_dot, to_graphml

        content = to_dot(subject) if suffix == ".dot" else to_graphml(subject)
    else:
        raise InputError("a graph's name must end in .svg, .png, .dot or .graphml", os.fspath(path))
    write_atomically(path, content)


def as_svg(subject: Told | Iterable[Told] | StateGraph) -> str:
    return to_svg(_figure(subject))


def as_networkx(graph: StateGraph) -> "networkx.DiGraph":
    from symfold.transport.pictures.graph_files import to_networkx

    return to_networkx(graph)


def _figure(subject: Told | Iterable[Told] | StateGraph) -> Figure:
    if isinstance(subject, StateGraph):
        return graph_picture(subject)
    listed = [subject] if isinstance(subject, Told) else subject
    stories = [story for story in map(_story, listed) if story]
    if not stories:
        raise InputError("there is no plan to draw")
    return storyboard(stories)


def _story(subject: Told) -> Story | None:
    if isinstance(subject, Plan):
        summary = subject.summary if subject.trips else "the start"
        return Story(subject, f"{subject.puzzle.title}: {summary}")
    if isinstance(subject, Verdict):
        plan = subject.plan
        heading = _heading(plan, ["valid" if subject.valid else "not valid"])
        legal = subject.legal_part
        illegal = plan.trips[len(legal)] if len(legal) < len(plan) else None
        return Story(legal, heading, [*subject.advice()], str(subject.fault or ""), illegal)
    if subject.plan is None:
        return None
    labels = {"part": subject.part, "size": subject.size, "capacity": subject.capacity}
    remarks = [f"{label} {number}" for label, number in labels.items() if number]
    remarks.append("shortest" if subject.status == "solved" else NOT_PROVED)
    return Story(subject.plan, _heading(subject.plan, remarks))


def _heading(plan: Plan, remarks: list[str]) -> str:
    return f"{plan.puzzle.title} ({', '.join(remarks)}): {plan.summary}"
