// The rule and the scores, as in boards/model/check.py, penalty.py and structure.py.
//
// A board is { shape, cells }, and its `cells` are never changed in place. A cell holds a number,
// or else a mark: BLANK, a choice such as "5+6+7", or OUTSIDE. The first two leave it open.

const BLANK = "?";
const OUTSIDE = "*";
const MAX_MISSING_NAMED = 12;

const isMark = (content) => typeof content === "string";
const isOpen = (content) => isMark(content) && content !== OUTSIDE;

const reports = new WeakMap();

// The scores, the bad cells and the penalty edges. `values` has 0 for a mark.
function reportOn(board) {
  if (reports.get(board.cells)?.shape !== board.shape) reports.set(board.cells, examine(board));
  return reports.get(board.cells);
}

function examine({ shape, cells }) {
  const values = cells.map((content) => (isMark(content) ? 0 : content));
  const report = { shape, values, sum: 0, raw: 0, weighted: 0, bad: [], penaltyEdges: [] };
  report.open = cells.filter(isOpen).length;
  report.outside = cells.filter((content) => content === OUTSIDE).length;
  const lastSeenBy = new Int32Array(largest(values) + 1).fill(NO_CELL);
  values.forEach((value, cell) => {
    if (!value) return;
    report.sum += value;
    report.raw += value - 1;
    report.weighted += shape.weights?.[value - 1] ?? 0;
    let supplied = 0; // a marked neighbour may yet supply one value
    for (const other of shape.neighbours[cell]) {
      const beside = values[other];
      if (!beside) {
        supplied += 1;
      } else if (beside < value && lastSeenBy[beside] !== cell) {
        lastSeenBy[beside] = cell;
        supplied += 1;
      } else if (beside < value || (beside === value && other < cell)) {
        report.penaltyEdges.push([other, cell]);
      }
    }
    if (supplied < value - 1 || value > shape.cap) report.bad.push(cell);
  });
  report.isValid = !report.bad.length && !report.open && !report.outside;
  report.penalty = report.isValid ? shape.edgeCount - report.raw : null;
  report.score = shape.weights ? report.weighted : report.raw;
  return report;
}

// What is wrong with a bad cell, to follow "the 5".
function faultOf({ shape, values }, cell) {
  if (values[cell] > shape.cap) return `is above the highest value, ${shape.cap}`;
  const seen = new Set(shape.neighbours[cell].map((other) => values[other]));
  const missing = range(values[cell] - 1, 1).filter((lower) => !seen.has(lower));
  if (missing.length > MAX_MISSING_NAMED) return `lacks ${missing.length} lower values`;
  return `lacks ${missing.join(", ")}`;
}

function supportsOf({ shape, values }, cell) {
  return shape.neighbours[cell].filter((other) => values[other] && values[other] < values[cell]);
}

// The cells that lose a value they need, directly or not, if the given cells are taken away.
function dependentsOf({ shape, values }, cells) {
  const lost = new Set(cells);
  for (const gone of lost) {
    if (!values[gone]) continue;
    const isSpare = (other) => values[other] === values[gone] && !lost.has(other);
    for (const above of shape.neighbours[gone]) {
      if (values[above] > values[gone] && !shape.neighbours[above].some(isSpare)) lost.add(above);
    }
  }
  return [...lost].slice(cells.length);
}

// Each group of adjoining high cells, as { kind, cells, edges }.
function chainsOf({ shape, values }) {
  const least = shape.leastChainValue;
  const linksOf = (cell) => shape.neighbours[cell].filter((other) => values[other] >= least);
  const seen = new Set();
  const chains = [];
  values.forEach((value, start) => {
    if (value < least || seen.has(start)) return;
    const cells = new Set([start]);
    const degrees = [];
    const edges = [];
    for (const cell of cells) {
      const links = linksOf(cell);
      seen.add(cell);
      degrees.push(links.length);
      for (const other of links) {
        cells.add(other);
        if (other < cell) edges.push([other, cell]);
      }
    }
    chains.push({ kind: chainKind(degrees), cells, edges });
  });
  return chains;
}

function chainKind(degrees) {
  if (largest(degrees) > 2) return "tangle";
  return degrees.every((degree) => degree === 2) ? "loop" : "chain";
}

// The cells at which two boards of one shape differ.
function differences(first, second) {
  if (first === second) return [];
  const cells = [];
  first.forEach((content, cell) => {
    if (content !== second[cell]) cells.push(cell);
  });
  return cells;
}

function isSameBoard(first, second) {
  return first?.shape === second.shape && !differences(first.cells, second.cells).length;
}
