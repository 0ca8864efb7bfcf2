// Solve, Repair and Improve. A search changes the board as it goes, as one step of the history,
// for as long as the user changes neither it nor its locks. After that its result waits.

let stopper = null; // the AbortController of the running search

// Runs one search at a time, with the Stop button in the place of Solve.
async function whileSearching(search) {
  stopper = new AbortController();
  state.blamed = [];
  refresh();
  try {
    await search(stopper.signal);
  } catch (error) {
    if (error.name !== "AbortError") throw error;
    say("Stopped.");
  } finally {
    stopper = null;
    refresh();
  }
}

class BoardSearch {
  constructor(label, free) {
    this.label = label;
    this.id = Math.random();
    this.index = state.index;
    this.original = currentBoard();
    this.expected = this.original; // the board as this search last left it
    this.latest = {}; // the last message that had a board
    this.isOvertaken = false;
    this.locks = work.locksOf(this.index);
    this.fields = { board: formatWithHeader(this.original), free, lockedLayers: this.locks.layers };
  }

  get result() {
    return { shape: this.original.shape, cells: this.latest.cells };
  }

  // A repair is free to change any cell, but its region is only those that it has changed.
  get proposal() {
    const { cells } = this.original;
    const region = new Set([
      ...(this.label === "repair" ? [] : this.fields.free),
      ...differences(cells, this.latest.cells),
      ...differences(cells, this.expected.cells),
    ]);
    return { index: this.index, board: this.result, region: [...region], knownLocks: this.locks };
  }

  get isBoardEdited() {
    return !isSameBoard(work.boards[this.index], this.expected);
  }

  get isOnShow() {
    return state.index === this.index && !state.preview;
  }

  // A message about a board that is not on show names it.
  say(text, tone) {
    const name = work.boards.length > 1 ? `Board ${this.index + 1}` : "Your board";
    say(this.isOnShow ? text : `${name}: ${text}`, tone);
  }

  async run(path, doing, signal) {
    say(`${doing}\u2026`);
    let last;
    try {
      last = await follow(path, this.fields, signal, (message) => {
        this.take(message);
        if (this.isOvertaken) this.say(`${doing}\u2026 The result will wait for you.`);
        else if (this.latest.cells) this.say(`${doing}\u2026 ${this.standing()}`);
      });
    } catch (error) {
      if (!this.latest.cells) throw error;
      return this.conclude(signal.aborted ? "Stopped. " : `${error.message} `);
    }
    this.take(last);
    if (last.impossible) this.blame(last);
    else if (this.latest.cells) this.conclude("");
    else this.say("No completion was found in the time allowed. Try a smaller region.", "bad");
  }

  take(message) {
    if (!message.cells) return;
    this.latest = message;
    this.isOvertaken ||= this.isBoardEdited || cellsAgainstLocks(this.proposal).length > 0;
    if (this.isOvertaken || isSameBoard(this.expected, this.result)) return;
    work.changeCells(this.label, this.index, message.cells, this.id);
    this.expected = this.result;
    workChanged();
  }

  // The score of the result, and what is proved of it.
  standing() {
    const before = reportOn(this.original);
    const { score, shape } = reportOn(this.result);
    const gain = before.isValid && score > before.score ? ` (+${score - before.score})` : "";
    const scored = `${shape.weights ? "Weighted sum" : "Raw score"} ${score}${gain}`;
    if (!this.latest.optimal)
      return `${scored}, not proved best: the bound is ${this.latest.bound}.`;
    return `${scored}, proved best ${this.isUnrestricted ? "for this shape" : "there"}.`;
  }

  // Whether the search is over every board of the shape.
  get isUnrestricted() {
    const { free, lockedLayers } = this.fields;
    const { cells } = this.original;
    const restricts = (content) => isMark(content) && content !== BLANK;
    if (this.label === "repair" || lockedLayers.length || cells.some(restricts)) return false;
    return free.length === cells.length;
  }

  conclude(opening) {
    if (this.isOvertaken || this.isBoardEdited) return this.holdBack(opening);
    const changed = differences(this.original.cells, this.latest.cells).length;
    const tone = this.latest.optimal ? "good" : "plain";
    const what = changed ? count(changed, "cell") : "Nothing";
    this.say(`${opening}${what} changed. ${this.standing()}`, tone);
  }

