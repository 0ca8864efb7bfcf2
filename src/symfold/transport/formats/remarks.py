"""Numbers in words, and the test of whether text that no grammar took could bear on the answer."""

import re

from symfold.text.errors import InputError
from symfold.transport.formats.passage import Passage

_ORDINALS = (
    "ground first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
ORDINALS = _ORDINALS.split()
CARDINALS = _CARDINALS.split()

_SUBJECTS = (
    r"floor|level|stor(?:ey|y|ie)|building|\w?lev[ae]t\w+|lift|boat|vehicle|cap|capacit\w+|seat|"
    r"room|carr\w+|hold|fit|load|limit|max\w*|item|thing|object|pair|generator|rtg|(?:micro)?chip|"
    r"start|goal|rule|trip|weight|at a time|at once|radiation|down|everything"
)
_CLAIMS = (
    r"is|are|has|have|can\w*|may|must|only|no|not|never|without|starts|begins?|top|bottom|null|"
    r"empty|extra|more|also|unlimited|any|upstairs|downstairs|plus|ignore|except|"
    r"bigger|larger|smaller|double|triple|\d+\w*|" + "|".join(CARDINALS + ORDINALS)
)
_LABELS = (  # numbers and verbs that say what the file is, or what its answer was
    r"(?i)\b(?:(?:day|part|puzzle|input|example|test|case|problem|exercise|page|version|answer|"
    r"solution|result|expected|seed|id|layout|"
    r"step|sample|instance|exported|revision|sheet|table)\W{0,3}(?:\d+|one|two)\b(?:\W{1,3}\d+\b)?|"
    r"\d{1,4}[-/.:]\d\d?[-/.:]\d{1,4}\b|(?:19|20)\d\d\b|"
    r"(?<!\d)\d+ (?:steps|trips|moves)\b|(?:here|this) (?:is|are)\b)|^ ?\(\d+\) ?$"
)
_SETTING = r"(?i)\W*[a-z][\w ]{0,30}[\"']? ?[:=] ?\d{1,2}\W*$"  # such as `k = 3`
_SUSPECT = (  # whatever it is about: a number that could be a setting, or the word of a rule
    rf"(?i)(?<![\w.])(?:\d(?![.:]\d)|{'|'.join(CARDINALS[2:10])}|must|cannot|never|allowed|"
    r"forbidden|you (?:can|may))\b|(?:capacity|floors|elevator)[\"']? ?[:=] ?[\"']?[^\s\"'(\[{]"
)


def could_matter(text: str, names: str = "(?!)") -> bool:
    """Whether a line could say something about the puzzle, or about one of these names."""
    is_suspect = re.search(_SUSPECT, re.sub(_LABELS, " ", text))
    return bool(is_suspect) or is_claim_about(f"{_SUBJECTS}|{names}", text)


def is_claim_about(subjects: str, text: str) -> bool:
    """Whether a line claims something about one of the subjects. A title only mentions it."""
    text = re.sub(_LABELS, " ", text)
    is_about_it = re.search(rf"(?i)\b(?:{subjects})s?\b", text)
    is_claim = re.search(rf"(?i)\b(?:{_CLAIMS})\b|\w \w+[.!]", text)
    return bool((is_about_it and is_claim) or re.match(_SETTING, text))


def not_understood(line: Passage, remedy: str) -> InputError:
    cause = f"{line} could change the answer, and is not understood"
    return line.error(f"{cause}: {remedy}, or put '# ' before a mere remark")
