// The page's state, and what the mouse and the keyboard do to it.

const byId = (id) => document.getElementById(id);
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOST_FAULTS_LISTED = 12;

let board, rules, canvas, selection, cursor, hiddenLayers;
let isDragging = false;

function openBoard(index) {
  board = DATA.boards[index];
  board.undone ??= [];
  board.done ??= [];
  const shape = DATA.shapes[board.shape];
  const { lowest, highest, cell } = shape.opening;
  const layers = Array.from({ length: shape.top }, (_, below) => below + 1);
  rules = new Rules(shape);
  canvas = new Canvas(byId("board"), shape);
  hiddenLayers = new Set(layers.filter((layer) => layer < lowest || layer > (highest ?? layer)));
  cursor = cell;
  selection = new Set(cell === null ? [] : [cell]);
  byId("title").textContent = shape.title;
  byId("weighted-score").hidden = !shape.weights;
  byId("values").replaceChildren(...layers.map(valueButton));
  byId("layers").replaceChildren(...layers.map(layerSwitch));
  refresh();
}

function valueButton(value) {
  const button = document.createElement("button");
  button.textContent = button.dataset.value = value;
  [button.style.background, button.style.color] = coloursOf(value);
  button.onclick = thenToBoard(() => edit(() => value));
  return button;
}

function layerSwitch(layer) {
  const label = document.createElement("label");
  const box = Object.assign(document.createElement("input"), { type: "checkbox" });
  box.checked = !hiddenLayers.has(layer);
  box.dataset.layer = layer;
  box.onchange = () => {
    if (!hiddenLayers.delete(layer)) hiddenLayers.add(layer);
    refresh();
  };
  label.append(box, layer);
  return label;
}

function thenToBoard(action) {
  return () => {
    action();
    byId("board").focus({ preventScroll: true });
  };
}

function refresh() {
  const { values } = board;
  const bad = [...values.keys()].filter((cell) => rules.fault(values, cell));
  const isShown = (value) => !hiddenLayers.has(value);
  const unused = byId("penalties").checked ? rules.penaltyEdges(values) : [];
  canvas.paint(values, isShown);
  canvas.join("unused", unused.filter(([a, b]) => isShown(Math.min(values[a], values[b]))));
  canvas.ring("bad", bad, 0.92);
  showScores(rules.scores(values), bad);
  byId("undo").disabled = !board.done.length;
  byId("redo").disabled = !board.undone.length;
  byId("text").value = rules.text(values, values.includes(BLANK));
  byId("copied").textContent = "";
  explain(cursor);
}

function showScores({ sum, raw, penalty, weighted, blanks }, bad) {
  const shown = { sum, raw, weighted, penalty: blanks ? "?" : penalty, violations: bad.length };
  for (const [id, number] of Object.entries(shown)) byId(id).textContent = number;
  const state = bad.length ? "Invalid" : blanks ? "Partial" : "Valid";
  byId("status").textContent = state + (blanks ? `, ${blanks} blank` : "");
  byId("copy-contest").disabled = blanks > 0;
  const items = bad.slice(0, MOST_FAULTS_LISTED).map((cell) => {
    const fault = `the ${board.values[cell]} ${rules.fault(board.values, cell)}`;
    return Object.assign(document.createElement("li"), {
      textContent: `${rules.names[cell]}: ${fault}`,
    });
  });
  byId("faults").replaceChildren(...items);
}

// Rings the selection, what supports the cell and what depends on it.
function explain(cell) {
  const { values } = board;
  const supports = cell === null ? [] : rules.supports(values, cell);
  const dependents = cell === null ? [] : rules.dependents(values, [cell]);
  canvas.ring("halo", [...supports, ...dependents, ...selection]);
  canvas.ring("supports", supports);
  canvas.ring("dependents", dependents);
  canvas.ring("selected", [...selection]);
  if (cell === null) {
    byId("about").textContent = "Point at a cell to see what supports it and what depends on it.";
    return;
  }
  const fault = rules.fault(values, cell);
  const lower = supports.map((other) => values[other]).sort((a, b) => a - b);
  byId("about").textContent =
    `${rules.names[cell]} holds ${values[cell] || "nothing"}${fault && ` and ${fault}`}. ` +
    `Supported by (solid green): ${lower.join(", ") || "none"}. ` +
    `Cells that depend on it (dotted pink): ${dependents.length}.`;
}

