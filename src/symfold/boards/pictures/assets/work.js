// The user's work: the boards, their locks, and one history of steps for them all.
//
// A step is { id, label, edits, kept, removed, added }. Each of its `edits` is
// { index, cells, before, after }, for a board that kept its shape. Past the first `kept` boards,
// the `removed` ones gave way to the `added` ones.

const MAX_CELLS_IN_KEPT_HISTORY = 60000;
const NO_LOCKS = { cells: [], layers: [] };

class Work {
  constructor(boards, version) {
    this.boards = boards;
    this.locks = []; // by board
    this.done = [];
    this.undone = [];
    this.wasUndo = false; // whether the last thing done was to take a step back
    this.waiting = []; // the editor's results that are neither used nor discarded yet
    this.markSaved(boards, version);
  }

  // Notes what the file holds. `version` tells one content of the file from another.
  markSaved(boards, version) {
    this.saved = boards;
    this.version = version;
  }

  isEdited(index) {
    return !isSameBoard(this.saved[index], this.boards[index]);
  }

  get hasEdits() {
    const isEdited = (_, index) => this.isEdited(index);
    return this.saved.length !== this.boards.length || this.boards.some(isEdited);
  }

  get hasUnsaved() {
    return this.hasEdits || this.waiting.length > 0;
  }

  locksOf(index) {
    return this.locks[index] ?? NO_LOCKS;
  }

  // Replaces the boards as one step, and returns it; or null if nothing changes. A step with the
  // `id` of the last one takes its place.
  change(label, boards, id = null) {
    if (id !== null && this.done.at(-1)?.id === id) this.replay(this.done.pop(), "before");
    const step = { id, label, ...this.stepTo(boards) };
    if (!step.edits.length && !step.removed.length && !step.added.length) return null;
    this.boards = boards;
    this.locks = this.locks.slice(0, step.kept);
    this.done.push(step);
    this.undone = [];
    this.wasUndo = false;
    return step;
  }

  changeCells(label, index, cells, id = null) {
    const boards = this.boards.slice();
    boards[index] = { shape: boards[index].shape, cells };
    return this.change(label, boards, id);
  }

  undo() {
    return this.move(this.done, this.undone, "before");
  }

  redo() {
    return this.move(this.undone, this.done, "after");
  }

  // The cells of this board that the last step changed. After an undo there are none.
  changedCells(index) {
    const step = this.wasUndo ? null : this.done.at(-1);
    return step?.edits.find((edit) => edit.index === index)?.cells ?? [];
  }

  stepTo(boards) {
    const edits = [];
    let kept = 0;
    for (; boards[kept] && boards[kept].shape === this.boards[kept]?.shape; kept++) {
      const old = this.boards[kept].cells;
      const fresh = boards[kept].cells;
      const cells = differences(old, fresh);
      if (!cells.length) continue;
      const before = cells.map((cell) => old[cell]);
      const after = cells.map((cell) => fresh[cell]);
      edits.push({ index: kept, cells, before, after });
    }
    return { edits, kept, removed: this.boards.slice(kept), added: boards.slice(kept) };
  }

  move(from, to, side) {
    const step = from.pop();
    if (!step) return null;
    this.replay(step, side);
    to.push(step);
    this.wasUndo = side === "before";
    return step;
  }

  // Puts the boards as they were "before" the step, or "after" it.
  replay(step, side) {
    const boards = this.boards.slice(0, step.kept);
    for (const edit of step.edits) {
      const cells = boards[edit.index].cells.slice();
      edit.cells.forEach((cell, place) => (cells[cell] = edit[side][place]));
      boards[edit.index] = { shape: boards[edit.index].shape, cells };
    }
    this.boards = boards.concat(side === "before" ? step.removed : step.added);
    this.locks = this.locks.slice(0, step.kept);
  }

  toJSON() {
    return { ...this, done: latestSteps(this.done), undone: latestSteps(this.undone) };
  }

  static parse(json) {
    const fields = JSON.parse(json);
    for (const step of [...fields.done, ...fields.undone]) {
      step.removed = revived(step.removed);
      step.added = revived(step.added);
    }
    for (const result of fields.waiting ?? []) [result.board] = revived([result.board]);
    const work = new Work(revived(fields.saved), fields.version);
    return Object.assign(work, fields, { saved: work.saved, boards: revived(fields.boards) });
  }
}

// Boards from JSON, where each shape is only a definition.
function revived(boards) {
  return boards.map(({ shape, cells }) => ({ shape: shapeOf(shape), cells }));
}

// The end of a history, cut so that keeping it after each edit stays quick.
function latestSteps(steps) {
  let room = MAX_CELLS_IN_KEPT_HISTORY;
  let first = steps.length;
  while (first > 0 && room > 0) {
    const { edits, removed, added } = steps[--first];
    for (const { cells } of [...edits, ...removed, ...added]) room -= cells.length + 20;
  }
  return steps.slice(first);
}
