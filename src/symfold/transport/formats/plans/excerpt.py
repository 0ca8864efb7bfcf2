"""The part of a text that holds the plan. Every line keeps its number."""

import re

from symfold.text.escape import printable
from symfold.transport.formats.passage import set_comments_apart
from symfold.transport.formats.plans.vocabulary import Vocabulary, sorts_of
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Setting

_REPORT = (  # what the commands print besides trips and diagrams
    r"\n *(?:(?:shortest|shortest plans|states searched|interchangeable|best found|still needed"
    r"|hint|dead end|graph|Not valid):|(?:Valid|%s): \d+ trips?\b).*"
)
_PRINTED_TIME = re.compile(r"(?m) \(time [\d.e+-]+\)$")
_PART = re.compile(r"(?im)^[^\w\n]*part ?([12])\b.*")
_TOTAL = r"[\W_]{0,9}(?:is \W{0,9})?\d{1,9}(?: (?:trips|moves|steps|crossings|minutes)|\W{0,9}\Z)"
_TOTAL += r"|\W{0,9}[^\n\[:]{0,200}\b\d{1,9} (?:trips|moves|steps|crossings|minutes)\W{0,9}\Z"
_PLAN = r"(?:answer|solution|plan|list|sequence|moves)\b"
_FINAL = re.compile(
    rf"(?i)(?:final {_PLAN}|\bcorrect(?:ed)? {_PLAN}(?=(?: is)?\**:))(?!{_TOTAL})(?: is\b)?[*: ]*"
)
_THOUGHTS = re.compile(r"(?s).*</think(?:ing)?>")
_NO_COMMENT = re.compile(r"(?im)^ *(?:#{2,6}[ *]*(?=(?:step|trip|move) \d)|--(?=.{0,200}->))")
_MARKUP = {  # of Markdown, HTML and LaTeX
    r"\| ?# ?(?=\|)": "| n ",
    r"</?(?:ol|ul|li|p|b|strong|em|code)>|\\[()]|\\(?:quad|item)\b": " ",
    r"\\(?:(?:long)?rightarrow|Rightarrow|to)\b": "->",
    r"\\(?:(?:long)?leftarrow|Leftarrow|gets)\b": "<-",
    r"(?:\\text(?:bf|tt)?|(?<=\w)_)\{([^{}\n]{0,200})\}": r" \1 ",
}


def one_part(text: str, puzzle: Setting, part: int) -> str:
    """The text without the other part's plan, and what the commands print around trips."""
    report = _REPORT % re.escape(printable(puzzle.title))
    text = re.sub(report, "\n", "\n" + _PRINTED_TIME.sub("", text))[1:]
    if not isinstance(puzzle, Layout) or "part" not in text.lower():
        return text
    text, *parts = _PART.split(text)
    for number, section in zip(parts[::2], parts[1::2], strict=True):
        text += section if int(number) == part else "\n" * section.count("\n")
    return text


def final_answer(text: str, vocabulary: Vocabulary) -> str:
    """What follows a model's thoughts, and the last heading that calls a plan final."""
    if "</think" in text and (thoughts := _THOUGHTS.match(text)):
        text = _from(text, thoughts.end())
    has_heading = any(word in text.lower() for word in ("final", "correct"))
    if has_heading and (headings := [*_FINAL.finditer(text)]):
        final = _from(text, headings[-1].end())
        if re.search(r"I|[NP]&?[NP]", sorts_of(vocabulary.tokens(final.lstrip()[:2000]))):
            return final
    return text


def without_comments(text: str) -> str:
    """The live text with no markup, or else the comments. `## Step 1` and `--goat-->` are live."""
    if re.search(r"[#\\]|</|_\{", text):
        for mark, plain in _MARKUP.items():
            text = re.sub(mark, plain, text)
    if "##" in text or "--" in text:
        text = _NO_COMMENT.sub("", text)
    live, commented, _ = set_comments_apart(text)
    return live.text if live.text.strip() else commented.text


def _from(text: str, start: int) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:]
