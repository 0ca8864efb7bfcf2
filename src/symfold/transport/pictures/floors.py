"""A step of a plan as lines of text, in the diagram form that the layout reader takes."""

from collections.abc import Callable, Iterator

from symfold.text.escape import printable
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Plan
from symfold.transport.model.scenes import scenes, short_labels, vehicle_sort

_SIGNS = {"boat": "\\_/", "torch": "-*-", "elevator": "[ ]", "other": " > "}


def diagrams(plan: Plan, highlight: Callable[[str], str] = str) -> Iterator[list[str]]:
    """The lines that show the start, and then the state after each trip."""
    puzzle = plan.puzzle
    labels = short_labels(puzzle) if isinstance(puzzle, Layout) else None
    sign = _SIGNS[vehicle_sort(puzzle)]
    margin = max(len(printable(str(place))) for place in puzzle.places)
    for trip, vehicle, places in scenes(plan):
        styles = dict.fromkeys(trip.items if trip else (), highlight)
        lines: list[str] = []
        for place in puzzle.places:
            here = [name for name in places if places[name] == place]
            if labels is None:
                names = [styles.get(name, str)(printable(name)) for name in here]
                mark = sign if place == vehicle else ""
                line = f"| {printable(str(place)):{margin}} {mark:3} {', '.join(names)}"
                lines.append(line.rstrip())
            else:
                cells = []
                for name, label in labels.items():
                    if places[name] == place:
                        cells.append(styles.get(name, str)(label))
                    else:
                        cells.append(".".ljust(len(label)))
                elevator = "E" if place == vehicle else "."
                lines.insert(0, f"F{place:<{margin}} {elevator} {' '.join(cells)}".rstrip())
        yield lines
