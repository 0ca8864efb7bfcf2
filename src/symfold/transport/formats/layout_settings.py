"""What a layout's text says besides its items: the capacity, the floors, the start and the goal."""

import re
from typing import NamedTuple

from symfold.transport.formats.passage import Passage
from symfold.transport.formats.remarks import CARDINALS, ORDINALS

FLOOR = (  # `Floor 3` that starts a line has nothing to do with the word above it
    r"(?:the\s+)?(?:\w+(?:\ |\s+(?![a-z]+\ ?\d+\b))(?:floor|level)"
    r"|(?:floor|level)\ ?(?:\d+|\b[a-z]+))\b"
)

_NUMBERS = {word: number for words in (ORDINALS, CARDINALS) for number, word in enumerate(words)}
_COUNT = rf"(?P<value>\d{{1,9}}|{'|'.join(CARDINALS)})(?:\.0)?"
_IS = r"""(?:["']? ?[:=][ "']*| is | of | )"""
_LIFT = r"(?:the )?(?:elevator|lift)"
_AT_MOST = r"(?:(?:at most|up to|a maximum of|max|no more than|only|(?:one|1) (?:or|to)) |1-)?"
_ITEMS = r"(?: (?:items?|things?|objects?))"
_EACH_TRIP = r"(?: (?:at a time|at once|(?:per|a|each) (?:trip|move|step)))"
_STARTS = r"(?: (?:is|are|will|starts?|begins?|initially|located)){0,3} (?:on|at) "
# A form is a whole sentence or a whole field, so that no "but" or "unless" can be left over.
_SENTENCE = r"""(?im)(?:^|(?<=[.;!]))[ >"'•-]*(?:%s)(?=[ "']*(?:[.;!](?!\d)|,*$))\.?"""
_FIELD = r"""(?im)(?:^|(?<=[.,;({]))[ >"'•-]*(?:%s)["']?(?= ?(?:[.,;)}](?! ?\d+\b(?! f))|$))\.?"""
_FORMS = [
    (
        "capacity",
        _FIELD,
        rf"(?:{_LIFT}(?:'s)? |the )?(?:max(?:imum)? )?"
        rf"(?:capacity|max (?:items|load)|items per trip){_IS}{_COUNT}{_ITEMS}?{_EACH_TRIP}?",
    ),
    (
        "capacity",
        _SENTENCE,
        rf"(?:{_LIFT}|you|we|i) (?:(?:can|may) (?:only )?)?(?:carry|carries|holds?|takes?|fits?|"
        rf"has a capacity of|has room for) {_AT_MOST}{_COUNT}{_ITEMS}?{_EACH_TRIP}?",
    ),
    ("capacity", _SENTENCE, rf"{_AT_MOST}{_COUNT}{_ITEMS}{_EACH_TRIP}"),
    ("floors", _FIELD, rf"(?:(?:number of|num|n|total) )?(?:floors|levels){_IS}{_COUNT}"),
    ("floors", _FIELD, rf"{_COUNT} floors"),
    ("floors", _SENTENCE, rf"(?:there are|the building has) {_COUNT} (?:floors|levels|storeys)"),
    ("elevator", _SENTENCE, rf"(?:you and )?(?:{_LIFT}|you){_STARTS}(?P<value>{FLOOR}|f?\d+)"),
    (
        "elevator",
        _FIELD,
        rf"""(?:{_LIFT}(?: (?:floor|start))?|start floor)["']? ?[:=][ "']*"""
        rf"(?P<value>{FLOOR}|f?\d+)",
    ),
    ("elevator", _FIELD, rf"start ?[:=] ?(?P<value>{FLOOR})"),
    ("elevator", r"(?m)^[\w =]*[(\[] ?%s,(?=\s*(?:\w+)?[(\[])", r"(?P<value>\d+)"),  # a state
    ("goal", _FIELD, rf"(?:the )?(?:goal|target)(?: floor)?{_IS}(?P<value>{FLOOR}|f?\d+)"),
    ("goal", r"(?im)\b(?:everything|all\b[\w ,]{0,80}?) (?:up )?to %s[.?]", rf"(?P<value>{FLOOR})"),
]
_HAS_SETTING = r"(?i)capac|max|carr|hold|take|fit|item|thing\b(?! r)|object|floors|level|storeys"
_HAS_SETTING += r"|elevator|lift|you|start|goal|target| to |\d,"


class Stated(NamedTuple):
    """A number that the text gives, and the words that give it."""

    value: int
    words: Passage


def number_in(text: str) -> int | None:
    """The first number in a text, as `2`, `F2`, `2nd`, `two` or `second`."""
    words = re.findall(r"\d{1,9}|[a-z]+", text.lower().replace("forth", "4"))
    numbers = (int(word) if word.isdecimal() else _NUMBERS.get(word) for word in words)
    return next((number for number in numbers if number is not None), None)


def take_settings(page: Passage) -> tuple[dict[str, Stated], Passage]:
    """The settings by name, and the text without them."""
    stated: dict[str, Stated] = {}
    if not re.search(_HAS_SETTING, page.text):  # as in a real input, which so starts sooner
        return stated, page
    page = Passage(re.sub(r"(?i)([:=] ?\d+) (?=(?:floors|capacity) ?[:=])", r"\1, ", page.text))
    for name, frame, form in _FORMS:
        found = list(re.finditer(frame % form, page.text))
        pieces = list(page.cut(edge for setting in found for edge in setting.span()))
        for setting, words in zip(found, pieces[1::2], strict=True):
            value = number_in(setting["value"])
            if value is None and (name != "goal" or "top" not in setting["value"].lower()):
                raise words.error(f"cannot tell which floor {words} means: give its number")
            if value is not None and stated.setdefault(name, Stated(value, words)).value != value:
                raise words.error(f"{words} contradicts {stated[name].words}")
        page = Passage(re.sub(frame % form, lambda gone: "\n" * gone[0].count("\n"), page.text))
    return stated, page