function select(cell, adding) {
  if (!adding) selection.clear();
  selection.add(cell);
  cursor = cell;
  explain(cell);
}

function addToSelection(cells) {
  for (const cell of cells) selection.add(cell);
  explain(cursor);
}

// Changes each selected cell, as one step of the history.
function edit(change) {
  const changes = [...selection].map((cell) => [cell, change(board.values[cell])]);
  if (changes.every(([cell, value]) => board.values[cell] === value)) return;
  board.undone = [changes];
  replay(board.undone, board.done);
}

// Applies the last step of one list, and adds its reverse to the other.
function replay(from, to) {
  const changes = from.pop();
  if (!changes) return;
  to.push(changes.map(([cell]) => [cell, board.values[cell]]));
  for (const [cell, value] of changes) board.values[cell] = value;
  refresh();
}

const undo = () => replay(board.done, board.undone);
const redo = () => replay(board.undone, board.done);
const raise = () => edit((value) => (value >= rules.shape.top ? 1 : value + 1));
const lower = () => edit((value) => (value <= 1 ? rules.shape.top : value - 1));

async function copy(forComplete) {
  const box = byId("text");
  box.value = rules.text(board.values, forComplete);
  box.select();
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    isCopied = document.execCommand("copy");
  }
  byId("copied").textContent = isCopied ? "Copied" : "Press Ctrl+C";
}

function move(direction, adding) {
  select(cursor === null ? 0 : canvas.towards(cursor, direction), adding);
  canvas.cells[cursor].group.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function actionOf({ key, ctrlKey, metaKey, shiftKey, target }) {
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (target.matches("select, textarea, [type=range]")) return undefined;
  if (key in ARROWS) return () => move(ARROWS[key], shiftKey);
  if (/^[1-9]$/.test(key)) return () => edit(() => Number(key));
  if (["Delete", "Backspace", "?", "0"].includes(key)) return () => edit(() => BLANK);
  return { "+": raise, "=": raise, "-": lower, Escape: deselect }[key];
}

function deselect() {
  selection.clear();
  cursor = null;
  explain(null);
}

function cellUnder(event) {
  const group = event.target.closest(".cell");
  return group ? Number(group.dataset.cell) : null;
}

function zoom() {
  const { style } = byId("board");
  style.width = style.height = `${100 * 2 ** byId("zoom").value}%`;
}

function listenToBoard(svg) {
  svg.onmousedown = (event) => {
    const cell = cellUnder(event);
    isDragging = event.button === 0;
    if (cell === null) deselect();
    else select(cell, event.shiftKey);
  };
  svg.onmouseover = (event) => {
    const cell = cellUnder(event);
    isDragging &&= event.buttons === 1;
    if (isDragging && cell !== null) select(cell, true);
    else explain(cell ?? cursor);
  };
  svg.onmouseleave = () => explain(cursor);
  svg.ondblclick = raise;
  svg.oncontextmenu = (event) => {
    if (cellUnder(event) === null) return;
    event.preventDefault();
    lower();
  };
}

function listenToControls() {
  const actions = {
    undo,
    redo,
    blank: () => edit(() => BLANK),
    grow: () => addToSelection([...selection].flatMap((cell) => rules.neighbours[cell])),
    take: () => addToSelection(rules.dependents(board.values, [...selection])),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = thenToBoard(action);
  byId("copy-contest").onclick = () => copy(false);
  byId("copy-complete").onclick = () => copy(true);
  byId("penalties").onchange = refresh;
  byId("zoom").oninput = zoom;
  byId("boards").onchange = () => openBoard(byId("boards").selectedIndex);
  document.onmouseup = () => (isDragging = false);
  document.onkeydown = (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  };
}

DATA.boards.forEach(({ shape }, index) =>
  byId("boards").add(new Option(`${index + 1}: ${DATA.shapes[shape].title}`)),
);
byId("boards").hidden = DATA.boards.length === 1;
listenToBoard(byId("board"));
listenToControls();
zoom();
openBoard(0);
