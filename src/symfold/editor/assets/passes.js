// Dobrichev's reduction from a root, and his passes one by one, as previews.

function canReduce() {
  const board = currentBoard();
  return isPlainHexagon(board.shape) && reportOn(board).isValid && state.selection.size === 1;
}

function isPlainHexagon({ definition, cap }) {
  const { kind, wrap, blocked, weights } = definition;
  return kind === "hex" && !wrap && !blocked.length && !weights && cap >= 7;
}

const reduceFromRoot = explained(() =>
  whileSearching(async (signal) => {
    const { index } = state;
    const board = currentBoard();
    const [root] = state.selection;
    const forward = byId("direction").value === "forward";
    const fields = { board: formatWithHeader(board), root, forward };
    say("Reducing and dragging\u2026 The first time, the method has to be compiled.");
    const { steps } = await follow("passes", fields, signal, () => {});
    say("");
    openBoard(index);
    showPass({ index, start: board, steps }, 1);
  }),
);

// The first step is the start, and each later one holds only the cells that it changes.
function showPass(cycle, place) {
  const { index, start, steps } = cycle;
  const cells = start.cells.slice();
  for (const { changed, values } of steps.slice(0, place + 1)) {
    changed.forEach((cell, number) => (cells[cell] = values[number]));
  }
  const region = differences(start.cells, cells);
  const proposal = { index, board: { shape: start.shape, cells }, region, knownLocks: NO_LOCKS };
  const preview = previewOf(proposal);
  const spared = new Set(cellsAgainstLocks(proposal));
  const gain = reportOn(preview.board).raw - reportOn(start).raw;
  const last = steps.length - 1;
  const captions = [
    `Step ${place} of ${last}, ${steps[place].caption}.`,
    `Score against the start: ${gain < 0 ? "" : "+"}${gain}.`,
  ];
  if (spared.size) captions.push(`Your locks hold ${count(spared.size, "cell")} back.`);
  const goTo = (other) => (other === place ? null : () => showPass(cycle, other));
  showPreview({
    ...preview,
    changed: steps[place].changed.filter((cell) => !spared.has(cell) && !preview.locked.has(cell)),
    legend: "Changed by this step",
    caption: captions.join(" "),
    actions: {
      Back: goTo(Math.max(0, place - 1)),
      Next: goTo(Math.min(last, place + 1)),
      Last: goTo(last),
      "Use it": () => takeProposal("passes", proposal),
    },
  });
}

function setUpPasses() {
  byId("reduce").onclick = () => reduceFromRoot();
  onRefresh(() => {
    byId("passes-section").hidden = !isPlainHexagon(currentBoard().shape);
    byId("reduce").disabled = !canReduce() || !isConnected || Boolean(stopper || state.preview);
  });
}
