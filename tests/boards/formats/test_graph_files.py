"""Graphs as NetworkX and pandas write them, and in the formats that count their nodes."""

import gzip
import random
from itertools import chain

import networkx as nx
import numpy as np
import pytest

from symfold import InputError, graph, parse_shape

STAR = graph([(1, 2), (1, 3), (1, 4)])


@pytest.fixture
def read(tmp_path):
    def read(text, name="graph.txt", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        said = []
        return parse_shape(tmp_path / name, on_warning=said.append, **options), " ".join(said)

    return read


NAMES = {
    "from 0": lambda node: node,
    "from 1": lambda node: node + 1,
    "scattered": lambda node: node * 37 % 101,
    "words": lambda node: "abcdefghijklmnop"[node] + "nn",
    "tuples": lambda node: divmod(node, 3),
    "nested tuples": lambda node: (divmod(node, 3), 7),
    "with spaces": lambda node: f"{'ABC'[node % 3]}ay node {node}",
}
DATA = {
    "none": lambda rng: {},
    "whole weights": lambda rng: {"weight": rng.randint(1, 9)},
    "weights": lambda rng: {"weight": rng.randint(1, 9) / 4},
    "colours": lambda rng: {"colour": rng.choice(["red", "blue"])},
    "both": lambda rng: {"weight": rng.randint(1, 9) / 4, "colour": rng.choice(["red", "blue"])},
}


def random_graph(seed, names, data):
    rng = random.Random(seed)
    plain = nx.gnp_random_graph(rng.randint(2, 12), rng.choice([0.2, 0.4, 0.9]), seed=seed)
    plain.add_edge(0, 1)
    for _, _, attributes in plain.edges(data=True):
        attributes.update(DATA[data](rng))
    return nx.relabel_nodes(plain, NAMES[names])


def table(network):
    return nx.to_pandas_edgelist(network)


def renamed(network):
    return table(network).rename(columns={"source": "Person", "target": "Friend"})


def keys(network):
    return list(next(iter(network.edges(data=True)))[2])


# Each writer, whether it keeps isolated nodes, and whether its files may be ambiguous.
WRITERS = {
    "gml": (lambda g, path: nx.write_gml(g, path, stringizer=str), True, False),
    "graphml": (nx.write_graphml, True, False),
    "pajek": (nx.write_pajek, True, False),
    "adjlist": (nx.write_adjlist, True, False),
    "adjlist, commas": (lambda g, path: nx.write_adjlist(g, path, delimiter=","), True, False),
    "multiline adjlist": (nx.write_multiline_adjlist, True, False),
    "bare adjlist": (lambda g, p: p.write_text("\n".join(nx.generate_adjlist(g))), True, True),
    "edgelist": (nx.write_edgelist, False, False),
    "edgelist, tabs": (lambda g, path: nx.write_edgelist(g, path, delimiter="\t"), False, False),
    "edgelist, commas": (lambda g, path: nx.write_edgelist(g, path, delimiter=","), False, False),
    "edgelist, no data": (lambda g, path: nx.write_edgelist(g, path, data=False), False, True),
    "edgelist, columns": (lambda g, path: nx.write_edgelist(g, path, data=keys(g)), False, True),
    "weighted edgelist": (nx.write_weighted_edgelist, False, True),
    "csv": (lambda g, path: table(g).to_csv(path), False, False),
    "csv, no index": (lambda g, path: table(g).to_csv(path, index=False), False, False),
    "csv, tabs": (lambda g, path: table(g).to_csv(path, sep="\t"), False, False),
    "csv, spaces": (lambda g, path: table(g).to_csv(path, sep=" "), False, False),
    "csv, European": (lambda g, path: table(g).to_csv(path, sep=";", decimal=","), False, False),
    "csv, quoted": (lambda g, path: table(g).to_csv(path, quoting=1), False, False),
    "csv, shuffled": (lambda g, path: table(g).iloc[::-1].to_csv(path), False, False),
    "csv, other names": (lambda g, path: renamed(g).to_csv(path), False, False),
    "csv, other names, tabs": (lambda g, path: renamed(g).to_csv(path, sep="\t"), False, False),
    "csv, no names": (lambda g, path: table(g).to_csv(path, header=False), False, True),
    "csv, bare": (lambda g, p: table(g).to_csv(p, header=False, index=False), False, True),
    "printed": (lambda g, path: path.write_text(table(g).to_string()), False, True),
}


def contents(nodes, edges):
    return {str(node) for node in nodes}, {frozenset(map(str, edge)) for edge in edges}


def contents_of(shape):
    return contents(shape.nodes, ((shape.nodes[a], shape.nodes[b]) for a, b in shape.links))


@pytest.mark.parametrize("writer", WRITERS)
def test_a_written_graph_comes_back_the_same_or_is_refused(writer, tmp_path):
    write, keeps_isolated_nodes, may_be_ambiguous = WRITERS[writer]
    if writer.startswith(("csv", "printed")):
        pytest.importorskip("pandas")
    path = tmp_path / "graph.txt"
    cases = [(names, data) for names in NAMES for data in DATA]
    refused = 0
    for seed, (names, data) in enumerate(cases):
        network = random_graph(seed, names, data)
        if not keeps_isolated_nodes:
            network.remove_nodes_from(list(nx.isolates(network)))
        if writer == "gml":
            network = nx.relabel_nodes(network, str)
        write(network, path)
        try:
            shape = parse_shape(path, on_warning=lambda _: None)
        except InputError:
            assert may_be_ambiguous or names == "with spaces", path.read_text()
            refused += 1
        else:
            assert contents_of(shape) == contents(network.nodes, network.edges), path.read_text()
    assert refused <= (35 if writer == "csv, no names" else 10)


@pytest.mark.parametrize("size", [1, 2, 5, 16, 62, 63, 70])
@pytest.mark.parametrize("write", [nx.to_graph6_bytes, nx.to_sparse6_bytes])
def test_graph6_and_sparse6(read, write, size):
    network = nx.gnp_random_graph(size, 0.3, seed=size)
    for header in (True, False):
        text = write(network, header=header).decode()
        assert read(text) == (graph(network.edges, network.nodes), "")


LINKS = [f'{{"source": 1, "target": {n}}}' for n in range(2, 5)]
GML = "graph\n[\n" + "".join(f"node [ id {n} ]\n" for n in range(1, 5))
GML += "".join(f"edge [ source {n} target 1 ]\n" for n in range(2, 5)) + "]"


def graphml(more=""):
    nodes = "".join(f"<node id='{n}'><data key='k'><node/></data></node>" for n in range(1, 5))
    edges = "".join(f"<edge source='1' target='{n}' directed='true'/>" for n in range(2, 5))
    return f"<graphml><key id='k'/><graph>{edges}{nodes}{more}</graph></graphml>"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (graphml(), "GraphML"),
        ('Creator "me" ' + GML[:-1] + 'comment "a\n\nb" edge [ source 2 target 1 ] ]', "GML"),
        ("// by hand\nstrict digraph {\n 1:n -> {2 3} /* and */ 4 -> 1\n}", "Graphviz DOT"),
        ('{"nodes": [1, 2, 3, 4], "edges": [' + ",".join(LINKS) + "]}", "node-link JSON"),
        ('```json\n{"nodes": [1, 2, 3, 4], "links": [' + ",".join(LINKS) + "]}\n```", "node-link"),
        ("*Vertices 4 1\n*Matrix\n1 1 1", "Pajek"),
        ("4\n1 2\n1 3\n1 4\n0", "an edge list under its counts"),
        ("Roads\n,4,3,2,1\n1,1,1,1,0\n2,0,0,0,1\n3,0,0,0,1\n4,0,0,0,1", "an adjacency matrix"),
        ("from,to,km\n1,2,5\n1,3,5\n1,4,5\nTotal,,15", "an edge list"),
        ("0 2 1 1\n2 0 0 0\n1 0 0 0\n1 0 0 0", "an adjacency matrix"),
        (",1,2,3,4\n1,0,1,1,1\n2,1,0,0,0\n3,1,0,0,0\n4,1,0,0,0", "an adjacency matrix"),
        ("% sym positive\n% 3 4 4\n1 2 5 99\n1 3 5 99\n1 4 5 99", "KONECT"),
        ("%%MatrixMarket matrix array real skew-symmetric\n4 4\n1\n2\n-1\n0\n0\n0", "Matrix"),
        ("*Vertices 4\n*Matrix\n0 1 1 1 1 0 0 0\n0 0 0 0\n0 0 0 0", "Pajek"),
        ("*Vertices 4\n*Arcslist\n1 2 3 4\n*Vector size\n*Vertices 4\n1\n1\n1\n.5", "Pajek"),
        ("p edge 4 3\nd 2 L2\nv 0 0\nn 1 5\ne 1 2\ne 1 3\ne 1 4", "DIMACS"),
        ("4\n2 3 4\n1\n1\n1", "METIS"),
        ("4 3\n1 2\n1 3\n1 4\n0 0", "an edge list under its counts"),
        ("3\n1 2\n1 3\n1 4", "an edge list under its counts"),
        ("1 2\n1 3\n1 4\n-1 -1", "an edge list"),
        ('Creator "me"\n' + GML, "GML"),
        ("*Vertices 4\n*Edges\n1 2\n1 3\n1 4", "Pajek"),
        ("% a star\n*Network s\n*Vertices 4\n*Arcs\n2 1 0.5\n*Edgeslist\n1 3 4", "Pajek"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n%\n4 4 3\n2 1\n3 1\n4 1", "Matrix"),
        ("%%MatrixMarket matrix coordinate real general\n4 4 4\n2 1 1\n1 2 1\n3 1 2\n4 1 .5", "Ma"),
        ("% a star\n4 3\n2 3 4\n1\n1\n1\n", "METIS"),
        ("4 3 011\n7 2 5 3 5 4 5\n7 1 5\n7 1 5\n7 1 5", "METIS"),
        ("p ds 4 3\n1 2\n1 3\n1 4", "DIMACS"),
        ("1 2 3 4\n2 1\n3 1\n4 1", "an adjacency list"),
        ("1: 2, 3\n4: 1", "an adjacency list"),
        ("1: [2, 3, 4]\n2: []", "an adjacency list"),
        ("4 3\n1 2 9\n1 3 9\n1 4 9", "an edge list under its counts"),
        ("4\n3\n1 2\n1 3\n1 4", "an edge list under its counts"),
        ("```csv\nfrom,to\n1,2\n1,3\n1,4\n```", "an edge list"),
        ("weight,to,from\n5,1,2\n5,1,3\n5,1,4", "an edge list"),
        ("| | source | target |\n|--:|--:|--:|\n| 0 | 1 | 2 |\n| 1 | 1 | 3 |\n| 2 | 1 | 4 |", "an"),
        ("(1, 2, {'weight': 3})\n(1, 3, {})\n(1, 4, {'tag': 'a #1'})", "an edge list"),
    ],
)
def test_the_content_tells_the_format_and_it_is_said(read, text, title):
    said = []
    assert read(text, on_read=said.append)[0] == STAR
    (line,) = said
    assert f"graph.txt: read as {title}" in line
    assert line.endswith(": 4 nodes, 3 edges")


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("4 4\n2 4\n1 3\n2 4\n1 3", {"metis": (4, 4), "edges": (4, 2)}),
        ("4 3\n0 1\n0 2\n0 3", {"counted": (4, 3), "edges": (5, 4)}),
        ("4 3\n1 2\n1 3\n1 4", {"counted": (4, 3), "edges": (4, 4)}),
        ("6\n1 2\n1 3", {"counted": (6, 2)}),
        ("1 2\n2 3\n3", {"edges": (3, 2)}),
        ("1 2\n2 3\n0", {"edges": (4, 2)}),
        ("1 2\n2 3\nTotal 2\n3 4", {"edges": (5, 4)}),
        ("ann bob\nbob cy\nthe end", {"edges": (5, 3)}),
        ("a,b,1\na,c,0\nb,c,1", {"edges": (3, 3)}),
        ("a -> b 3\na -> c 4\nb -> c 5", {"edges": (5, 3)}),
        ("# Nodes: 5 Edges: 2\n1 2\n2 3", {"edges": (3, 2)}),
        ("from,to\n1,2\nfrom,to\n1,3\n1,4", {"edges": (4, 3)}),
        ("1,5,6\n2,6,7\n3,7,8", {"edges": (6, 3)}),
        ("0 2 3\n1 0 4\n2 2 0", {"matrix": (3, 3), "edges": (3, 2)}),
        ("0 1 3\n1 0 2\n2 1 3\n3 0 2", {"adjacency": (4, 4), "edges": (4, 3)}),
        ("O" + "?" * 20, {"graph6": (16, 0), "mask": (21, 20)}),
        ("0,5,6\n1,6,7\n2,7,8", {"edges": (6, 3)}),
        ("0 1 1\n1 0 1\n1 1 0", {"mask": (6, 4), "matrix": (3, 3)}),
    ],
)
def test_where_formats_differ_the_option_settles_it(read, text, sizes):
    for name, size in sizes.items():
        with pytest.raises(InputError, match=f"--format {name}"):
            read(text)
        shape, _ = read(text, format=name)
        assert (shape.size, len(shape.edges)) == size


