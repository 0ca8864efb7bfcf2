"""The words of a plan: a puzzle's own names, and the few others that a trip is written with.

Each token has a *sort* of one character, so that a grammar is a pattern over a string of sorts:

    I  items         N  number       P  place          v  the vehicle     i  it, them
    V  take, cross   R  return       L  leave          B  back            X  across
    D  up, down      >  arrow        <  arrow back     A  alone           E  empty
    F  from          T  to           O  on, at         W  with            ?  unknown
    &  and, comma    .  then, stop   :  colon          |  between banks
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from symfold.text.decode import tidy
from symfold.transport.formats.remarks import CARDINALS, ORDINALS
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Setting
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.model.scenes import VEHICLE_WORDS, short_labels

_WORD = re.compile(
    r"(?i)(\d+(?:\.\d+)?|(?<![^\W\d_])(?!(?:the|compatible)\b)[^\W\d_]+"
    r"|\\_/|-\*-|<[-=]|[-=]>|[^\x00-\x7f]|[,;:=|/~<>]|\.(?!\S))"
)
_WORDS = {
    "V": "take,takes,took,bring,brings,brought,carry,carries,move,moves,go,goes,went,send,sends,"
    "ferry,ferries,row,rows,sail,sails,walk,walks,travel,travels,transport,transports,come,comes,"
    "ride,rides,head,heads,cross,crosses,crossed",
    "R": "return,returns,returned",
    "L": "leave,leaves,leaving,drop,drops,drop off,drops off",
    "B": "back,backward,backwards",
    "X": "across,over,there,to other side,to other bank,to other shore,to opposite side,"
    "to opposite bank",
    "A": "alone,by himself,by herself,by yourself,by myself,by itself,solo,empty handed,"
    "on his own,on her own,on your own",
    "E": "empty,nothing,nobody,none,no one",
    "F": "from",
    "T": "to,onto,towards",
    "O": "on,at,in",
    "W": "with,carrying,taking,bringing,along with,together with",
    "i": "it,them",
    "&": "and,plus,;",
    ".": "then,and then,.",
    ":": ":,=",
    "|": "|,/,~,river,‖,│,🌊",
    ">": "->,=>,>,→,⇒,⟶,➡,➔,➜",
    "<": "<-,<=,<,←,⇐,⟵,⬅",
    "": "a,an,of,both,together,again,first,next,now,finally,lastly,also,only,just,items,behind,"
    "with him,with her,with you,with me,on board,state,•,✓,✔,✅,\ufe0f,one floor,a floor",
}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_WATERS = ("river", "bridge", "water")
_PRONOUNS = ("he", "she", "you", "i")
_PLURALS = {"": "s", "y": "ies", "fe": "ves", "f": "ves", "man": "men", "child": "children"}
_PLURALS |= {"person": "people", "s": "ses", "x": "xes", "h": "hes"}
_SIDES = ("", " bank", " side", " shore")


class Choice(NamedTuple):
    """So many of these items. A named item is one of one."""

    members: tuple[str, ...]
    size: int = 1


class Token(NamedTuple):
    """A word or a run of words. `doubt` is the question that it leaves open, if any."""

    sort: str
    value: Any = None
    doubt: str = ""


Entries = Iterable[tuple[str, Token]]


class Vocabulary:
    """A puzzle's names as runs of words, so that case, spacing and punctuation do not count.

    Attributes:
        kinds: The members of each kind: `wife` has `wife 1` and `wife 2`.
        driver: The only item that can drive, if just one can.
        numbered: In a puzzle with times and one kind, its members, which a bare number may mean.
    """

    def __init__(self, puzzle: Setting) -> None:
        self.puzzle = puzzle
        self.kinds = _kinds((name, name) for name in puzzle.starts)
        drivers = puzzle.drivers or () if isinstance(puzzle, Puzzle) else ()
        self.driver = drivers[0] if len(drivers) == 1 else None
        has_one_kind = puzzle.is_timed and len(self.kinds) == 1
        self.numbered = next(iter(self.kinds.values())) if has_one_kind else ()
        self.spellings: dict[str, list[tuple[str, Token]]] = {}
        self._learn(_common_words(puzzle))  # each call overrules those before it
        if self.driver:
            self._learn((word, Token("I", Choice((self.driver,)))) for word in _PRONOUNS)
        for entries in _place_names(puzzle):
            self._learn(entries)
        if isinstance(puzzle, Layout):
            for entries in _short_forms(puzzle):
                self._learn(entries)
        elif isinstance(puzzle, Puzzle):
            aliases = [(alias, item.name) for item in puzzle.items for alias in item.aliases]
            self._learn_items(aliases, are_own=False)
        self._learn_items([(name, name) for name in puzzle.starts], are_own=True)
        self._initials = self._unique_initials()
        self._longest: dict[str, int] = defaultdict(int)  # by a name's first word
        for name in self.spellings:
            first, *others = name.split(" ")
            self._longest[first] = max(self._longest[first], 1 + len(others))

    def tokens(self, text: str) -> list[Token]:
        """The longest names, and else the words. A count is merged with the kind after it."""
        pieces = _WORD.split(text.translate(_SUBSCRIPTS))
        words = [word.casefold() for word in pieces[1::2]]
        found: list[Token] = []
        at = 0
        while at < len(words):
            follows_count = bool(found) and found[-1].sort == "N"
            length, meanings = self._longest_name(words, at, follows_count)
            written = pieces[2 * at : 2 * (at + length) + 1]
            initials = self._as_initials(written[1], meanings) if length == 1 else None
            for token in initials or [_meaning(meanings, written)]:
                self._append(found, token)
            at += length
        if not self.puzzle.is_timed:
            _name_members(found)
        return [token._replace(sort="I") if token.sort in "Kk" else token for token in found]

    def _longest_name(
        self, words: list[str], at: int, follows_count: bool
    ) -> tuple[int, list[tuple[str, Token]]]:
        """In `1 wife 1 husband`, the second 1 is a count, and no part of the name `wife 1`."""
        for length in range(min(self._longest.get(words[at], 0), len(words) - at), 0, -1):
            is_numbered = length > 1 and words[at + length - 1].isdecimal()
            meanings = self.spellings.get(" ".join(words[at : at + length]))
            if meanings and not (follows_count and is_numbered and self.kinds):
                return length, meanings
        return 1, []

    def _append(self, found: list[Token], token: Token) -> None:
        """K is a kind by its own name, and k by an alias."""
        last = found[-1] if found else Token("")
        if token.sort in ("K", "k") and last.sort == "N" and not self.numbered:
            found[-1] = Token("I", Choice(token.value.members, last.value))
        elif token.sort == "N" and last.sort in ("K", "k") and self.numbered:
            found[-1] = token._replace(doubt="named" if last.sort == "K" else "")
        elif token.sort == "N" and sorts_of(found[-2:]) in ("K:", "k:") and not self.numbered:
            doubt = "does this number count those who travel? Write it first, as in '2 cannibals'"
            found[-2:] = [Token("I", Choice(found[-2].value.members, token.value), doubt)]
        elif token.sort:
            found.append(token)

    def _as_initials(self, word: str, meanings: list[tuple[str, Token]]) -> list[Token] | None:
        """Letters such as `FG` or `mmc` that are no name. Small ones stand only for kinds."""
        is_name = any(token.sort in ("I", "K", "k", "P") for _, token in meanings)
        if is_name or (meanings and not (len(word) == 1 and word.isupper())):
            return None
        tokens = [token for letter in word.upper() if (token := self._initials.get(letter))]
        is_run = word.isupper() or (word.islower() and "I" not in sorts_of(tokens))
        return tokens if is_run and len(tokens) == len(word) else None

    def _unique_initials(self) -> dict[str, Token]:
        kinds = {name: kind for kind, members in self.kinds.items() for name in members}
        meanings = defaultdict(set)
        for name in self.puzzle.starts if isinstance(self.puzzle, Puzzle) else ():
            token = Token("k", Choice(self.kinds[kinds[name]])) if name in kinds else _item(name)
            meanings[name[0].upper()].add(token)
        initials = {letter: tokens.pop() for letter, tokens in meanings.items() if len(tokens) == 1}
        for entries in self.spellings.values():
            initials |= {
                name: token
                for name, token in entries
                if len(name) == 1 and token.sort in ("I", "K", "k")
            }
        return initials

    def _learn_items(self, names: list[tuple[str, str]], are_own: bool) -> None:
        """Names with the items that they stand for, and the kinds that numbered names form."""
        forms = []
        for kind, members in _kinds(names).items():
            sort = "K" if are_own else "k"
            doubt = f"how many {kind} items does the plural mean? Give their number"
            forms.append((kind, Token(sort, Choice(members))))
            for old, new in _PLURALS.items() if len(kind) > 1 else ():
                if kind.endswith(old):
                    plural = Token(sort, Choice(members, len(members)), doubt)
                    forms.append((kind.removesuffix(old) + new, plural))
        self._learn(forms)
        is_left_out = {name for name, item in names if item in self.numbered and name[-1].isdigit()}
        self._learn((name, _item(item)) for name, item in names if name not in is_left_out)

    def _learn(self, entries: Entries) -> None:
        learnt = defaultdict(list)
        for name, token in entries:
            learnt[" ".join(words_of(name)).casefold()].append((name, token))
        self.spellings.update(learnt)


def words_of(text: str) -> list[str]:
    return _WORD.findall(tidy(text).translate(_SUBSCRIPTS))


def sorts_of(tokens: Iterable[Token]) -> str:
    return "".join([token.sort for token in tokens])


def _meaning(meanings: list[tuple[str, Token]], written: list[str]) -> Token:
    """Case tells apart names that are otherwise alike, and failing that, punctuation does."""
    word = written[1]
    if not meanings and word[0].isdecimal() and word.isascii() and len(word) < 15:
        return Token("N", float(word) if "." in word else int(word))
    if len({token for _, token in meanings}) > 1:
        cased = [entry for entry in meanings if words_of(entry[0]) == written[1::2]]
        meanings = cased or meanings
        spelt = [name for name, _ in meanings if name in "".join(written)]
        meanings = [entry for entry in meanings if not spelt or entry[0] == max(spelt, key=len)]
    if len(tokens := {token for _, token in meanings}) == 1:
        return tokens.pop()
    return Token("?", "".join(written[1:-1]), "ambiguous" if meanings else "")


def _name_members(tokens: list[Token]) -> None:
    """Turn `wives 1 and 2` into the two names."""
    for run in reversed([*re.finditer("[Kk]N(?:&+N)+", sorts_of(tokens))]):
        plural, *others = tokens[run.start() : run.end()]
        by_number = {int(re.findall(r"\d+", name)[-1]): name for name in _numbered(plural)}
        numbers = [token.value for token in others if token.sort == "N"]
        if by_number.keys() >= set(numbers):
            tokens[run.start() : run.end()] = [_item(by_number[number]) for number in numbers]


def _numbered(kind: Token) -> list[str]:
    """The members of a plural whose own names end in a number."""
    return [name for name in kind.value.members if kind.doubt and name[-1].isdecimal()]


def _item(*names: str) -> Token:
    return Token("I", Choice(names, len(names)))


def _kinds(names: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """The items whose names differ only in a number at the end."""
    kinds = defaultdict(list)
    for name, item in names:
        if numbered := re.fullmatch(r"(.*[^\W\d_])[ _]?\d+", name):
            kinds[numbered[1]].append(item)
    return {kind: tuple(members) for kind, members in kinds.items()}


def _common_words(puzzle: Setting) -> Entries:
    words = {word: Token(sort) for sort, listed in _WORDS.items() for word in listed.split(",")}
    words |= {",": Token("&"), "up": Token("D", 1), "down": Token("D", -1)}
    words |= {"↑": words["up"], "↓": words["down"], "up 1 floor": words["up"]}
    words |= {"down 1 floor": words["down"], "forward": words["across"]}
    loading = Token("V", None, "is picking up a trip, or a part of the next one? Write 'take'")
    words |= {"pick up": loading, "picks up": loading}
    words |= {"upstairs": words["up"], "downstairs": words["down"]}
    words |= {word: Token("N", number) for number, word in enumerate(CARDINALS)}
    for water in _WATERS:
        words |= {f"{way} {water}": words["across"] for way in ("across", "over")}
        words |= {f"{verb} {water}": words["cross"] for verb in ("cross", "crosses", "crossed")}
    vehicles = {puzzle.vehicle_name, *VEHICLE_WORDS.get(puzzle.vehicle_name, ()), "boat"} - {
        "ferry"
    }
    for vehicle in (*vehicles, "\\_/", "-*-", "⛵", "🚣", "🔦"):
        words |= {f"{before}{vehicle}": Token("v") for before in ("", "a ", "with ", "in ", "by ")}
    if isinstance(puzzle, Layout):
        words |= {"e": Token("v"), "u": words["up"], "d": words["down"]}
    return words.items()


def _place_names(puzzle: Setting) -> Iterator[Entries]:
    places = puzzle.places
    if isinstance(puzzle, Layout):
        for floor in map(int, places):
            ordinals = [ORDINALS[floor], *(f"{floor}{end}" for end in ("st", "nd", "rd", "th"))]
            forms = [f"{word} {floor}" for word in ("floor", "level", "f")]
            forms += [f"floor {CARDINALS[floor]}", *(f"{word} floor" for word in ordinals)]
            yield [(form, Token("P", floor)) for form in forms]
        yield [("top floor", Token("P", puzzle.floors))]
        return
    if len(places) == 2:
        far = places[puzzle.vehicle_start == places[0]]
        usual = {"starting": puzzle.vehicle_start, "original": puzzle.vehicle_start, "far": far}
        usual |= {"start": puzzle.vehicle_start, "near": puzzle.vehicle_start, "destination": far}
        yield [(word + side, Token("P", at)) for word, at in usual.items() for side in _SIDES]
        for one, other in (("left", "right"), ("west", "east"), ("side A", "side B")):
            doubt = f"which side is {one}, and which {other}? Use the puzzle's names for its places"
            sides = zip((one, other), places, strict=True)
            yield [(word + side, Token("P", at, doubt)) for word, at in sides for side in _SIDES]
    firsts = [(str(place).split()[0], Token("P", place)) for place in places]
    yield [(word[0], token) for word, token in firsts if word.lower() in ("left", "right")]
    yield [(word + side, token) for word, token in firsts for side in _SIDES]
    yield [(str(place), Token("P", place)) for place in places]


def _short_forms(layout: Layout) -> Iterator[Entries]:
    """Each item as `tinG` and `tin gen`, with more and more letters of its element."""
    items = [(name, *name.rsplit(" ", 1)) for name in layout.starts]
    for letters in (1, 2, 3, None):
        if letters is None:
            yield [(label, _item(name)) for name, label in short_labels(layout).items()]
        yield [
            (f"{element[:letters]}{ending}", _item(name))
            for name, element, kind in items
            for ending in (kind[0].upper(), " chip" if kind == "microchip" else " gen", f" {kind}")
        ]
    yield [(f"{kind[0]}{el}", _item(name)) for name, el, kind in items if el.isdecimal()]
    chips = ("microchip", "chip", "its microchip", "its chip")
    endings = ["pair", "microchip and generator", *(f"generator and {chip}" for chip in chips)]
    yield [
        (f"{pair.element} {ending}", _item(pair.generator_name, pair.microchip_name))
        for pair in layout.pairs
        if pair.generator and pair.microchip
        for ending in endings
    ]