  holdBack(opening) {
    const { id, label, proposal } = this;
    const target = targetOf(proposal);
    const isNew = (cell) => target?.cells[cell] !== this.latest.cells[cell];
    if (!proposal.region.some(isNew))
      return this.say(`${opening}Your changes are kept, and the result adds nothing to them.`);
    addWaiting({ ...proposal, id, label, standing: this.standing() });
    this.say(`${opening}You changed the board or its locks meanwhile, so a result is waiting.`);
  }

  blame({ blamed, reason }) {
    const { shape } = this.original;
    let cause = "The fixed cells contradict each other.";
    if (blamed.length > 1)
      cause = `The ${blamed.length} circled cells cannot all get what they need.`;
    if (blamed.length === 1) {
      cause = `${shape.cellName(blamed[0])}: ${reason ?? "no valid neighbours give it all it needs"}.`;
    }
    const when = this.isBoardEdited ? " before your last edits" : "";
    this.say(`Impossible${when}. ${cause}`, "bad");
    if (!this.isOnShow || shownBoard().shape !== shape || !blamed.length) return;
    state.blamed = blamed;
    camera.reveal(shape.centres[blamed[0]]);
  }
}

function unlockedAmong(cells) {
  const locked = lockedCells();
  return [...cells].filter((cell) => !locked.has(cell));
}

const allUnlocked = () => unlockedAmong(range(currentBoard().shape.size));

// Open cells are always filled. Solve also frees the selection; with neither, the whole board.
// Beside open cells, a lone selected cell is not freed: it is most likely the one just typed.
function cellsToSolve() {
  const { open } = reportOn(currentBoard());
  if (open && state.selection.size <= 1) return [];
  return state.selection.size ? unlockedAmong(state.selection) : allUnlocked();
}

const search = explained((path, label, doing, free) =>
  whileSearching((signal) => new BoardSearch(label, free).run(path, doing, signal)),
);

function describeSolve() {
  const { cells } = currentBoard();
  const { open, outside } = reportOn(currentBoard());
  const free = cellsToSolve().filter((cell) => !isMark(cells[cell])).length;
  const whole = outside ? "the whole area" : "the whole board";
  const parts = [];
  if (open) parts.push(count(open, "open cell"));
  if (free && state.selection.size) parts.push(count(free, "selected cell"));
  else if (free) parts.push(free + outside === cells.length ? whole : "all that is not locked");
  return parts.length ? `Solve finds the best values for ${parts.join(" and ")}.` : "";
}

function showSolverControls() {
  const { bad, isValid } = reportOn(currentBoard());
  const isReady = isConnected && !stopper && !state.preview;
  const hint = describeSolve();
  byId("solve-hint").textContent = hint || "Every cell that Solve would change is locked.";
  byId("solve").title = hint;
  byId("solve").disabled = !isReady || !hint;
  byId("solve").hidden = Boolean(stopper);
  byId("stop").hidden = !stopper;
  byId("repair").disabled = !isReady || !bad.length;
  byId("improve").disabled = !isReady || !isValid;
}

// Solve and Stop take each other's place, so the second click of a double click would hit the other.
function onFirstClick(action) {
  return ({ detail }) => detail < 2 && action();
}

function setUpSolver() {
  const solve = () => search("solve", "solution", "Solving", cellsToSolve());
  const stop = () => stopper.abort();
  byId("commands").append(
    button("Solve", onFirstClick(solve), { id: "solve", className: "primary" }),
    button("Stop", onFirstClick(stop), { id: "stop", className: "primary" }),
  );
  byId("repair").onclick = () => search("repair", "repair", "Repairing", allUnlocked());
  byId("improve").onclick = () => search("improve", "improvement", "Improving", allUnlocked());
  PLAIN_KEYS.s = () => byId("solve").click();
  byId("keys").append(element("dt", {}, "S"), element("dd", {}, "Solve"));
  addToLegend("Makes the request impossible", {}, circleBlamed);
  onRefresh(showSolverControls);
  onRefresh(showWaitingAlerts);
}
