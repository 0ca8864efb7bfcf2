"""Records the pins in `pins/` from a release. They change only when a new release is pinned.

From `tests/`, with the interpreter of an environment that has the release, and its source:

    PYTHON -m release.record SOURCE
"""

import importlib
import json
import re
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from release import describe

PINS = Path(__file__).parent / "pins"
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXTRA_FILES = {
    "invalid.txt": "(1,1), (1,3,1), (1,1)\n",
    "impossible.txt": "(7,?), (?,?,?), (?,?)\n",
    "bad-plan.txt": "ferryman, wolf\n",
    "one-pair.txt": "The first floor contains a tin generator and a tin-compatible microchip.\n"
    "The second floor contains nothing relevant.\n",
    "one-trip.txt": "up: tin generator, tin microchip\n",
}
JSON_COMMANDS = [
    "board solve hex:3 --method sat",
    "board solve examples/petersen.txt --weights 1,3,4,9 --method sat",
    "board contest --orders 3 --method sat",
    "board check examples/entry.txt --details",
    "board check invalid.txt",
    "board complete examples/partial-hex4.txt",
    "board complete examples/partial-corner.txt",
    "board complete impossible.txt",
    "board prove square:2-3 --count --list",
    "board prove hex:3 --layers 2",
    "board prove king:4 --dominate",
    "board tile square --period 2x2",
    "board tile square --period 2x2 --cut square:3",
    "elevator examples/elevator.txt --part 1 --plan",
    "elevator one-pair.txt --part 1 --count",
    "elevator one-pair.txt --part 1 --check one-trip.txt",
    "crossing --list",
    "crossing missionaries --plan --count",
    "crossing missionaries --size 4",
    "crossing bridge-and-torch",
    "crossing wolf-goat-cabbage --check examples/wolf-plan.txt",
    "crossing wolf-goat-cabbage --check bad-plan.txt",
    "store import new.db examples/entry.txt",
]
# Each has a shape of its own, and several are cut short, so that there is work to resume.
STORED_RUNS = [
    "board solve hex:9 --method sat --work 6",
    "board solve hex:6 --method drag --batch 5 --work 4",
    "board solve king:7 --method anneal --work 2",
    "board solve examples/courtyard.txt --max-value 3 --work 4",
    "board solve examples/petersen.txt --weights 1,3,4,9",
    "board contest --orders 7-8 --work 6",
    "board prove square:5",
    "board prove square:7 --work 2",
    "board prove hex:5 --layers 2",
    "board prove king:5 --dominate",
    "board complete examples/partial-square.txt",
    "board tile square --period 3x3 --most 2",
]
STORE_READERS = ["store status release.db --log", "store export release.db --all"]


def symfold(line, folder):
    command = [sys.executable, "-m", "symfold", *shlex.split(line), "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.stdout, (line, done.stderr)
    return done


def records(line, folder):
    return [json.loads(record) for record in symfold(line, folder).stdout.splitlines()]


def write_files(files, folder):
    (folder / "examples").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)


def library():
    names = {}
    for module_name in [*describe.PACKAGES, describe.TABLES]:
        module = importlib.import_module(module_name)
        for name in describe.public_names(module_name):
            names[f"{module_name}.{name}"] = describe.definition(getattr(module, name))
    results = {name: describe.result(value) for name, value in describe.sample_results().items()}
    return {"names": names, "results": results}


def json_output(folder):
    described = {}
    for line in JSON_COMMANDS:
        done = symfold(line, folder)
        described[line] = {"code": done.returncode, "fields": describe.json_fields(done.stdout)}
    return described


def store(folder):
    """What each run printed and what the store then held. Also writes `store.sql`."""
    runs = {line: records(f"{line} --workers 1 --store release.db", folder) for line in STORED_RUNS}
    symfold("store import release.db examples/entry.txt", folder)
    with closing(sqlite3.connect(folder / "release.db")) as database:
        lines = list(database.iterdump())
        for pragma in ("application_id", "user_version", "journal_mode"):
            (value,) = database.execute(f"PRAGMA {pragma}").fetchone()
            lines.append(f"PRAGMA {pragma} = {value};")
    (PINS / "store.sql").write_text("\n".join(lines) + "\n")
    return {"runs": runs, "contents": {line: records(line, folder) for line in STORE_READERS}}


def save(name, pins):
    """Two levels are spread over lines, so that each pin has a line of its own."""
    sections = []
    for section, entries in pins.items():
        lines = [f"  {json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items()]
        sections.append(f"{json.dumps(section)}: {{\n" + ",\n".join(lines) + "\n}")
    (PINS / f"{name}.json").write_text("{\n" + ",\n".join(sections) + "\n}\n")


def load(name):
    return json.loads((PINS / f"{name}.json").read_text())


def main(source):
    PINS.mkdir(exist_ok=True)
    files = {
        f"examples/{file.name}": file.read_text() for file in sorted(source.glob("examples/*"))
    }
    pages = [source / "README.md", *sorted(source.glob("docs/*.md"))]
    blocks = {page.name: found for page in pages if (found := BLOCK.findall(page.read_text()))}
    save("manual", {"files": files | EXTRA_FILES, "pages": blocks})
    save("library", library())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(files | EXTRA_FILES, folder)
        save("commands", {"commands": describe.commands(), "json": json_output(folder)})
        save("store", store(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
