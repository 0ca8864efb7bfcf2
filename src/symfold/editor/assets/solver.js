// Solve, Repair and Improve. A search changes the board as it goes, as one step of the history,
// for as long as the user does not. After that its result is only offered.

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
    const lockedLayers = work.locksOf(this.index).layers;
    this.fields = { board: formatWithHeader(this.original), free, lockedLayers };
  }

  get result() {
    return { shape: this.original.shape, cells: this.latest.cells };
  }

  async run(path, doing, signal) {
    say(`${doing}\u2026`);
    let last;
    try {
      last = await follow(path, this.fields, signal, (message) => {
        this.take(message);
        if (this.latest.cells) say(`${doing}\u2026 ${this.standing()}`);
      });
    } catch (error) {
      if (!this.latest.cells) throw error;
      return this.conclude(signal.aborted ? "Stopped. " : `${error.message} `);
    }
    this.take(last);
    if (last.impossible) this.blame(last);
    else if (this.latest.cells) this.conclude("");
    else say("No completion was found in the time allowed. Try a smaller region.", "bad");
  }

  take(message) {
    if (!message.cells) return;
    this.latest = message;
    this.isOvertaken ||= !isSameBoard(work.boards[this.index], this.expected);
    if (this.isOvertaken || isSameBoard(this.expected, this.result)) return;
    work.changeCells(this.label, this.index, message.cells, { id: this.id, isMarked: true });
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
    const restricts = (content) => isOpen(content) && content !== BLANK;
    if (this.label === "repair" || lockedLayers.length || cells.some(restricts)) return false;
    return free.length === cells.length;
  }

  conclude(opening) {
    const changed = differences(this.original.cells, this.latest.cells);
    const tone = this.latest.optimal ? "good" : "plain";
    if (!changed.length) return say(`${opening}Nothing changed. ${this.standing()}`, tone);
    if (!this.isOvertaken) {
      return say(`${opening}${count(changed.length, "cell")} changed. ${this.standing()}`, tone);
    }
    setAlert("result", "You edited the board during the search, so its result was held back.", {
      "Show it": () => this.offer(),
      Dismiss: () => setAlert("result", null),
    });
    say(`${opening}Your edits are kept.`);
  }

  offer() {
    const board = this.result;
    const inHand = work.boards[this.index];
    const changed = inHand?.shape === board.shape ? differences(inHand.cells, board.cells) : [];
    const use = () => {
      setAlert("result", null);
      takeBoards(this.label, [board]);
    };
    openBoard(this.index);
    showPreview({ board, changed, caption: this.standing(), actions: { "Use it": use } });
  }

  blame({ blamed, reason }) {
    const { shape } = this.original;
    let cause = "The fixed cells contradict each other.";
    if (blamed.length > 1)
      cause = `The ${blamed.length} circled cells cannot all get what they need.`;
    if (blamed.length === 1) {
      cause = `${shape.cellName(blamed[0])}: ${reason ?? "no valid neighbours give it all it needs"}.`;
    }
    say(`Impossible. ${cause}`, "bad");
    if (state.index !== this.index || shownBoard().shape !== shape || !blamed.length) return;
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
  const { open } = reportOn(currentBoard());
  const free = cellsToSolve().filter((cell) => !isOpen(cells[cell])).length;
  const parts = [];
  if (open) parts.push(count(open, "open cell"));
  if (free && state.selection.size) parts.push(count(free, "selected cell"));
  else if (free) parts.push(free === cells.length ? "the whole board" : "all that is not locked");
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

function setUpSolver() {
  const solve = () => search("solve", "solution", "Solving", cellsToSolve());
  byId("commands").append(
    button("Solve", solve, { id: "solve", className: "primary" }),
    button("Stop", () => stopper.abort(), { id: "stop", className: "primary" }),
  );
  byId("repair").onclick = () => search("repair", "repair", "Repairing", allUnlocked());
  byId("improve").onclick = () => search("improve", "improvement", "Improving", allUnlocked());
  PLAIN_KEYS.s = () => byId("solve").click();
  byId("keys").append(element("dt", {}, "S"), element("dd", {}, "Solve"));
  addToLegend("Makes the request impossible", {}, circleBlamed);
  onRefresh(showSolverControls);
}
