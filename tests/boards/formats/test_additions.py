"""Whatever is added to a well-formed file, it gives the right result or a refusal."""

import json
import random

import networkx as nx
import pytest

from symfold import InputError, parse_boards, parse_marks, parse_shape, parse_weights

REMARKS = [
    *("My data", "Friends", "the end", "END", "see above", "Note: checked twice", "Graph 1"),
    *("Exported on 2024-03-01 by Kim", "Total,{edges}", "{edges} edges", "Nodes: {nodes}"),
    *("{nodes} nodes, {edges} edges", "thanks, Kim", "(draft)", "-----", "# a comment", "% one"),
    *("Edge list", "n={nodes}", "...", "Page 1 of 1", "Source: Kim 2019", "version 2", "edges:"),
]
HEADERS = ["source target", "u v", "Person Friend", "node1 node2", "i j", "X Y", "left right"]
COUNTS = ["{nodes}", "{edges}", "{nodes} {edges}", "{nodes}\n{edges}", "1\n{nodes} {edges}"]
NOTES = [" # fine", " // fine", " (new)", " <- look"]


def additions(text, rng, separator=" ", **counts):
    """The text with a header, a count, a remark, a note or a second copy."""
    lines = text.splitlines()
    for top in HEADERS + COUNTS:
        yield top.replace(" ", separator).format(**counts) + "\n" + text
    for remark in REMARKS:
        at = rng.choice([0, rng.randrange(len(lines)), len(lines)])
        yield "\n".join([*lines[:at], remark.format(**counts), *lines[at:]])
    for note in NOTES + [" ok"] * (separator == " "):  # between commas, `cy ok` is a name
        at = rng.randrange(len(lines))
        yield "\n".join([*lines[:at], lines[at] + note, *lines[at + 1 :]])
    for between in ("\n", "\n\n"):
        yield text + between + text


def pairs(g, separator=" "):
    return "\n".join(f"{a}{separator}{b}" for a, b in g.edges)


def matrix(g, separator):
    rows = ([str(int(g.has_edge(a, b))) for b in g] for a in g)
    return "\n".join(map(separator.join, rows))


def sizes(g):
    return f"{len(g)} {len(g.edges)}"


def neighbours(g, form):
    return "\n".join(form.format(node, " ".join(map(str, g[node]))) for node in g)


NAMES = {
    "from 1": lambda node: node,
    "from 0": lambda node: node - 1,
    "letters": lambda node: "_abcdefgh"[node],
    "series": lambda node: f"v{node}",
    "words": lambda node: ["", "ada", "bo", "cy", "di", "ed", "flo", "gus", "hal"][node],
}
NUMBERED = ["from 1"]
# Each writer, with the names that its nodes may have and the options that its files need.
GRAPH_FILES = {
    "edges": (pairs, NAMES, {}),
    "commas": (lambda g: pairs(g, ","), NAMES, {}),
    "columns": (lambda g: "source,target\n" + pairs(g, ","), NAMES, {}),
    "weights": (lambda g: "\n".join(f"{a} {b} 0.5" for a, b in g.edges), NAMES, {}),
    "counted": (lambda g: f"{len(g)}\n{len(g.edges)}\n{pairs(g)}", NAMES, {}),
    "judged": (lambda g: f"{sizes(g)}\n{pairs(g)}\n0 0", NUMBERED, {}),
    "adjacency": (lambda g: neighbours(g, "{}: {}"), NAMES, {}),
    "metis": (lambda g: f"{sizes(g)}\n" + neighbours(g, "{1}"), NUMBERED, {"format": "metis"}),
    "dimacs": (lambda g: f"p ds {sizes(g)}\n{pairs(g)}", NUMBERED, {}),
    "pajek": (lambda g: f"*Vertices {len(g)}\n*Edges\n{pairs(g)}", NUMBERED, {}),
    "konect": (lambda g: f"% sym unweighted\n% {len(g.edges)} {len(g)}\n{pairs(g)}", NUMBERED, {}),
    "mtx": (
        lambda g: (
            f"%%MatrixMarket matrix coordinate pattern general\n{len(g)} {sizes(g)}\n" + pairs(g)
        ),
        NUMBERED,
        {},
    ),
    "matrix": (lambda g: matrix(g, ","), NUMBERED, {"format": "matrix"}),
    "dot": (lambda g: "graph {" + pairs(g, " -- ").replace("\n", "; ") + "}", ["words"], {}),
    "json": (lambda g: json.dumps(node_link(g), indent=1), ["words"], {}),
    "gml": (lambda g: "\n".join(nx.generate_gml(g)), ["words"], {}),
    "graphml": (lambda g: "\n".join(nx.generate_graphml(g)), ["words"], {}),
    "graph6": (lambda g: nx.to_graph6_bytes(g).decode().strip(), ["from 0"], {}),
    "sparse6": (lambda g: nx.to_sparse6_bytes(g).decode().strip(), ["from 0"], {}),
}


