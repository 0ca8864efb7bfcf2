"""Times in a plan. They name walkers, or are notes on trips, or tell which walker is which."""

import re

from symfold.text.escape import quoted
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans.vocabulary import Vocabulary
from symfold.transport.model.puzzle import Puzzle

_UNIT = r"(?:minutes?|mins?|seconds?|secs?)\b"
_TIME = rf"(?:(?:total|elapsed|time|cost)[ :=]+){{1,3}}[\d.]+(?: ?{_UNIT})?"
_TIME += rf"|(?:takes |taking |in )?(?<![\d.])[\d.]+ ?{_UNIT}(?: total| elapsed)?"
_TIMES = rf"(?:{_TIME})(?:[,; ]+(?:{_TIME})){{0,3}}"
_IN_BRACKETS = re.compile(rf"(?i)[(\[] ?{_TIMES} ?[)\]]")
_AT_THE_END = re.compile(rf"(?i)(?:[:=,→-] ?|\. |(?=takes |in )){_TIMES}[^\w)\]]*$")
_WALKER = r"(?:persons?|people|walkers?|man|men|guys?|ones?)\b"
_BEFORE_WALKER = re.compile(rf"(?i)(?<=\d)[- ]?{_UNIT} {_WALKER}")
_AS_WALKER = re.compile(rf"(?i)(?<=\d)[- ]?{_UNIT}(?= and |,| ?[&+]| cross| returns| goes)")
_GIVEN = re.compile(r"\b([^\W\d_]{1,30})[ *]{0,4}(?:[=:(|-]|takes|needs)[ *]{0,4}(\d{1,9})\b")


def without_times(text: str) -> str:
    """The line without its notes on time, and with `the 5-minute person` as a bare number."""
    text = _BEFORE_WALKER.sub("", text)
    return _AS_WALKER.sub("", _AT_THE_END.sub("", _IN_BRACKETS.sub("", text)))


def check_names(page: Passage, vocabulary: Vocabulary) -> None:
    """Refuse a text that gives a name to another item than the puzzle does, as in `A = 10`.

    No fault would show this, since a plan with two walkers swapped is as legal, only slower.
    """
    assert isinstance(vocabulary.puzzle, Puzzle)
    times = {item.name: item.time for item in vocabulary.puzzle.items}
    all_times = set(times.values())
    checked = set()
    for given in _GIVEN.finditer(page.text):
        words = page.text[max(0, given.start() - 80) : given.end(1)].rpartition("\n")[2]
        time = int(given[2])
        if time not in all_times or (words, time) in checked:
            continue
        checked.add((words, time))
        named = _times_of(given[1], vocabulary, times)
        is_time_of_trip = time == max(_times_of(words, vocabulary, times), default=None)
        if len(named) == 1 and named != [time] and not is_time_of_trip:
            cause = f"does {quoted(given[1])} take {time}? In the puzzle it takes {named[0]}"
            raise page.error(f"{cause}: use the puzzle's names, or the times", given.start())


def _times_of(words: str, vocabulary: Vocabulary, times: dict[str, float]) -> list[float]:
    choices = [token.value for token in vocabulary.tokens(words) if token.sort == "I"]
    return [times[choice.members[0]] for choice in choices if len(choice.members) == 1]
