// Locked cells and layers, which the solver leaves as they are.

let lockableShape = null;

function changeLocks(change) {
  work.locks[state.index] = { ...work.locksOf(state.index), ...change };
  workChanged();
}

// The selection is dropped, so that Solve then takes all that is not locked.
function lockSelection() {
  const cells = new Set([...work.locksOf(state.index).cells, ...state.selection]);
  select([]);
  changeLocks({ cells: [...cells] });
}

function unlock() {
  if (!state.selection.size) return changeLocks(NO_LOCKS);
  const { cells } = work.locksOf(state.index);
  changeLocks({ cells: cells.filter((cell) => !state.selection.has(cell)) });
}

function layerLock(layer) {
  return valueSwitch(layer, (isLocked) => {
    const others = work.locksOf(state.index).layers.filter((other) => other !== layer);
    changeLocks({ layers: isLocked ? [...others, layer] : others });
  });
}

function showLocks() {
  const { shape } = currentBoard();
  const { cells, layers } = work.locksOf(state.index);
  if (shape !== lockableShape)
    byId("layer-locks").replaceChildren(...valuesOf(shape).map(layerLock));
  lockableShape = shape;
  for (const box of byId("layer-locks").querySelectorAll("input")) {
    box.checked = layers.includes(Number(box.value));
    box.disabled = Boolean(state.preview);
  }
  byId("lock").disabled = !state.selection.size || Boolean(state.preview);
  byId("unlock").disabled = !(cells.length + layers.length) || Boolean(state.preview);
}

function setUpLocks() {
  byId("lock").onclick = lockSelection;
  byId("unlock").onclick = unlock;
  addToLegend("Locked: the solver leaves it", { marks: LOCKED });
  onRefresh(showLocks);
}