def test_a_suffix_settles_it_too_unless_the_content_is_of_another_format(read):
    assert read("O" + "?" * 20, "none.g6") == (graph([], range(16)), "")
    assert read("4 2\n2\n1\n4\n3", "pairs.graph") == (graph([(1, 2), (3, 4)]), "")
    assert read("3 1\n2\n1\n\n", "lone.graph") == (graph([(1, 2)], [1, 2, 3]), "")
    assert read("1 2\n1 3\n1 4", "star.graph") == (STAR, "")
    with pytest.raises(InputError, match="a mask or an adjacency matrix"):
        read("0 1 1\n1 0 0\n1 0 0", "star.adj")


@pytest.mark.parametrize(
    ("text", "with_header", "without"),
    [
        ("Person,Friend\nann,bob\nbob,cy", 3, 5),
        ("v w\na b\na c", 3, 5),
        ("0,1\n10,11\n10,12", 3, 5),
        ("source,target\nsource,ann\nann,bob", 3, 4),
        ("node1,node2\nnode2,node3", 2, 3),
    ],
)
def test_a_first_line_that_may_be_an_edge_needs_the_header_option(read, text, with_header, without):
    with pytest.raises(InputError, match="--header or --no-header") as refusal:
        read(text)
    assert refusal.value.line == 1
    assert read(text, header=True)[0].size == with_header
    assert read(text, header=False)[0].size == without


