// A shape's cells, edges and places on paper, as in boards/model/shape.py and lattice.py.
//
// A definition has the fields of the library's `Shape`. A graph's also has its `header` line, and
// the `centres` of its nodes. Distances are in units of the gap between a grid's neighbours.

const MAX_CELLS = 250000;
const NO_CELL = -1;

// Half of the directions, as [row, column]. The others are their opposites.
const HEX_STEPS = [
  [0, 1],
  [1, 1],
  [1, 0],
];
const STEPS = {
  hex: HEX_STEPS,
  triangle: HEX_STEPS,
  square: [
    [0, 1],
    [1, 0],
  ],
  king: [
    [0, 1],
    [1, 1],
    [1, 0],
    [1, -1],
  ],
  graph: [],
};

const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), -Infinity);
const modulo = (number, divisor) => ((number % divisor) + divisor) % divisor;

const knownShapes = new Map();

// Equal definitions give the same object, so shapes can be compared with ===.
function shapeOf(definition) {
  const key = `${headerOf(definition)} ${definition.blocked}`;
  if (!knownShapes.has(key)) knownShapes.set(key, new Shape(definition));
  return knownShapes.get(key);
}

function nameOf({ kind, height, width, nodes }) {
  if (kind === "graph") return `graph:${nodes.length}`;
  return height === width ? `${kind}:${height}` : `${kind}:${height}x${width}`;
}

function headerOf(definition) {
  if (definition.kind === "graph") return definition.header;
  const words = [`shape=${nameOf(definition)}`];
  if (definition.wrap) words.push("wrap");
  if (definition.max_value) words.push(`max-value=${definition.max_value}`);
  if (definition.weights) words.push(`weights=${definition.weights}`);
  return words.join(" ");
}

// The columns of each row of a whole grid.
function columnsOf({ kind, height, width }) {
  if (kind === "triangle") return range(height).map((row) => range(row + 1));
  if (kind !== "hex") return range(height).map(() => range(width));
  return range(2 * height - 1).map((row) => {
    const length = 2 * height - 1 - Math.abs(row - height + 1);
    return range(length, Math.max(0, row - height + 1));
  });
}

class Shape {
  constructor(definition) {
    this.definition = definition;
    this.isGraph = definition.kind === "graph";
    this.isHexagonal = STEPS[definition.kind] === HEX_STEPS;
    this.weights = definition.weights;
    this.edgeCount = 0;
    this.wrappedSteps = new Map(); // by "from,to": the direction in which the edge leaves the board
    if (this.isGraph) this.buildGraph();
    else this.buildGrid();
    this.size = this.centres.length;
    this.mostNeighbours = largest(this.neighbours.map((around) => around.length));
    this.cap = Math.min(definition.max_value ?? Infinity, this.weights?.length ?? Infinity);
    this.top = Math.min(this.cap, this.mostNeighbours + 1);
    this.sortNeighboursInnermostFirst();
  }

  toJSON() {
    return this.definition;
  }

  get title() {
    const { blocked, wrap, max_value, weights } = this.definition;
    const extras = [];
    if (blocked.length) extras.push(`${blocked.length} blocked`);
    if (wrap) extras.push("wrapped");
    if (max_value) extras.push(`max value ${max_value}`);
    if (weights) extras.push(`weights ${weights.join(" ")}`);
    const name = nameOf(this.definition);
    return extras.length ? `${name} (${extras.join(", ")})` : name;
  }

  // Cells of this value or more form chains and loops: 5 on a hexagon.
  get leastChainValue() {
    const degree = 2 * STEPS[this.definition.kind].length || this.mostNeighbours;
    return Math.max(degree - 1, 1);
  }

  cellName(cell) {
    if (this.isGraph) return `Node ${this.definition.nodes[cell]}`;
    const row = this.places[cell][0];
    return `Row ${row + 1}, cell ${this.rows[row].indexOf(cell) + 1}`;
  }

  buildGraph() {
    this.centres = this.definition.centres;
    this.rows = [range(this.centres.length)];
    this.neighbours = this.centres.map(() => []);
    for (const [first, second] of this.definition.links) this.link(first, second);
  }

  buildGrid() {
    const blocked = new Set(this.definition.blocked);
    const columns = columnsOf(this.definition);
    let place = 0;
    this.places = [];
    this.rows = columns.map((inRow, row) =>
      inRow.map((column) => (blocked.has(place++) ? NO_CELL : this.places.push([row, column]) - 1)),
    );
    this.centres = this.places.map((point) => this.onPaper(point));
    this.neighbours = this.places.map(() => []);
    const twinAt = this.twinFinder();
    this.places.forEach(([row, column], cell) => {
      for (const step of STEPS[this.definition.kind]) {
        const [toRow, toColumn] = [row + step[0], column + step[1]];
        const direct = this.rows[toRow]?.[toColumn - columns[toRow][0]];
        const other = direct ?? twinAt(toRow, toColumn);
        if (other === NO_CELL || other === cell || this.neighbours[cell].includes(other)) continue;
        this.link(cell, other);
        if (direct === undefined) this.noteWrap(cell, other, this.onPaper(step));
      }
    });
  }

  // A function that gives the cell which a point beyond the border stands for.
  twinFinder() {
    const { kind, height, width, wrap } = this.definition;
    if (!wrap) return () => NO_CELL;
    const count = 3 * height * (height - 1) + 1;
    let keyOf = (row, column) => modulo(row, height) * width + modulo(column, width);
    if (kind === "hex") keyOf = (row, column) => modulo(row + (3 * height - 2) * column, count);
    const twins = new Map(this.places.map((point, cell) => [keyOf(...point), cell]));
    return (row, column) => twins.get(keyOf(row, column)) ?? NO_CELL;
  }

  link(first, second) {
    this.neighbours[first].push(second);
    this.neighbours[second].push(first);
    this.edgeCount += 1;
  }

  noteWrap(from, to, [x, y]) {
    this.wrappedSteps.set(`${from},${to}`, [x, y]);
    this.wrappedSteps.set(`${to},${from}`, [-x, -y]);
  }

  onPaper([row, column]) {
    return this.isHexagonal ? [column - row / 2, (row * Math.sqrt(3)) / 2] : [column, row];
  }

  // Of two edges to the same lower value, the library counts the inner one as used.
  sortNeighboursInnermostFirst() {
    const full = 2 * STEPS[this.definition.kind].length;
    const rings = this.neighbours.map((around) => (around.length < full ? 1 : 0));
    const reached = range(this.size).filter((cell) => rings[cell]);
    for (const cell of reached) {
      for (const other of this.neighbours[cell]) {
        if (rings[other]) continue;
        rings[other] = rings[cell] + 1;
        reached.push(other);
      }
    }
    for (const around of this.neighbours) around.sort((a, b) => rings[b] - rings[a] || a - b);
  }
}
