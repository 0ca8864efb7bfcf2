"""From the text of a puzzle file, in TOML, JSON or sentences, to tables of checked values."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices
from symfold.transport.formats.names import suggestion
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.puzzle_sentences import SIGNATURE, from_sentences
from symfold.transport.formats.remarks import could_matter, not_understood

Table = dict[str, Any]
MAX_BYTES = 1 << 20

_KEYS = {
    "the puzzle": "title size places links start goal items vehicle rules",
    "items": "name count weight time start goal aliases",
    "vehicle": "capacity max_weight drivers start empty name",
    "links": "from to past",
    "rules": "keep apart_from unless unless_own not_outnumbered_by by margin only_with where",
}
_SINGLE = (
    "title size start goal vehicle name count capacity max_weight empty from to by margin where"
)
_NAME = (r".{1,200}", "a name in quotes, of 1 to 200 letters")
_WHOLE = (r"[1-9]\d{0,11}(\.0{1,12})?", "a whole number from 1")
_AMOUNT = (r"\d{1,13}(\.\d{1,30})?(e-\d\d)?", "a number from 0 to 1e12")
_VALUES = {  # the pattern and the description of each value that is no name
    **dict.fromkeys(["size", "capacity"], _WHOLE),
    **dict.fromkeys(["weight", "time", "max_weight"], _AMOUNT),
    "count": (f"0|{_WHOLE[0]}|size", 'a whole number from 0, or "size"'),
    "margin": (f"-?{_AMOUNT[0]}", "a number"),
    "empty": ("true|false", "true or false"),
    "where": ("banks|boat|both", '"banks", "boat" or "both"'),
    "by": ("weight|count", '"weight" or "count"'),
}
_DEEP_KEY = r"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){16}"""
# A key and its value, with the "=" between them lost.
_SETTING = r"""\s*[\w-]+(?:\s*:\s*\w+|(?:\s*:)?\s*["'].*|(?:\s*:\s*|\s+)\d[\d.]*)\s?"""


def load_tables(text: str, notices: Notices) -> Table:
    """The text as it is, or failing that with an editor's and a forum's marks undone."""
    page = Passage(tidy(text))
    if len(re.sub(r"(?m)^#.*", "", page.text)) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB for a puzzle")
    if deep := re.search(_DEEP_KEY, page.text):  # tomllib takes quadratic time over these
        raise page.error("nested too deeply", deep.start())
    document = None
    with suppress(ValueError):
        document = _parsed(text)
    if not document:
        page = _unquoted(page.text)
        is_prose = re.search(SIGNATURE, page.text)
        document, prose = from_sentences(page) if is_prose else _amid_prose(page)
        names = {word for word in re.findall(r"\w{3,}", str([*document.values()])) if word != "and"}
        for line in filter(lambda line: not line.text.startswith("#"), prose):
            if could_matter(line.text, names="|".join(names - {"the"}) or "(?!)"):
                raise not_understood(line, "say it as the rest of the file does")
            notices.add(f"skipped {line}, which says nothing about the puzzle", line.line)
    return checked_table({key: value for key, value in document.items() if value != ""})


def _parsed(text: str) -> Table:
    if re.match(r"(?:\s*#.*\n)*\s*\{", text):
        document: Table = json.loads(
            re.sub(r"(?m)^#.*", "", text), object_pairs_hook=_without_repeats
        )
        return document
    return tomllib.loads(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Table:
    """A JSON object. A null is a key that is left out, unless it may be a number that was lost."""
    if len(dict(pairs)) < len(pairs):
        raise ValueError("an object has a key twice")
    amounts = ("weight", "time", "count", "margin")
    return {key: value for key, value in pairs if value is not None or key in amounts}


def _unquoted(text: str) -> Passage:
    """The text without quoting marks, and with one mark for comments."""
    text = re.sub(r"(?m)^[ \t]*(?:> ?)+", "", text)
    text = re.sub(r"(?m)^[ \t]*(?://|;|--|%|```|~~~|#)", "#", text)
    if not re.search(r"(?m)^[^#\n]*[=\"]", text) and len(text) <= MAX_BYTES:
        text = re.sub(r"(?m)^#[-/;%`~]*", "", text)  # all of it is commented out
    return Passage(text)


def _amid_prose(page: Passage) -> tuple[Table, list[Passage]]:
    """The TOML or JSON, and the lines of prose above and below it."""
    lines = page.lines()
    code = [line for text, line in lines if re.match(r"[^#]*[=\[\]{}]", text)] or [1, len(lines)]
    outside = [line for line in lines if not code[0] <= line.line <= code[-1] and line.text.strip()]
    prose = {line for line in outside if not re.fullmatch(_SETTING, line.text.rstrip())}
    try:
        document = _parsed("\n".join("" if line in prose else line.text for line in lines))
    except ValueError as error:
        place = re.search(r"line (\d+)", str(error))
        language = "TOML" if "=" in page.text or "{" not in page.text else "JSON"
        cause = f"not valid {language}: {str(error)[:200]}"
        raise InputError(cause, line=int(place[1]) if place else None) from None
    return document, sorted(prose, key=lambda line: line.line)


def checked_table(given: object, what: str = "the puzzle") -> Table:
    """Keys may be in any letter case, with "-" or "_". One value may stand for a list of one."""
    if not isinstance(given, dict):
        raise InputError(f"{quoted(what)} must hold tables, with the keys: {_KEYS[what]}")
    table = {}
    for written, value in given.items():
        key = re.sub(r"[- ]", "_", written.strip().lower())
        if key not in _KEYS[what].split():
            hint = suggestion(key, _KEYS[what].split()) or f"; the keys are: {_KEYS[what]}"
            raise InputError(f"unknown key {quoted(written)} in {what}{hint}")
        if key in table:
            raise InputError(f"the key {quoted(written)} is given twice in {what}")
        if key in _SINGLE.split():
            table[key] = checked_value(key, value)
        else:
            table[key] = [
                checked_value(key, each) for each in (value if type(value) is list else [value])
            ]
    return table


def checked_value(key: str, value: Any) -> Any:
    """The value, if it is of the sort that the key takes. A number may be in quotes."""
    if key == "items" and isinstance(value, str):
        value = {"name": value}
    if key == "links" and isinstance(value, list) and len(value) == 2:
        value = {"from": value[0], "to": value[1]}
    if key == "aliases" and isinstance(value, list):
        return [checked_value("alias", each) for each in value]
    if key in _KEYS:
        return checked_table(value, key)
    text = " ".join(tidy(str(value)).split())
    pattern, expected = _VALUES.get(key, _NAME)
    if not re.fullmatch(pattern, text.lower()) or not (key in _VALUES or isinstance(value, str)):
        raise InputError(f"{quoted(key)} must be {expected}")
    if key in _VALUES and text[-1].isdecimal():
        return int(number) if (number := float(text)).is_integer() else number
    return text.lower() if key in _VALUES else text