@pytest.mark.parametrize(
    ("text", "nodes", "warning"),
    [
        ("Person,Friend,Years\nann,bob,1\nbob,cy,2", 3, "ignored all columns but"),
        ('from,to,pipe\na,b,5" wide', 2, "ignored the columns"),
        ('*Vertices 2\n1 "a"\n2 "a"\n*Edges\n1 2', 2, "share a label"),
    ],
)
def test_what_cannot_change_the_answer_gets_a_warning(read, text, nodes, warning):
    shape, said = read(text)
    assert shape.size == nodes
    assert warning in said


def test_the_two_sides_of_a_konect_graph_are_numbered_apart(read):
    nodes = ["L1", "L2", "R1", "R2", "R3"]
    edges = [("L1", "R1"), ("L2", "R1"), ("L2", "R2")]
    assert read("% bip unweighted\n% 3 2 3\n1 1\n2 1\n2 2") == (graph(edges, nodes), "")
    assert read("% bip unweighted\n1 1\n2 1\n2 2") == (graph(edges, nodes[:4]), "")


def test_dot_names_and_subgraphs(read):
    text = r"""graph "g" { node [shape=box]; rankdir=LR; graphics; "a \"b\"" -- <x> -- "y" + "z"
        subgraph s { 1.5 } {x, 2} -- subgraph s { 3 } [label="--", a=b; c=d] }"""
    edges = [('a "b"', "x"), ("x", "yz"), ("x", 1.5), ("x", 3), (2, 1.5), (2, 3)]
    nodes = ["graphics", *chain(*edges)]
    assert contents_of(read(text)[0]) == contents(nodes, edges)


