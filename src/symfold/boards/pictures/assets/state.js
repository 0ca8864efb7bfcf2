// What this tab shows of the work. Whatever changes either calls `refresh`.

const DATA = JSON.parse(document.getElementById("data").textContent);

const byId = (id) => document.getElementById(id);

// The boards of the library's `boards_data`.
function boardsFrom({ shapes, boards }) {
  const built = shapes.map(shapeOf);
  return boards.map(({ shape, cells }) => ({ shape: built[shape], cells }));
}

const openingBoards = boardsFrom(DATA.entry);
let work = new Work(openingBoards, DATA.version);

const state = {
  index: 0, // of the board in hand
  selection: new Set(),
  cursor: null, // the cell selected last
  pointed: null, // the cell under the mouse
  blamed: [], // cells circled as the cause of what the message says
  view: DATA.opening.view,
  layer: DATA.opening.layer,
  hiddenLayers: new Set(),
  showsPenalties: true,
  // Shown in place of the board, and not edited: { board, changed, caption, actions }. It may add
  // its `locked` cells, and the `legend` of its changed ones.
  preview: null,
};

const currentBoard = () => work.boards[state.index];
const shownBoard = () => state.preview?.board ?? currentBoard();

const refreshers = [];
let lastShape = null;

function onRefresh(refresher) {
  refreshers.push(refresher);
}

function refresh() {
  state.index = Math.min(state.index, work.boards.length - 1);
  if (shownBoard().shape !== lastShape) {
    lastShape = shownBoard().shape;
    forgetCells();
  }
  for (const refresher of refreshers) refresher();
}

function forgetCells() {
  state.selection = new Set();
  state.cursor = null;
  state.pointed = null;
  state.blamed = [];
}

function openBoard(index) {
  if (index !== state.index) forgetCells();
  state.index = index;
  state.preview = null;
  refresh();
}

function showPreview(preview) {
  state.preview = preview;
  refresh();
}

// Call this after any change to `work`.
function workChanged() {
  state.blamed = [];
  keepWork();
  refresh();
}
