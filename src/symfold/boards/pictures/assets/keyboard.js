// The keys. They act on the selection whichever control was used last, unless that is a menu.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const PLAIN_KEYS = {
  "+": raiseSelection,
  "=": raiseSelection,
  "-": lowerSelection,
  "?": blankSelection,
  Delete: blankSelection,
  Backspace: blankSelection,
  w: widenSelection,
  Escape: () => (state.preview ? showPreview(null) : select([])),
};

const CONTROL_KEYS = {
  a: selectAll,
  s: () => byId("save").click(),
  y: redo,
  z: ({ shiftKey }) => (shiftKey ? redo() : undo()),
};

// The nearest cell in a direction. Between two, up goes left and down right, so each undoes the other.
function cellTowards(cell, [dx, dy]) {
  const { centres } = shownBoard().shape;
  const [x0, y0] = centres[cell];
  let nearest = cell;
  let least = Infinity;
  centres.forEach(([x, y], other) => {
    const ahead = (x - x0) * dx + (y - y0) * dy;
    const aside = (x - x0) * dy - (y - y0) * dx;
    const cost = ahead + 1.5 * Math.abs(aside - 0.01);
    if (ahead < 0.01 || ahead < 0.7 * Math.abs(aside) || cost >= least) return;
    nearest = other;
    least = cost;
  });
  return nearest;
}

function moveCursor({ key, shiftKey }) {
  goToCell(state.cursor === null ? 0 : cellTowards(state.cursor, ARROWS[key]), shiftKey);
}

function actionOf({ key, altKey, ctrlKey, metaKey, target }) {
  if (altKey || target.closest("dialog[open]")) return undefined;
  if (ctrlKey || metaKey) return CONTROL_KEYS[key.toLowerCase()];
  if (target.matches("select") && key !== "Escape") return undefined;
  if (/^[0-9]$/.test(key)) return ({ timeStamp }) => typeDigit(Number(key), timeStamp);
  if (key in ARROWS) return moveCursor;
  return PLAIN_KEYS[key] ?? PLAIN_KEYS[key.toLowerCase()];
}

function listenToKeys() {
  document.onkeydown = (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action(event);
  };
}