def test_a_suffix_counts_under_that_of_compression(tmp_path):
    (tmp_path / "pairs.graph.gz").write_bytes(gzip.compress(b"4 2\n2\n1\n4\n3"))
    assert parse_shape(tmp_path / "pairs.graph.gz") == graph([(1, 2), (3, 4)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("graph G {\n a -- b;\n", "damaged DOT: it ends too soon"),
        ("graph { a -- 2nd }", "cannot read '2nd }'"),
        ("graph { a -- b }\ngraph { c }", "second graph"),
        ('{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]}', "'2', which is not"),
        ('{"nodes": [{"id": 1}, {"id": "1"}], "links": []}', "declared twice"),
        ('{"nodes": [1], "links": [], "edges": []}', "no node-link graph"),
        ('{"nodes": [1], "links": [], "links": []}', "same key twice"),
        (graphml("<edge source='1' target='9'/>"), "'9', which is not declared"),
        (graphml("<hyperedge/>"), "hyperedge"),
        (graphml("<node id='5'><graph/></node>"), "nested"),
        (graphml("<egde source='1' target='2'/>"), "'egde' does not belong"),
        ("4 3\n1 2\n1 3\n1 4\n3 1\n1 2\n0 0", "holds 2 graphs"),
        ("1\n4 3\n1 2\n1 3\n1 4", "a count or"),
        ("5 9\n1 2\n1 3\n4 5", "a count or"),
        ("5\n3\na b\na c\na d", "a count or"),
        (",x,y,z\na,0,1,0\nb,1,0,1", "looks like a matrix"),
        (",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\nTotal,2,1,1", "looks like a matrix"),
        ("1,2\n2,3\nNaN,2", "a remark or"),
        ("from,to\n1,\n3,", "no edges"),
        ("user,item\n1,1\n1,2\n2,3", "one for each column"),
        ("% bipartite\n1 2\n2 3\n2 1", "one for each column"),
        ("Ann,Bob\nBob,Cy\nCy,ANN\nAnn,Di", "one node or two"),
        ("source,weight\nann,2\nbob,3", "name the columns"),
        ("ann bob\nrem ann\nbob cy", "a comment or an edge"),
        ("Nodes: 4\n1: 2 3\n2: 4", "a heading or"),
        ("0 2 inf\n2 0 1\ninf 1 0", "a weight or no edge"),
        ("% sym unweighted\n% 3 4 4\n1 2\n1 3", "promises 3 edges"),
        ("% sym dynamic\n1 2 1\n1 2 -1", "come and go"),
        ("p edge 2 1\ne 1 2\np edge 2 0", "second graph"),
        ("*Vertices 2\n*Edges\n1 2\n*Network b\n*Vertices 3", "second graph"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 0.0", "an edge or none"),
        ("\n".join(nx.generate_gexf(nx.path_graph(3))), "GEXF"),
        ("LEDA.GRAPH\nstring\nint\n-2", "LEDA"),
        ("1 First\n2 Second\n#\n1 2", "Trivial Graph Format"),
        ("[(0, 1), (1, 2)]", "nested list"),
        ("&DI?AO?", "digraph6"),
        ("(2,1,2), (4,3,4), (1,2,1)", "this is a board"),
        ("(1,2), (2,1)", "this is a board"),
        ("Dear Ann,\nthanks for the graph.\nYours, Bob", "a heading or"),
        ("name: star\nsize: 4", "two ends of an edge"),
        ('source,target,note\nann,bob,"two\nlines"', "two ends of an edge"),
        ("1 2 0,5\n2 3 1,5", "two ends of an edge"),
        ("0 -> 1,2\n1 -> 2", "two ends of an edge"),
        ("a pp b\nc pp d", "SIF"),
        ("a = 1\nb = 2", "two ends of an edge"),
        ("a -> b -> c\nb -> d -> e", "two ends of an edge"),
        ("(1, 2)\n(1, 3)\n(2, 3", "two ends of an edge"),
        ("New York Boston\nNew York Chicago", "two ends of an edge"),
        (GML[:-1], "damaged GML"),
        (GML.replace("source 4", "source 5"), "undefined source"),
        ("<graphml><graph><node id='a'/></graph>", "damaged GraphML"),
        ("<graphml><graph><edge source='a'/></graph></graphml>", "this edge has no target"),
        ("source,target", "no edges under the column names"),
        ("<graphml><graph/><graph/></graphml>", "second graph"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>\n<graphml/>', "entities"),
        ("*Vertices 2\n*Edges\n1 3", "1 to 2"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 3", "square"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 3", "promises 2"),
        ("*Vertices 999999999", "limit of 250,000"),
        (":~~~~~~~~", "limit of 250,000"),
        pytest.param("graph [ " + "a [ " * 99, "limit of 32", id="deep GML"),
        pytest.param("<graphml><data>" + "<a>" * 99, "limit of 32", id="deep GraphML"),
        pytest.param("(" * 99 + "1" + ")" * 99 + " 2", "limit of 32", id="deep node"),
    ],
)
def test_what_is_damaged_or_not_read_is_refused_by_name(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("write", [nx.write_adjlist, nx.write_multiline_adjlist, nx.write_graphml])
def test_a_graph_with_no_edges_keeps_its_nodes(write, tmp_path):
    write(nx.empty_graph([1, 2, 3]), tmp_path / "graph.txt")
    assert parse_shape(tmp_path / "graph.txt") == graph([], [1, 2, 3])


@pytest.mark.parametrize("head", ["", "source,target\n"])
@pytest.mark.parametrize("name", ["A - B", "a->b", "ann;e", "a\tb", "a|b", "Room #1"])
def test_a_name_may_hold_any_separator_but_the_files_own(read, head, name):
    edges = [("x", "y"), ("y", name), (name, "z"), ("z", "x"), ("x", "w")]
    assert read(head + "\n".join(map(",".join, edges))) == (graph(edges), "")


@pytest.mark.parametrize("names", ["node3 node1 node2", "neck head tail", "a b c"])
def test_nodes_may_be_named_like_columns(read, names):
    a, b, c = names.split()
    assert read(f"{a} {b}\n{b} {c}\n{c} {a}")[0] == graph([(a, b), (b, c), (c, a)])


@pytest.mark.parametrize("write", [nx.write_adjlist, nx.write_multiline_adjlist, nx.write_edgelist])
@pytest.mark.parametrize("name", ["a-{}", "10.0.0.{}", "{}.5", "-1{}"])
def test_names_and_data_may_hold_punctuation(read, tmp_path, write, name):
    network = nx.relabel_nodes(nx.cycle_graph(4), name.format)
    nx.set_edge_attributes(network, "x: [1, y", "label")
    write(network, tmp_path / "written")
    shape, said = read((tmp_path / "written").read_text())
    assert (contents_of(shape), said) == (contents(network.nodes, network.edges), "")


def test_a_negative_node_is_no_title(read):
    assert read("-1 1 0.5\n1 2 0.5\n2 3 0.5")[0].size == 4


def test_numpy_writes_whole_numbers_with_exponents(tmp_path):
    edges = [(1, 2), (2, 3), (3, 10), (10, 125)]
    np.savetxt(tmp_path / "graph.txt", edges)
    assert parse_shape(tmp_path / "graph.txt") == graph(edges)


def test_a_damaged_metis_file_names_its_fault(read):
    with pytest.raises(InputError, match="node 1 lists 4, but 4 does not list 1"):
        read("4 3\n2 3 4\n1\n1\n2", "star.graph")


def test_with_no_handler_a_warning_goes_to_python(tmp_path):
    (tmp_path / "loop.txt").write_text("1 1\n1 2\n2 3")
    with pytest.warns(UserWarning, match="self-loop"):
        parse_shape(tmp_path / "loop.txt")
