"""A plan as it is being read: its trips as they are worded, and the doubts about that reading."""

from dataclasses import dataclass, field

from symfold.text.errors import InputError
from symfold.text.notices import Notices
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans.grammar import Said
from symfold.transport.model.plan import Fault, Plan

TWO_PLANS = "a second plan starts here: keep one, or head one with 'Final answer:'"


@dataclass
class Draft:
    """A *doubt* is a way in which the text might mean other trips than these.

    A misreading all but never makes a plan valid, so a valid plan is accepted despite its doubts.
    A plan with a fault is unreadable if a doubt could be to blame.

    Attributes:
        trips: Each with its line.
        doubts: Those that could explain any fault.
        late_doubts: Those about text after the trips, which can explain only an unfinished plan.
        rival: Another reading of the trips. If that is valid, it is a doubt.
        is_delimited: Whether numbers or brackets show where the plan begins and ends.
        is_labelled: Whether it is a list that is called the answer, as in `moves = [...]`.
        is_a_list: Whether the "lines" are the entries of a list that was given as data.
    """

    notices: Notices
    trips: list[tuple[Said, Passage]] = field(default_factory=list)
    doubts: list[InputError] = field(default_factory=list)
    late_doubts: list[InputError] = field(default_factory=list)
    rival: "Draft | None" = None
    is_delimited: bool = False
    is_labelled: bool = False
    is_a_list: bool = False

    def doubt(self, line: Passage, question: str) -> None:
        if not self.doubts:
            self.doubts.append(line.error(question))

    def doubt_about(self, plan: Plan, fault: Fault) -> InputError | None:
        """The first doubt that could explain the fault of the plan that these trips make."""
        if self.trips:
            self._doubt_the_whole(plan)
        return next(iter(self.doubts + ([] if fault.trip else self.late_doubts)), None)

    def _doubt_the_whole(self, plan: Plan) -> None:
        first = self.trips[0][1]
        load = plan.trips[0].items
        if len(plan) == 1 and (len(set(load)) < len(load) or ";" in first.text):
            self.doubt(first, "is this one trip or several? Give each trip a line or a list")
        if all(_is_only_a_route(said) for said, _ in self.trips):
            self.doubt(first, "no trip names an item: are the loads missing?")
        for trip, (_, line) in zip(plan.trips, self.trips, strict=True):
            if len(trip.items) == len(plan.puzzle.starts) > 3 and len(plan) > 1:
                self.doubt(line, "is this a trip, or a list of all items? Give only the trips")
        if not self.is_delimited and (length := self._length_of_first_plan(plan)):
            self.doubt(self.trips[length][1], TWO_PLANS)

    def _length_of_first_plan(self, plan: Plan) -> int:
        """If the trips look like two plans in a row, the length of the first. Otherwise 0."""
        half = len(plan) // 2
        words = [said for said, _ in self.trips]
        if words[:half] == words[half:] and len(set(words)) > 2:
            return half
        goals = plan.puzzle.goals
        astray = {name for name, goal in goals.items() if plan.puzzle.starts[name] != goal}
        for length, trip in enumerate(plan.trips[:-1], 1):
            astray.update(name for name in trip.items if name in goals)
            astray.difference_update(name for name in trip.items if goals.get(name) == trip.target)
            if not astray:
                return length if 2 * (len(plan) - length) >= length else 0
        return 0


def _is_only_a_route(said: Said) -> bool:
    return said.target is not None and not (said.load or said.numbers or said.implies_driver)
