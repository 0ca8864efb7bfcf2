// The shape of a board that is being read: from its header line, or else from its rows.

// Something that the user can mend. Its message is shown as it is.
class Refusal extends Error {}

const PLAIN_RULES = { wrap: false, blocked: [], max_value: null, weights: null };
const HEADER_SETTING =
  /^(shape=\w+:\d+(x\d+)?|wrap|max-value=[1-9]\d*|weights=-?\d+(,-?\d+)*|nodes=\S*|edges=\S+)$/;

function parseHeader(line) {
  const words = line.trim().split(/\s+/);
  const odd = words.find((word) => !HEADER_SETTING.test(word));
  if (odd) throw new Refusal(`The header has "${odd.slice(0, 40)}", which is not a setting.`);
  const settings = Object.fromEntries(words.map((word) => word.split("=")));
  const [kind, size] = settings.shape.split(":");
  const [height, width = height] = size.split("x").map(Number);
  if (!Object.hasOwn(STEPS, kind) || !(height * width > 0)) {
    throw new Refusal(`The header names an unknown shape, ${settings.shape}.`);
  }
  const definition = {
    ...PLAIN_RULES,
    kind,
    wrap: "wrap" in settings,
    max_value: Number(settings["max-value"]) || null,
    weights: settings.weights?.split(",").map(Number) ?? null,
  };
  if ((kind === "graph" ? height : height * width) > 2 * MAX_CELLS) {
    throw new Refusal(`${settings.shape} has too many cells.`);
  }
  if (kind !== "graph") return { ...definition, height, width };
  return { ...definition, ...graphOf(height, settings), header: words.join(" ") };
}

// The nodes lie on a circle, since the library's layout is not at hand.
function graphOf(size, { nodes, edges = "" }) {
  const decode = (name) => (name === "%" ? "" : decodeURIComponent(name));
  const names = nodes?.split(",").map(decode) ?? range(size, 1).map(String);
  const pairs = edges === "none" ? [] : [...new Set(edges.split(","))];
  const links = pairs.map((pair) => pair.split("-").map((end) => end - 1));
  const isLink = ([low, high]) => low >= 0 && low < high && high < size;
  if (names.length !== size || !links.every(isLink)) {
    throw new Refusal("The header's nodes and edges do not fit its graph.");
  }
  const radius = Math.max(1, 0.4 * size);
  const centres = range(size).map((node) => {
    const angle = (2 * Math.PI * node) / size;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  return { height: 0, width: 0, nodes: names, links, centres };
}

function fitsRows(definition, rows) {
  const isGraph = definition.kind === "graph";
  const expected = isGraph ? [definition.nodes] : columnsOf(definition);
  const isAsLong = (row, index) => row.length === expected[index].length;
  return rows.length === expected.length && rows.every(isAsLong);
}

// The plain grid that the rows make, if any.
function gridOf(rows) {
  const count = rows.length;
  const width = rows[0].length;
  const grids = [
    { kind: "hex", height: width, width },
    { kind: "triangle", height: count, width: count },
    { kind: "square", height: count, width },
  ];
  const possible = grids.filter(
    (grid) => grid.height <= count && grid.height * grid.width <= 2 * MAX_CELLS,
  );
  const grid = possible.find((each) => fitsRows(each, rows));
  return grid && { ...PLAIN_RULES, ...grid };
}
