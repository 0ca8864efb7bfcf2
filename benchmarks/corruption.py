"""How often a damaged board is read as another shape, or as several boards, with no message.

python benchmarks/corruption.py [--list]

Each of four boards is written in each common form. Then one character is changed, in every place
and to every likely character, or is deleted, or the last line is cut short after each character.
A line that is cut to nothing, or a list that is cut between two rows, leaves no trace in the text;
those cuts are counted apart.
"""

import argparse
from collections import Counter

from symfold import InputError, parse_boards

BOARDS = [
    [[3, 2, 1], [1, 7, 6, 4], [3, 4, 5, 3, 2], [2, 1, 2, 1], [4, 3, 4]],
    [[2, 3, 1, 2], [1, 2, 5, 3], [4, 3, 4, 1], [2, 1, 2, 3]],
    [[2, 1, 2], [4, 3, 4], [1, 2, 1], [2, 1, 2]],
    [[2], [3, 1], [5, 2, 4], [1, 4, 3, 1]],
]
FORMS = {  # between cells, around a row, between rows, around the board
    "contest": (",", "({})", ", ", "{}"),
    "nested lists": (", ", "[{}]", ", ", "[{}]"),
    "a list per line": (", ", "[{}]", ",\n", "{}"),
    "spaces": (" ", "{}", "\n", "{}"),
    "commas": (",", "{}", "\n", "{}"),
    "run together": ("", "{}", "\n", "{}"),
}
TYPOS = [*"#%/*?x.,;:-|()[]al07 \t\n", ""]


def written(rows, between_cells, around_row, between_rows, around_board):
    lines = (around_row.format(between_cells.join(map(str, row))) for row in rows)
    return around_board.format(between_rows.join(lines))


def damaged(text):
    """Each damaged text, with the kind of damage."""
    for place, letter in enumerate(text):
        for typo in TYPOS:
            if typo != letter:
                yield "one character", text[:place] + typo + text[place + 1 :]
    for end in range(text.rfind("\n") + 2, len(text)):
        is_between_rows = text[0] == "(" and text[end - 1] == ")"
        yield "cut between rows" if is_between_rows else "last line cut", text[:end]


def misread():
    """The number of cases of each kind, and the texts that change shape in silence."""
    cases = Counter()
    silent = {}
    for rows in BOARDS:
        for form in FORMS.values():
            text = written(rows, *form)
            shapes = [board.shape for board in parse_boards(text)]
            for kind, variant in damaged(text):
                cases[kind] += 1
                messages = []
                try:
                    boards = parse_boards(variant, on_warning=messages.append)
                except InputError:
                    continue
                if not messages and [board.shape for board in boards] != shapes:
                    silent.setdefault(kind, []).append(variant)
    return cases, silent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="print each text that is misread")
    arguments = parser.parse_args()
    cases, silent = misread()
    print("| Damage | Cases | Silent |")
    print("|---|--:|--:|")
    for kind, count in cases.items():
        print(f"| {kind} | {count:,} | {len(silent.get(kind, []))} |")
    for kind, texts in silent.items() if arguments.list else ():
        print(*(f"{kind}: {text!r}" for text in texts), sep="\n")


if __name__ == "__main__":
    main()
