// The board on the screen, and the line that explains the cell under the pointer.

const stage = byId("board");
const camera = new Camera();
const painter = new Painter([...stage.querySelectorAll("canvas")], camera);
const framings = []; // { shape, index, sight } of each board that has been in view

let framed = {}; // the one in view
let isPaintDue = false;

// Paints once for the next frame, however often it is asked.
function repaint() {
  if (isPaintDue) return;
  isPaintDue = true;
  requestAnimationFrame(paintNow);
}

function paintNow() {
  isPaintDue = false;
  const scene = currentScene();
  painter.paint(scene, devicePixelRatio);
  byId("caption").textContent = scene.caption;
  explainCell();
}

// Rings what supports the pointed cell, or the one selected cell, and what depends on it.
function explainCell() {
  if (isPaintDue) return;
  const board = shownBoard();
  const report = reportOn(board);
  const cell = state.pointed ?? (state.selection.size === 1 ? state.cursor : null);
  const supports = cell === null ? [] : supportsOf(report, cell);
  const dependents = cell === null ? [] : dependentsOf(report, [cell]);
  painter.paintPointer({ supports, dependents });
  let text = "Select a cell to see what supports it and what depends on it.";
  if (state.selection.size > 1) text = `${count(state.selection.size, "cell")} selected.`;
  if (cell !== null) text = describeCell(board, cell, supports, dependents);
  byId("about").textContent = text;
}

function describeCell(board, cell, supports, dependents) {
  const report = reportOn(board);
  const name = board.shape.cellName(cell);
  const content = board.cells[cell];
  if (content === BLANK) return `${name} is blank.`;
  if (content === OUTSIDE) return `${name} is outside the area: it needs no support and scores 0.`;
  if (isOpen(content)) return `${name} may hold ${content.replaceAll("+", " or ")}.`;
  if (report.bad.includes(cell)) return `${name} holds ${content} and ${faultOf(report, cell)}.`;
  const counts = `${count(supports.length, "support")} and ${count(dependents.length, "dependent")}`;
  return `${name} holds ${content}. It has ${counts}.`;
}

// The buttons zoom around the selected cell, so that it stays in view.
function zoomBy(factor) {
  const centre = shownBoard().shape.centres[state.cursor];
  const isInView = centre && camera.sees(centre, 0);
  camera.zoom(factor, camera.toScreen(isInView ? centre : camera.middle));
  repaint();
}

// Each board comes back as it was left. At first it is fitted, or zoomed as the one before if that
// has its shape, so that the two can be compared.
function frameBoard() {
  const { shape } = shownBoard();
  const isShown = (other) => other.shape === shape && other.index === state.index;
  if (isShown(framed)) return;
  framed.sight = camera.sight;
  if (shape !== framed.shape) camera.frame(shape);
  if (!framings.some(isShown)) framings.push({ shape, index: state.index });
  framed = framings.find(isShown);
  if (framed.sight) camera.sight = framed.sight;
}

function setUpStage() {
  camera.resize(stage.clientWidth, stage.clientHeight);
  new ResizeObserver(() => {
    camera.resize(stage.clientWidth, stage.clientHeight);
    paintNow();
  }).observe(stage);
  onRefresh(frameBoard);
  onRefresh(repaint);
  byId("zoom-in").onclick = () => zoomBy(1.5);
  byId("zoom-out").onclick = () => zoomBy(1 / 1.5);
  byId("zoom-fit").onclick = () => zoomBy(0);
}
