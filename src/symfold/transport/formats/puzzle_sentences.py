"""The tables of a puzzle file as sentences, one to a line, and the way back.

A sentence is its first clause and any of the others, in order. One list serves both ways.
"""

import json
import re
from typing import Any, NamedTuple

from symfold.transport.formats.layout_sentences import listed
from symfold.transport.formats.passage import Passage

SIGNATURE = r'(?m)^\s*The places are "'
_USUAL = (
    "Unless said otherwise, the places lie in a row, everything starts at the first and must reach "
    "the last, and a trip takes as long as its slowest item."
)
_NAME = r'"(?:[^"\\]|\\.)*"'
_NAMES = rf"nothing|{_NAME}(?:(?:,|,? and|,? or) {_NAME})*"
_NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"


class _Clause(NamedTuple):
    """Words around the value of a key. With a `fixed` value, the words alone say it."""

    before: str
    key: str
    pattern: str = _NAME
    after: str = ""
    fixed: object = None
    conjunction: str = "and"


def _fixed(words: str, key: str, value: object) -> _Clause:
    return _Clause(words, key, "", fixed=value)


_SENTENCES = {
    "title": [_Clause("The puzzle is called ", "title")],
    "places": [_Clause("The places are ", "places", _NAMES)],
    "links": [
        _Clause("A trip leads either way between ", "from"),
        _Clause(" and ", "to"),
        _Clause(", passing ", "past", _NAMES),
    ],
    "items": [
        _Clause("There is ", "name"),
        _Clause(", also called ", "aliases", _NAMES, conjunction="or"),
        _Clause(", weighing ", "weight", _NUMBER),
        _Clause(", taking time ", "time", _NUMBER),
        _Clause(", starting at ", "start"),
        _fixed(", ending anywhere", "goal", "any"),
        _Clause(", ending at ", "goal"),
    ],
    "vehicle": [
        _Clause("The vehicle is the ", "name"),
        _Clause(", starting at ", "start"),
        _Clause(", with room for ", "capacity", _NUMBER),
        _Clause(", bearing a weight of at most ", "max_weight", _NUMBER),
        _Clause(", driven by ", "drivers", _NAMES, conjunction="or"),
        _fixed(", and it may travel empty", "empty", True),
        _fixed(", and it never travels empty", "empty", False),
    ],
    "rules": [
        _Clause("Keep ", "keep", _NAMES),
        _Clause(" apart from ", "apart_from", _NAMES),
        _Clause(" from being outnumbered by ", "not_outnumbered_by", _NAMES),
        _Clause(" only with ", "only_with", _NAMES, conjunction="or"),
        _fixed(", counting their weights", "by", "weight"),
        _Clause(", with a lead of at least ", "margin", _NUMBER),
        _Clause(", unless ", "unless", _NAMES, " is there", conjunction="or"),
        _Clause(", unless each has its own of ", "unless_own", _NAMES, " there"),
        _fixed(", in every place and on board", "where", "both"),
        _fixed(", in every place", "where", "banks"),
        _fixed(", on board", "where", "boat"),
    ],
}


def as_sentences(top: dict[str, Any]) -> str:
    lines = []
    for section, clauses in _SENTENCES.items():
        value = top if section in ("title", "places") else top.get(section, [])
        for table in value if isinstance(value, list) else [value]:
            unsaid = dict(table)
            lines.append("".join(_written(clause, unsaid) for clause in clauses) + ".")
    return "\n".join([*lines, _USUAL]) + "\n"


def from_sentences(page: Passage) -> tuple[dict[str, Any], list[Passage]]:
    """The tables, and the lines that start like none of the sentences."""
    top: dict[str, Any] = {}
    rest = []
    for text, number in page.lines():
        line = Passage(" ".join(text.split()), number)
        section = next((s for s in _SENTENCES if line.text.startswith(_SENTENCES[s][0].before)), "")
        if section in ("links", "items", "rules"):
            top.setdefault(section, []).append(_read(line, _SENTENCES[section]))
        elif section in top:
            raise line.error(f"a second sentence about the {section}: keep one")
        elif section:
            table = _read(line, _SENTENCES[section])
            top[section] = table.get(section, table)
        elif line.text and line.text != _USUAL:
            rest.append(line)
    return top, rest


def _written(clause: _Clause, unsaid: dict[str, Any]) -> str:
    """The clause, if it applies. Its key is then taken out of `unsaid`."""
    if clause.key not in unsaid or clause.fixed not in (None, unsaid[clause.key]):
        return ""
    value = unsaid.pop(clause.key)
    if clause.fixed is not None:
        return clause.before
    values = value if clause.pattern == _NAMES else [value]
    words = listed([json.dumps(each, ensure_ascii=False) for each in values], clause.conjunction)
    return clause.before + (words or "nothing") + clause.after


def _read(line: Passage, clauses: list[_Clause]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    rest = line.text
    for clause in clauses:
        found = re.match(f"{clause.before}({clause.pattern}){clause.after}", rest)
        if not found or clause.key in table:
            continue
        rest = rest[found.end() :]
        try:
            if clause.pattern == _NAMES:
                table[clause.key] = [json.loads(name) for name in re.findall(_NAME, found[1])]
            else:
                table[clause.key] = json.loads(found[1]) if clause.pattern else clause.fixed
        except ValueError:
            raise line.error(f"cannot read {Passage(found[1])}") from None
    if rest not in ("", "."):
        raise line.error(f"cannot read {Passage(rest)}: keep to the sentences that --write gives")
    return table
