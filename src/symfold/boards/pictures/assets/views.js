// The views of `board draw`, as in views.py, and the scene that the painter is given.
//
// A view returns { fillOf, caption }, and may add its own `penaltyEdges` and `links`.

const COLOURS = DATA.colours;

function fillOfValue(value) {
  const fills = COLOURS.values;
  return value === 1 ? fills[0] : fills[1 + ((value - 2) % (fills.length - 1))];
}

function highlighting(cells, fill) {
  const chosen = new Set(cells);
  return (cell) => (chosen.has(cell) ? fill : COLOURS.faint);
}

const VIEWS = {
  values({ values }) {
    const isHidden = (cell) => state.hiddenLayers.has(values[cell]);
    return { fillOf: (cell) => (isHidden(cell) ? COLOURS.faint : fillOfValue(values[cell])) };
  },

  penalty({ penaltyEdges }) {
    const caption = `${count(penaltyEdges.length, "penalty edge")}. Their cells are blue.`;
    return { fillOf: highlighting(penaltyEdges.flat(), COLOURS.lightBlue), penaltyEdges, caption };
  },

  layer({ values, penaltyEdges: all }) {
    const { layer } = state;
    const cells = range(values.length).filter((cell) => values[cell] === layer);
    const penaltyEdges = all.filter(([lower]) => values[lower] === layer);
    const counts = `${count(cells.length, "cell")}, ${count(penaltyEdges.length, "penalty edge")}`;
    const caption = `Layer ${layer}, in blue: ${counts}.`;
    return { fillOf: highlighting(cells, COLOURS.blue), penaltyEdges, caption };
  },

  chains(report) {
    const chains = chainsOf(report);
    const palette = { chain: COLOURS.lightBlue, loop: COLOURS.yellow, tangle: COLOURS.alert };
    const fills = [];
    const tally = { chain: 0, loop: 0, tangle: 0 };
    for (const { kind, cells } of chains) {
      tally[kind] += 1;
      for (const cell of cells) fills[cell] = palette[kind];
    }
    const counts = [
      `${count(tally.chain, "chain")} (blue)`,
      `${count(tally.loop, "loop")} (yellow)`,
    ];
    if (tally.tangle) counts.push(`${count(tally.tangle, "tangle")} (orange)`);
    return {
      fillOf: (cell) => fills[cell] ?? COLOURS.faint,
      links: chains.flatMap((chain) => chain.edges),
      caption: `Cells of ${report.shape.leastChainValue} or more form ${counts.join(", ")}.`,
    };
  },

  dependents(report) {
    const cells = dependentsOf(report, [...state.selection]);
    const fillOfOthers = highlighting(cells, COLOURS.blue);
    let caption = `The selection has ${count(cells.length, "dependent")}, in blue.`;
    if (!state.selection.size) caption = "Select a cell to see all that depends on it.";
    const fillOf = (cell) => (state.selection.has(cell) ? COLOURS.yellow : fillOfOthers(cell));
    return { fillOf, caption };
  },

  bad({ bad }) {
    return { fillOf: () => COLOURS.faint, caption: `${count(bad.length, "bad cell")}.` };
  },
};

// The cells that the solver must leave alone.
function lockedCells(board = currentBoard(), { cells, layers } = work.locksOf(state.index)) {
  const locked = new Set(cells);
  if (!layers.length) return locked;
  board.cells.forEach((content, cell) => {
    if (layers.includes(content)) locked.add(cell);
  });
  return locked;
}

function currentScene() {
  const board = shownBoard();
  const report = reportOn(board);
  const view = VIEWS[state.view](report);
  const bad = new Set(report.bad);
  const changed = new Set(state.preview?.changed ?? work.changedCells(state.index));
  const locked = state.preview ? new Set(state.preview.locked) : lockedCells();
  const fillOf = (cell) => {
    if (bad.has(cell)) return COLOURS.bad;
    return isMark(board.cells[cell]) ? COLOURS.paper : view.fillOf(cell);
  };
  const marksOf = (cell) =>
    (changed.has(cell) ? CHANGED : 0) |
    (locked.has(cell) ? LOCKED : 0) |
    (state.selection.has(cell) ? SELECTED : 0);
  return {
    ...board,
    fillOf,
    marksOf,
    caption: view.caption ?? "",
    links: view.links ?? [],
    penaltyEdges: view.penaltyEdges ?? (state.showsPenalties ? report.penaltyEdges : []),
    blamed: state.blamed,
  };
}
