"""How often one changed character, or a last line cut short, silently gives another layout.

python benchmarks/layout_damage.py [--list]

Two layouts are written in each form. Every character is then deleted, or replaced by each of a set
of others, and the last line is cut at every point. A result is silent if it has no error and no
warning, and other floors: the items, the elevator or the top floor have moved. It is well formed if
the damaged text is, word for word, how that other layout would be written, so that no reader could
tell.
"""

import argparse
import json
import re
from collections import Counter

from symfold import InputError
from symfold.transport import parse_layout

REPLACEMENTS = ["", *"xG3 .,#[]\n"]
ORDINALS = ["first", "second", "third", "fourth", "fifth"]
ELEMENTS = {"T": "tin", "A": "argon", "N": "neon"}
LAYOUTS = [
    [["TG", "TM", "AG"], ["AM"], ["NG", "NM"], []],
    [[], ["TG", "TM"], [], ["AG", "AM", "NG", "NM"], []],
]


def sentences(floors):
    def item(short):
        kind = " generator" if short[1] == "G" else "-compatible microchip"
        return f"a {ELEMENTS[short[0]]}{kind}"

    lists = [" and ".join(map(item, items)) or "nothing relevant" for items in floors]
    return [f"The {ORDINALS[index]} floor contains {text}." for index, text in enumerate(lists)]


def diagram(floors):
    columns = [item for items in floors for item in items]
    lines = []
    for number, items in enumerate(floors, 1):
        cells = [item if item in items else ". " for item in columns]
        lines.insert(0, f"F{number} {'E' if number == 1 else '.'} {' '.join(cells)}".rstrip())
    return lines


def bare_rows(floors):
    return [" ".join(items) or "." for items in floors]


def numbered_rows(floors):
    return [f"{number}: {row}" for number, row in enumerate(bare_rows(floors), 1)]


def nested_lists(floors):
    return ["[", *(f"  {json.dumps(items)}," for items in floors), "]"]


def lists_on_one_line(floors):
    return [json.dumps(floors)]


FORMS = [sentences, diagram, numbered_rows, bare_rows, nested_lists, lists_on_one_line]


def damaged(text):
    texts = {text[:at] + new + text[at + 1 :] for at in range(len(text)) for new in REPLACEMENTS}
    texts |= {text[:end] for end in range(text.rfind("\n") + 2, len(text))}
    return sorted(texts - {text})


def floors_read(text):
    """The items on each floor and the elevator's floor, or None after any message."""
    warnings = []
    try:
        layout = parse_layout(text, on_warning=warnings.append)
    except InputError:
        return None
    floors = [[] for _ in layout.places]
    for name, floor in layout.starts.items():
        floors[floor - 1].append(name[0].upper() + name.split()[-1][0].upper())
    return None if warnings else (floors, layout.elevator)


def is_well_formed(text, form, floors):
    """Whether the text is the form's own for these floors, empty ones below the fifth aside."""

    def rows(lines):
        return [sorted(re.findall(r"\w+|[.\[\]]", line)) for line in lines if line.strip()]

    tops = [top for top in range(1, 5) if not any(floors[top:]) and len(floors) == 4]
    return any(rows(text.split("\n")) == rows(form(floors[:top])) for top in [*tops, len(floors)])


def count(form, show):
    counts = Counter(cases=0, silent=0, well_formed=0)
    for floors in LAYOUTS:
        right = [sorted(items) for items in floors], 1
        for text in damaged("\n".join(form(floors))):
            counts["cases"] += 1
            found = floors_read(text)
            if found is None or ([sorted(items) for items in found[0]], found[1]) == right:
                continue
            counts["silent"] += 1
            if is_well_formed(text, form, found[0]):
                counts["well_formed"] += 1
            elif show:
                print(repr(text))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="print the other silent texts")
    options = parser.parse_args()
    ours = {form.__name__: count(form, options.list) for form in FORMS}
    print("| Form | Cases | Silent | Of these, well formed |")
    print("|---|---|---|---|")
    for name, counts in ours.items():
        figures = f"{counts['cases']:,} | {counts['silent']} | {counts['well_formed']}"
        print(f"| {name.replace('_', ' ')} | {figures} |")


if __name__ == "__main__":
    main()
