// Boards that the server proposes and the user may take: results that had to wait, and passes.
//
// A proposal is { index, board, region, knownLocks }. Taking it copies the cells of its `region` to
// the board at `index`, whatever has been done to that since. Locks hold, whenever they were set.

// The board at the proposal's index, if it still has the proposal's shape.
function targetOf({ index, board }) {
  return work.boards[index]?.shape === board.shape ? work.boards[index] : null;
}

// The cells that the proposal would change against a lock of which it knew nothing.
function cellsAgainstLocks(proposal) {
  const target = targetOf(proposal);
  if (!target) return [];
  const { index, board, region, knownLocks } = proposal;
  const unknown = (kind) => {
    const known = new Set(knownLocks[kind]);
    return work.locksOf(index)[kind].filter((each) => !known.has(each));
  };
  const layers = unknown("layers");
  const locked = lockedCells(target, { cells: unknown("cells"), layers });
  return region.filter((cell) => {
    const [now, proposed] = [target.cells[cell], board.cells[cell]];
    return now !== proposed && !isOpen(now) && (locked.has(cell) || layers.includes(proposed));
  });
}

// The board that taking the proposal would give now.
function outcomeOf(proposal) {
  const { board, region } = proposal;
  const cells = (targetOf(proposal) ?? board).cells.slice();
  const spared = new Set(cellsAgainstLocks(proposal));
  for (const cell of region) {
    if (!spared.has(cell)) cells[cell] = board.cells[cell];
  }
  return { shape: board.shape, cells };
}

// The fields of a preview that show the proposal as it would be taken.
function previewOf(proposal) {
  const target = targetOf(proposal);
  const locked = target ? lockedCells(target, work.locksOf(proposal.index)) : new Set();
  return { board: outcomeOf(proposal), locked };
}

function takeProposal(label, proposal) {
  openBoard(proposal.index);
  takeBoards(label, [outcomeOf(proposal)]);
}