def node_link(g):
    links = [{"source": a, "target": b} for a, b in g.edges]
    return {"nodes": [{"id": node} for node in g], "links": links}


def connected_graph(rng):
    """In which node 1 has two neighbours, so that its first edge is not apart from the rest."""
    g = nx.star_graph([1, 2, 3])
    for node in range(4, rng.randint(5, 9)):
        g.add_edges_from((other, node) for other in rng.sample(list(g), rng.randint(1, 2)))
    return g


def contents(nodes, edges):
    return set(map(str, nodes)), {frozenset(map(str, edge)) for edge in edges}


def outcome(read, text):
    try:
        return read(text)
    except InputError:
        return None


@pytest.mark.parametrize("kind", GRAPH_FILES)
def test_graphs(kind, tmp_path):
    write, namings, options = GRAPH_FILES[kind]
    rng = random.Random(kind)

    def read(text):
        (tmp_path / "graph.txt").write_text(text)
        shape = parse_shape(tmp_path / "graph.txt", on_warning=id, **options)
        return contents(shape.nodes, ((shape.nodes[a], shape.nodes[b]) for a, b in shape.links))

    for naming in [*namings] * (2 if namings is NUMBERED else 1):
        g = nx.relabel_nodes(connected_graph(rng), NAMES[naming])
        right = contents(g.nodes, g.edges)
        text = write(g)
        assert read(text) == right, text
        separator = "," if "," in text else " "
        for variant in additions(text, rng, separator, nodes=len(g), edges=len(g.edges)):
            assert outcome(read, variant) in (right, None), variant


OUTLINES = [(3, 4, 5, 4, 3), (4, 4, 4, 4), (3, 3, 3), (5, 5, 5), (3, 3, 3, 3, 3), (1, 2, 3, 4)]
FORMS = {
    "contest": lambda rows: ", ".join(f"({','.join(row)})" for row in rows),
    "lists": lambda rows: "[" + ",\n ".join(f"[{', '.join(row)}]" for row in rows) + "]",
    "spaces": lambda rows: "\n".join(map(" ".join, rows)),
    "commas": lambda rows: "\n".join(map(",".join, rows)),
    "run together": lambda rows: "\n".join(map("".join, rows)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("cells", ["1234", "12??"], ids=["boards", "marks"])
def test_boards_and_marks(form, cells):
    rng = random.Random(form)

    def read(text):
        if "?" in cells:
            return {parse_marks(text, on_warning=id)}
        return set(parse_boards(text, on_warning=id))

    for outline in OUTLINES:
        rows = [["2", *rng.choices(cells, k=length - 1)] for length in outline]
        text = FORMS[form](rows)
        right = read(text)
        separator = "," if form == "commas" else " "
        for variant in additions(text, rng, separator, nodes=len(rows), edges=outline[-1]):
            assert outcome(read, variant) in (right, None), variant


def test_masks(tmp_path):
    rng = random.Random(0)

    def read(text):
        (tmp_path / "mask.txt").write_text(text)
        return parse_shape(tmp_path / "mask.txt", on_warning=id)

    for outline in OUTLINES:
        rows = ["." + "".join(rng.choices("..#", k=length - 1)) for length in outline]
        text = "\n".join(rows)
        right = read(text)
        assert right.size == text.count(".")
        for variant in additions(text, rng, nodes=len(rows), edges=outline[-1]):
            is_one_more_row = variant.count("...") > text.count("...")
            assert is_one_more_row or outcome(read, variant) in (right, None), variant


@pytest.mark.parametrize("text", ["10,20,30", "10 20 30", "[10, 20, 30]", "10; 20; 30"])
def test_weights(text):
    assert parse_weights(text) == (10, 20, 30)
    for variant in (f"weights {text}", f"{text} (points)", "1,000,2,000", "1,5; 2,5", "1,5 2,5"):
        with pytest.raises(InputError):
            parse_weights(variant)
