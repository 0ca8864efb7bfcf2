// The results of searches during which the board or its locks were changed. They are part of the
// work, so each waits until it is used or discarded, even over a reload.
//
// Each is a proposal, with an `id`, the `label` of its step and its `standing`, as `BoardSearch`
// words it.

let alertedIds = [];

function addWaiting(result) {
  work.waiting.push(result);
  workChanged();
}

function dropWaiting({ id }) {
  work.waiting = work.waiting.filter((other) => other.id !== id);
  workChanged();
}

// What is proved of a result does not hold for a board that has only a part of it.
function captionOfWaiting(result) {
  const spared = cellsAgainstLocks(result).length;
  if (spared) return `This result predates your locks, and leaves ${count(spared, "cell")} alone.`;
  if (isSameBoard(outcomeOf(result), result.board)) return result.standing;
  return "The result in its region, and your edits elsewhere.";
}

function showWaiting(result) {
  const preview = previewOf(result);
  const use = () => {
    takeProposal(result.label, result);
    dropWaiting(result);
  };
  say("");
  openBoard(result.index);
  showPreview({
    ...preview,
    changed: differences((targetOf(result) ?? preview.board).cells, preview.board.cells),
    legend: "Differs from your board",
    caption: captionOfWaiting(result),
    actions: { "Use it": use },
  });
}

function showWaitingAlerts() {
  const ids = work.waiting.map(({ id }) => id);
  for (const id of alertedIds.filter((each) => !ids.includes(each))) setAlert(`result-${id}`, null);
  alertedIds = ids;
  for (const result of work.waiting) {
    const { id, label, region, index } = result;
    const where = work.boards.length > 1 ? ` of board ${index + 1}` : "";
    const text = `The ${label} for ${count(region.length, "cell")}${where} was held back.`;
    setAlert(`result-${id}`, text, {
      "Show it": () => showWaiting(result),
      Discard: () => dropWaiting(result),
    });
  }
}
