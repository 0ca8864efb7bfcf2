// What the user can do to the selection and to the cells in it.

const TYPING_PAUSE_MS = 1500; // digits typed closer together than this make one number

let typing = null; // { id, number, time, selection } of the number being typed

function select(cells, isAdding = false) {
  state.selection = new Set(isAdding ? [...state.selection, ...cells] : cells);
  state.cursor = cells.at(-1) ?? (isAdding ? state.cursor : null);
  refresh();
}

function selectAll() {
  state.selection = new Set(range(shownBoard().shape.size));
  refresh();
}

function extendSelection(cells) {
  state.selection = new Set([...state.selection, ...cells]);
  refresh();
}

function widenSelection() {
  const { neighbours } = shownBoard().shape;
  extendSelection([...state.selection].flatMap((cell) => neighbours[cell]));
}

function selectDependents() {
  extendSelection(dependentsOf(reportOn(shownBoard()), [...state.selection]));
}

function goToCell(cell, isAdding = false) {
  camera.reveal(shownBoard().shape.centres[cell]);
  state.pointed = null;
  select([cell], isAdding);
}

// Gives each selected cell what `change` makes of its content, as one step.
function editSelection(change, id = null) {
  if (state.preview) return say("This is a preview. Use it or close it, and then edit.", "bad");
  if (!state.selection.size) return say("Select a cell first: click it, or drag over several.");
  const cells = currentBoard().cells.slice();
  for (const cell of state.selection) cells[cell] = change(cells[cell]);
  work.changeCells("edit", state.index, cells, id);
  say("");
  workChanged();
}

function setValue(value, id = null) {
  const { top } = currentBoard().shape;
  if (value > top) say(`The highest value on this board is ${top}.`, "bad");
  else editSelection(() => value, id);
}

function blankSelection() {
  editSelection(() => BLANK);
}

function raiseSelection() {
  const { top } = currentBoard().shape;
  editSelection((content) => {
    if (isMark(content)) return 1;
    return content < top ? content + 1 : content;
  });
}

function lowerSelection() {
  editSelection((content) => (isMark(content) ? content : Math.max(1, content - 1)));
}

// Where values reach 10, a digit continues the number before it if the result can be a value.
function typeDigit(digit, time) {
  const isSoon = typing?.selection === state.selection && time - typing.time < TYPING_PAUSE_MS;
  if (isSoon && 10 * typing.number + digit <= currentBoard().shape.top) {
    typing = { ...typing, number: 10 * typing.number + digit, time };
  } else if (digit > 0) {
    typing = { id: Math.random(), number: digit, time, selection: state.selection };
  } else {
    typing = null;
    return blankSelection();
  }
  setValue(typing.number, typing.id);
}

// The index of a board that the step changed: the one in hand, if possible.
function boardOfStep({ edits, kept }) {
  if (edits.some((edit) => edit.index === state.index)) return state.index;
  return Math.min(edits[0]?.index ?? kept, work.boards.length - 1);
}

function showStep(step) {
  if (!step) return;
  say("");
  openBoard(boardOfStep(step));
  workChanged();
}

const undo = () => showStep(work.undo());
const redo = () => showStep(work.redo());

// Puts each board in the place of one of the same shape, or else at the end, as one step.
function takeBoards(label, incoming) {
  const boards = work.boards.slice();
  const places = new Set(range(boards.length));
  const indices = incoming.map((board) => {
    const preferred = incoming.length === 1 ? [state.index, ...places] : [...places];
    const index = preferred.find((place) => boards[place].shape === board.shape) ?? boards.length;
    places.delete(index);
    boards[index] = board;
    return index;
  });
  const step = work.change(label, boards);
  openBoard(indices.includes(state.index) ? state.index : indices[0]);
  workChanged();
  say(step ? `${summaryOfStep(step)}. Undo takes it back.` : "Nothing differs from what is here.");
}

function summaryOfStep({ edits, added }) {
  const changed = edits.reduce((total, edit) => total + edit.cells.length, 0);
  const parts = [];
  if (edits.length === 1) parts.push(`${count(changed, "cell")} changed`);
  if (edits.length > 1) parts.push(`${count(changed, "cell")} changed in ${edits.length} boards`);
  if (added.length) parts.push(`${count(added.length, "board")} added`);
  return parts.join(", and ");
}
