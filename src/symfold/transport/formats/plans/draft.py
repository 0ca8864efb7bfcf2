"""A plan as it is being read: its trips as they are worded, and the doubts about that reading."""

from dataclasses import dataclass, field

from symfold.text.errors import InputError
from symfold.text.notices import Notices
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans.grammar import Said
from symfold.transport.model.plan import Fault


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
        is_a_list: Whether the "lines" are the entries of a list that was given as data.
    """

    notices: Notices
    trips: list[tuple[Said, Passage]] = field(default_factory=list)
    doubts: list[InputError] = field(default_factory=list)
    late_doubts: list[InputError] = field(default_factory=list)
    rival: "Draft | None" = None
    is_delimited: bool = False
    is_a_list: bool = False

    def doubt(self, line: Passage, question: str) -> None:
        if not self.doubts:
            self.doubts.append(line.error(question))

    def doubt_about(self, fault: Fault) -> InputError | None:
        return next(iter(self.doubts + ([] if fault.trip else self.late_doubts)), None)
