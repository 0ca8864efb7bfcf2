// The mouse and the fingers on the board: selecting, panning and zooming.

const LEAST_DRAG = 5; // in pixels

const pointers = new Map(); // where each pointer that is down last was, on the screen
let stroke = null; // { path, before } while a drag selects; its path is on the paper
let pan = null; // { start, hasMoved, button } while a drag moves the view
let lastPointerType = null;

const distance = ([x1, y1], [x2, y2]) => Math.sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2);
const between = ([x1, y1], [x2, y2], part) => [x1 + part * (x2 - x1), y1 + part * (y2 - y1)];

function screenPoint({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// The cell at a point of the paper, or null.
function cellAt([x, y]) {
  const { centres, isGraph, isHexagonal } = shownBoard().shape;
  let nearest = null;
  let least = isGraph || isHexagonal ? 0.58 ** 2 : 0.5;
  centres.forEach((centre, cell) => {
    const square = (centre[0] - x) ** 2 + (centre[1] - y) ** 2;
    if (square >= least) return;
    nearest = cell;
    least = square;
  });
  return nearest;
}

// A quick drag skips cells between two events, so the line between them is walked.
function cellsAlong(from, to) {
  const steps = Math.ceil(2 * distance(from, to));
  const cells = range(steps, 1).map((step) => cellAt(between(from, to, step / steps)));
  return cells.filter((cell) => cell !== null);
}

// The cells inside a path that ends near its start.
function cellsInside(path) {
  const reach = largest(path.map((point) => distance(path[0], point)));
  if (distance(path[0], path.at(-1)) > 0.4 * reach) return [];
  const loop = new Path2D();
  for (const [x, y] of path) loop.lineTo(x, y);
  const pen = element("canvas").getContext("2d");
  const { centres } = shownBoard().shape;
  const isInside = (centre) =>
    distance(path[0], centre) <= reach && pen.isPointInPath(loop, ...centre);
  return range(centres.length).filter((cell) => isInside(centres[cell]));
}

function onPointerDown(event) {
  const point = screenPoint(event);
  const cell = cellAt(camera.toPaper(point));
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, point);
  lastPointerType = event.pointerType;
  state.pointed = null;
  if (pointers.size > 1) {
    if (stroke) select(stroke.before); // the first finger was the start of a pinch
    stroke = null;
    pan = null;
  } else if (event.button !== 0 || cell === null || byId("panning").checked) {
    pan = { start: point, hasMoved: false, button: event.button };
  } else {
    stroke = { path: [camera.toPaper(point)], before: [...state.selection] };
    select([cell], event.shiftKey || event.ctrlKey || event.metaKey);
  }
}

function onPointerMove(event) {
  const point = screenPoint(event);
  const last = pointers.get(event.pointerId);
  if (!last) return pointAt(cellAt(camera.toPaper(point)));
  if (pointers.size === 2) {
    const other = [...pointers].find(([id]) => id !== event.pointerId)[1];
    pinch(other, last, point);
  } else if (stroke) {
    const reached = camera.toPaper(point);
    const cells = cellsAlong(stroke.path.at(-1), reached);
    stroke.path.push(reached);
    if (cells.some((cell) => !state.selection.has(cell))) select(cells, true);
  } else if (pan) {
    pan.hasMoved ||= distance(pan.start, point) > LEAST_DRAG;
    if (!pan.hasMoved) return;
    camera.pan(point[0] - last[0], point[1] - last[1]);
    repaint();
  }
  pointers.set(event.pointerId, point);
}

// One finger stays at `still` while the other moves.
function pinch(still, from, to) {
  camera.zoom(distance(still, to) / Math.max(1, distance(still, from)), between(still, from, 0.5));
  camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
  repaint();
}

function onPointerUp(event) {
  if (stroke?.path.length > 2) extendSelection(cellsInside(stroke.path));
  if (pan && !pan.hasMoved) clickWithoutPanning(cellAt(camera.toPaper(pan.start)), event);
  endGesture(event);
}

// A right click lowers the cell, or the whole selection if the cell is in it.
function clickWithoutPanning(cell, { shiftKey }) {
  if (pan.button === 0) select(cell === null ? [] : [cell], shiftKey);
  if (pan.button !== 2 || cell === null) return;
  if (!state.selection.has(cell)) select([cell]);
  lowerSelection();
}

// A finger or a pen often taps twice only to select.
function onDoubleClick(event) {
  const isOnCell = cellAt(camera.toPaper(screenPoint(event))) !== null;
  if (isOnCell && lastPointerType === "mouse") raiseSelection();
}

function endGesture({ pointerId }) {
  pointers.delete(pointerId);
  stroke = null;
  pan = null;
}

function pointAt(cell) {
  if (cell === state.pointed) return;
  state.pointed = cell;
  explainCell();
}

// A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps.
function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  const doublings = -pixels / (event.ctrlKey ? 70 : 350);
  camera.zoom(2 ** Math.max(-1, Math.min(1, doublings)), screenPoint(event));
  repaint();
}

function listenToPointers() {
  stage.onpointerdown = onPointerDown;
  stage.onpointermove = onPointerMove;
  stage.onpointerup = onPointerUp;
  stage.onpointercancel = endGesture;
  stage.onpointerleave = () => pointAt(null);
  stage.oncontextmenu = (event) => event.preventDefault();
  stage.ondblclick = onDoubleClick;
  stage.addEventListener("wheel", onWheel, { passive: false });
}
