// The rule and the scores, as in boards/check.py, penalty.py and structure.py.

const BLANK = 0;

class Rules {
  constructor(shape) {
    this.shape = shape;
    this.neighbours = shape.centres.map(() => []);
    for (const [a, b] of shape.edges) {
      this.neighbours[a].push(b);
      this.neighbours[b].push(a);
    }
    this.names = shape.nodes.map((node) => `Node ${node}`);
    if (this.names.length) return;
    shape.rows.forEach((row, r) =>
      row.forEach((cell, c) => {
        if (cell >= 0) this.names[cell] = `Row ${r + 1}, cell ${c + 1}`;
      }),
    );
  }

  scores(values) {
    const filled = values.filter((value) => value !== BLANK);
    const sum = filled.reduce((total, value) => total + value, 0);
    const raw = sum - filled.length;
    const weighted = filled.reduce((total, v) => total + (this.shape.weights?.[v - 1] ?? 0), 0);
    const blanks = values.length - filled.length;
    return { sum, raw, weighted, blanks, penalty: this.shape.edges.length - raw };
  }

  // What is wrong with the cell, or "". A blank neighbour may yet supply one missing value.
  fault(values, cell) {
    const value = values[cell];
    if (value > (this.shape.cap ?? Infinity)) return "is above the highest value allowed";
    const seen = this.neighbours[cell].map((other) => values[other]);
    if (value > seen.length + 9) return "has too few neighbours";
    const missing = [];
    for (let lower = 1; lower < value; lower++) if (!seen.includes(lower)) missing.push(lower);
    const blanks = seen.filter((other) => other === BLANK).length;
    return missing.length > blanks ? `lacks ${missing.join(", ")}` : "";
  }

  // Edges between equal values, and of two edges to one lower value the outer one.
  penaltyEdges(values) {
    const { rings, edges } = this.shape;
    const unused = edges.filter(([a, b]) => values[a] === values[b] && values[a] !== BLANK);
    values.forEach((_, cell) => {
      const used = new Set();
      for (const other of this.supports(values, cell).sort((a, b) => rings[b] - rings[a])) {
        if (used.has(values[other])) unused.push([Math.min(cell, other), Math.max(cell, other)]);
        used.add(values[other]);
      }
    });
    return unused;
  }

  supports(values, cell) {
    return this.neighbours[cell].filter((c) => values[c] !== BLANK && values[c] < values[cell]);
  }

  // The cells that lose a value they need, directly or not, if these cells are taken away.
  dependents(values, cells) {
    const lost = new Set(cells);
    for (const gone of lost) {
      if (values[gone] === BLANK) continue;
      for (const above of this.neighbours[gone]) {
        const hasSpare = this.neighbours[above].some(
          (other) => values[other] === values[gone] && !lost.has(other),
        );
        if (values[above] > values[gone] && !hasSpare) lost.add(above);
      }
    }
    return [...lost].slice(cells.length);
  }

  // The contest format, with ? for a blank. `board complete` reads 12 as a choice of 1 or 2 unless
  // the shape has such values, so there a value is spelled as a choice of itself.
  text(values, forComplete) {
    const spelled = (cell) => {
      const value = values[cell];
      if (cell < 0) return "x";
      if (forComplete && value > Math.max(9, this.shape.top)) return `${value}+${value}`;
      return value === BLANK ? "?" : value;
    };
    const rows = this.shape.rows.map((row) => `(${row.map(spelled).join(",")})`);
    return this.shape.header + rows.join(", ");
  }
}
