"""The text around a plan. It is never read as trips: the question is only whether it may be any."""

import re
from difflib import get_close_matches

from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans.draft import Draft
from symfold.transport.formats.plans.grammar import REPEATS
from symfold.transport.formats.plans.vocabulary import Vocabulary, sorts_of

_STOCK = (  # all that a plain heading or a closing line is made of
    r"a|an|the|my|our|your|here|is|are|s|of|for|in|and|to|solution|plan|answer|moves|steps|trips|"
    r"crossings|sequence|list|final|optimal|shortest|best|minimum|minimal|number|total|time|"
    r"minutes|done|solved|end|puzzle|problem|river|thanks|json|text|python|plaintext|result|goal|"
    r"initial|state|start"
)
_RETRACTS = re.compile(
    r"(?i)(?:^|[.!?,] )\W{0,9}(?:but )?(?:wait|actually|instead(?! of)|replace|swap|skip|omit|no,)|"
    r"\b(?:oops|correction|mistake|wrong|fails|forgot|scratch that|try again|repeat)\b"
)
_SUMMARY = re.compile(
    r"(?i)\W*(?:(?:start|initial\w*|done|now|finally)(?: state)?\W+)?"
    r"(?:every(?:one|body|thing)|all)(?: \w+)?? (?:is|are|on|at)\b(?:\W+\w+){1,6}\W*$"
)
_LONGEST = 2000  # letters of a line that are looked at


def is_heading(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a line is the puzzle's title, or stock words such as `Total: 7 trips`."""
    words = re.findall(r"[^\W\d_]+", text[:_LONGEST].casefold())
    if not words or not re.fullmatch(r"[\w\s,.:!'*#=`()-]*", text):
        return False
    title = set(re.findall(r"[^\W\d_]+", vocabulary.puzzle.title.casefold())) - {"and"}
    if len(title) > 1 and title.issubset(words) and not re.search(r"\d", text):
        words = [word for word in words if word not in title]
    elif (
        re.search("I|[FT]P", sorts_of(vocabulary.tokens(text)))
        or (re.search(r"\d\W+\d", text) and not re.search(r"(?i)total|time|answer", text))
        or (vocabulary.puzzle.is_timed and words == ["moves"] and re.search(r"\d", text))
    ):
        return False
    return all(re.fullmatch(_STOCK, word) for word in words)


def is_summary(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a line only says where everyone is, as in `Start: everyone on the left bank`."""
    sorts = sorts_of(vocabulary.tokens(text[:_LONGEST]))
    return bool(_SUMMARY.match(text)) and not re.search("[VRBLD]", sorts)


def looks_like_trip(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a line moves something, is mostly items, or is little but a misspelt name."""
    tokens = [token for token in vocabulary.tokens(text[:_LONGEST]) if token.sort not in "&.:"]
    sorts = sorts_of(tokens)
    unknown = [token.value.casefold() for token in tokens if token.sort == "?"]
    if re.match(r"\??I*[VR]|.*[D<>]", sorts) and 2 * len(unknown) <= len(sorts):
        return True
    if len(unknown) > 2:
        return False
    if 2 * sorts.count("I") >= len(sorts) > 0:
        return True
    names = [name for name in vocabulary.spellings if len(name) > 3]
    misspelt = [word for word in unknown if get_close_matches(word[:50], names, 1, 0.75)]
    return bool(misspelt) and len(misspelt) == len(unknown) and len(sorts) < 4


def account_for(
    line: Passage, cause: str, is_after: bool, vocabulary: Vocabulary, draft: Draft
) -> None:
    """Skip a line above or below the trips, with a doubt or an error if it may belong to them."""
    if is_after and _RETRACTS.search(line.text):
        cause = f"does {line} change the plan?"
        raise line.error(f"{cause} Give the whole plan last, headed 'Final answer:'")
    introduces = not is_after and line.text.rstrip(" *").endswith(":")
    sentences = re.split(r"(?<=[.!?]) ", line.text[:_LONGEST])
    is_like_trip = any(
        looks_like_trip(each, vocabulary) for each in sentences[: -introduces or None]
    )
    sorts = sorts_of(vocabulary.tokens(line.text[:_LONGEST]))
    if (
        is_like_trip
        and not draft.is_labelled
        and (not draft.is_delimited or re.search("[VR]", sorts))
    ):
        raise line.error(cause)
    question = line.error(f"is {line} a trip, or a remark? Put '# ' before a remark")
    could_be_trip = re.search("[INVRBD]", sorts) or REPEATS.search(line.text)
    if is_after and (could_be_trip or not draft.is_delimited):
        draft.late_doubts.append(question)
    elif not is_after and (is_like_trip or not (draft.is_delimited or introduces)):
        draft.doubts.append(question)
    if not introduces:
        draft.notices.add(f"skipped {line}, which is not a trip", line.line)
