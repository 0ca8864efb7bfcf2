// The shape of a board that is being read: from its header line, or else from its rows.

const MAX_WEIGHT = 1e9;
const PLAIN_RULES = { wrap: false, blocked: [], max_value: null, weights: null };
const HEADER_SETTINGS = {
  shape: /^=[a-z]+:[1-9]\d{0,8}(x[1-9]\d{0,8})?$/,
  wrap: /^$/,
  "max-value": /^=[1-9]\d{0,8}$/,
  weights: /^=-?\d{1,18}(,(?!0\d)-?\d{1,18})*$/,
  nodes: /^=[^=:#]+$/,
  edges: /^=(none|[1-9]\d*-[1-9]\d*(,[1-9]\d*-[1-9]\d*)*)$/,
};

function settingsIn(words, line) {
  const settings = {};
  for (const word of words) {
    const [key] = word.split("=");
    const form = Object.hasOwn(HEADER_SETTINGS, key) && HEADER_SETTINGS[key];
    if (!form || key in settings || !form.test(word.slice(key.length)))
      throw refusal(`the header's ${quoted(word)} is unknown, malformed or repeated`, line);
    settings[key] = word.slice(key.length + 1);
  }
  return settings;
}

function parseHeader(text, line) {
  const words = text.trim().split(/\s+/);
  const settings = settingsIn(words, line);
  const [kind, size] = settings.shape.split(":");
  const [height, width = height] = size.split("x").map(Number);
  const isGraph = kind === "graph";
  const isMisnamed = size.includes("x") && kind !== "square" && kind !== "king";
  if (!Object.hasOwn(STEPS, kind) || isMisnamed || (isGraph && !settings.edges))
    throw refusal(`${quoted(settings.shape)} is no grid, nor a graph with its edges=`, line);
  const rules = {
    ...PLAIN_RULES,
    kind,
    wrap: "wrap" in settings,
    max_value: Number(settings["max-value"]) || null,
    weights: settings.weights?.split(",").map(Number) ?? null,
  };
  if (rules.wrap && (isGraph || kind === "triangle"))
    throw refusal(`a ${kind} cannot wrap around`, line);
  if (rules.weights?.some((weight) => Math.abs(weight) > MAX_WEIGHT))
    throw refusal(`a weight is past the limit of ${formatNumber(MAX_WEIGHT)}`, line);
  if ((isGraph ? height : height * width) > 2 * MAX_CELLS)
    throw refusal(`${settings.shape} has too many cells`, line);
  if (!isGraph) return { ...rules, height, width };
  return { ...rules, ...graphOf(height, settings, line), header: words.join(" ") };
}

// The nodes lie on a circle, since the library's layout is not at hand.
function graphOf(size, { nodes, edges }, line) {
  const decode = (name) => (name === "%" ? "" : decodeURIComponent(name));
  const names = nodes ? orNull(() => nodes.split(",").map(decode)) : range(size, 1).map(String);
  const pairs = edges === "none" ? [] : [...new Set(edges.split(","))];
  const links = pairs.map((pair) => pair.split("-").map((end) => end - 1));
  const isLink = ([low, high]) => low >= 0 && low < high && high < size;
  if (names?.length !== size || new Set(names).size !== size || !links.every(isLink))
    throw refusal(`the header must name ${size} different nodes, and edges between them`, line);
  const radius = Math.max(1, 0.4 * size);
  const centres = range(size).map((node) => {
    const angle = (2 * Math.PI * node) / size;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  return { height: 0, width: 0, nodes: names, links, centres };
}

function rowLengths(definition) {
  if (definition.kind === "graph") return [definition.nodes.length];
  const { kind, height, width } = definition;
  if (kind === "triangle") return range(height, 1);
  if (kind !== "hex") return range(height).map(() => width);
  return range(2 * height - 1).map((row) => 2 * height - 1 - Math.abs(row - height + 1));
}

function fitsRows(definition, rows) {
  const lengths = rowLengths(definition);
  return rows.length === lengths.length && rows.every((row, at) => row.length === lengths[at]);
}

const gridNamed = (kind, height, width = height) => ({ ...PLAIN_RULES, kind, height, width });

// The plain grid that the rows make, if any.
function gridOf(rows) {
  const width = rows[0].length;
  const grids = [
    gridNamed("square", rows.length, width),
    gridNamed("hex", width),
    gridNamed("triangle", rows.length),
  ];
  return grids.find((grid) => width && fitsRows(grid, rows));
}

function rowRefusal(draft, row, cause) {
  return refusal(`row ${row + 1} ${cause}`, lineOfRow(draft, row));
}

// The refusal that says how the rows depart from the header's shape, or else from the nearest grid.
function misfit(draft) {
  const { rows, header } = draft;
  const [name, wanted] = header ? [nameOf(header), rowLengths(header)] : nearestGrid(rows);
  const at = rows.findIndex((row, index) => index in wanted && row.length !== wanted[index]);
  const has = (number, noun, right) => `has ${count(number, noun)} where ${name} has ${right}`;
  if (at >= 0) return rowRefusal(draft, at, has(rows[at].length, "cell", wanted[at]));
  const line = lineOfRow(draft, Math.min(rows.length - 1, wanted.length));
  return refusal(`the board ${has(rows.length, "row", wanted.length)}`, line);
}

// The name and the row lengths of the grid that agrees with most rows.
function nearestGrid(rows) {
  const tally = new Map();
  for (const { length } of rows) tally.set(length, (tally.get(length) ?? 0) + 1);
  const [[usual]] = [...tally].sort((first, second) => second[1] - first[1]);
  const orders = [rows[0].length, Math.ceil(rows.length / 2)].filter((order) => order > 1);
  const grids = [
    ["a rectangle like the rest", gridNamed("square", rows.length, usual)],
    ...orders.map((order) => [`a hexagon of order ${order}`, gridNamed("hex", order)]),
    [`a triangle of order ${rows.length}`, gridNamed("triangle", rows.length)],
  ].map(([name, grid]) => [name, rowLengths(grid)]);
  const agreement = (lengths) => rows.filter((row, at) => row.length === lengths[at]).length;
  return grids.sort(([, a], [, b]) => agreement(b) - agreement(a) || a.length - b.length)[0];
}
