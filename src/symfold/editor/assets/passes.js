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
    showPass(board, steps, 1);
  }),
);

// The first step is the start, and each later one holds only the cells that it changes.
function showPass(start, steps, place) {
  const cells = start.cells.slice();
  for (const { changed, values } of steps.slice(0, place + 1)) {
    changed.forEach((cell, index) => (cells[cell] = values[index]));
  }
  const board = { shape: start.shape, cells };
  const gain = reportOn(board).raw - reportOn(start).raw;
  const { changed, caption } = steps[place];
  const last = steps.length - 1;
  const goTo = (other) => (other === place ? null : () => showPass(start, steps, other));
  showPreview({
    board,
    changed,
    caption: `Step ${place} of ${last}, ${caption}. Score against the start: ${gain < 0 ? "" : "+"}${gain}.`,
    actions: {
      Back: goTo(Math.max(0, place - 1)),
      Next: goTo(Math.min(last, place + 1)),
      Last: goTo(last),
      "Use it": () => takeBoards("passes", [board]),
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
