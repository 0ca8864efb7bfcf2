// The scores and the controls around the board. Each is set from the state on every refresh.

const BAD_CELLS_LISTED = 8;
const MAX_VALUE_BUTTONS = 200;

let controlledShape = null;

function showBoardMenu() {
  const menu = byId("boards");
  menu.length = work.boards.length;
  work.boards.forEach(({ shape }, index) => {
    const label = `${index + 1}: ${shape.title}${work.isEdited(index) ? " (edited)" : ""}`;
    if (menu.options[index].text !== label) menu.options[index].text = label;
  });
  menu.selectedIndex = state.index;
  menu.hidden = work.boards.length === 1 || Boolean(state.preview);
  byId("title").hidden = !menu.hidden;
  byId("title").textContent = shownBoard().shape.title;
  byId("edited").hidden = work.boards.length > 1 || Boolean(state.preview) || !work.hasEdits;
  byId("download-entry").hidden = work.boards.length === 1;
}

// Only a valid board has a penalty: on any other, edges less the raw score means nothing.
function showScores() {
  const { shape, sum, raw, weighted, penalty, bad, open, outside } = reportOn(shownBoard());
  const scores = { sum, raw, weighted, penalty: penalty ?? "\u2013" };
  for (const [id, score] of Object.entries(scores)) byId(id).textContent = score;
  byId("weighted-score").hidden = !shape.weights;
  let status = { className: "good", textContent: "\u2713 Valid" };
  if (outside)
    status = { className: "plain", textContent: `Area of ${count(shape.size - outside, "cell")}` };
  if (open) status = { className: "plain", textContent: `Partial: ${formatNumber(open)} open` };
  if (bad.length)
    status = { className: "bad", textContent: `\u2715 ${count(bad.length, "bad cell")}` };
  Object.assign(byId("status"), status, { disabled: !bad.length });
}

// The list is a window on the bad cells, which follows the selected one.
function showBadCells() {
  const report = reportOn(shownBoard());
  const { bad, shape, values } = report;
  const place = Math.max(0, bad.indexOf(state.cursor));
  const first = place - (place % BAD_CELLS_LISTED);
  const listed = bad.slice(first, first + BAD_CELLS_LISTED);
  const items = listed.map((cell) => {
    const text = `${shape.cellName(cell)}: the ${values[cell]} ${faultOf(report, cell)}`;
    const className = cell === state.cursor ? "link chosen" : "link";
    return element(
      "li",
      {},
      button(text, () => goToCell(cell), { className }),
    );
  });
  let heading = count(bad.length, "bad cell");
  if (listed.length < bad.length) heading += `: ${first + 1} to ${first + listed.length}`;
  byId("bad-cells").hidden = !bad.length;
  byId("bad-count").textContent = heading;
  byId("faults").replaceChildren(...items);
}

function goToBadCell(step) {
  const { bad } = reportOn(shownBoard());
  const place = bad.indexOf(state.cursor);
  goToCell(place < 0 ? bad[0] : bad[modulo(place + step, bad.length)]);
}

const valuesOf = (shape) => range(Math.min(shape.top, MAX_VALUE_BUTTONS), 1);

function valueButton(value) {
  const made = button(value, () => setValue(value), { title: `Set the selection to ${value}` });
  made.dataset.value = value;
  made.style.background = fillOfValue(value);
  made.style.color = inkOn(fillOfValue(value));
  return made;
}

// A switch for one value. `onToggle` is told whether it is now on.
function valueSwitch(value, onToggle) {
  const box = element("input", { type: "checkbox", value, onchange: () => onToggle(box.checked) });
  return element("label", { className: "switch" }, box, value);
}

function layerSwitch(layer) {
  return valueSwitch(layer, (isShown) => {
    state.hiddenLayers[isShown ? "delete" : "add"](layer);
    refresh();
  });
}

function showViewControls() {
  const { shape } = shownBoard();
  if (shape !== controlledShape) {
    controlledShape = shape;
    const values = valuesOf(shape);
    byId("values").replaceChildren(...values.map(valueButton));
    byId("layers").replaceChildren(...values.map(layerSwitch));
    byId("layer").replaceChildren(...values.map((value) => new Option(value)));
  }
  for (const box of byId("layers").querySelectorAll("input")) {
    box.checked = !state.hiddenLayers.has(Number(box.value));
  }
  byId("view").value = state.view;
  byId("layer").value = state.layer;
  byId("layer").hidden = state.view !== "layer";
  byId("layer-switches").hidden = state.view !== "values";
  byId("penalties").checked = state.showsPenalties;
  byId("penalty-switch").hidden = state.view === "penalty" || state.view === "layer";
}

function showHistory() {
  for (const [id, steps] of [
    ["undo", work.done],
    ["redo", work.undone],
  ]) {
    byId(id).disabled = !steps.length;
    byId(id).title = steps.length ? `${byId(id).textContent} the ${steps.at(-1).label}` : "";
  }
  byId("grow").disabled = !state.selection.size;
  byId("take").disabled = !state.selection.size;
}

// The buttons are kept while their labels stay the same, so that they keep the focus.
function showPreviewBar() {
  byId("preview").hidden = !state.preview;
  if (!state.preview) return;
  const bar = byId("preview-actions");
  const actions = { ...state.preview.actions, Close: () => showPreview(null) };
  if (bar.textContent !== Object.keys(actions).join(""))
    bar.replaceChildren(...buttonsFor(actions));
  for (const each of bar.children) {
    each.onclick = actions[each.textContent];
    each.disabled = !each.onclick;
  }
  byId("preview-text").textContent = state.preview.caption;
}

function setUpControls() {
  const clicks = {
    undo,
    redo,
    blank: blankSelection,
    grow: widenSelection,
    take: selectDependents,
    "select-all": selectAll,
    "select-none": () => select([]),
    status: () => goToBadCell(1),
    "next-bad": () => goToBadCell(1),
    "previous-bad": () => goToBadCell(-1),
    dismiss: () => say(""),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
  const changes = {
    boards: ({ selectedIndex }) => {
      say("");
      openBoard(selectedIndex);
    },
    view: ({ value }) => (state.view = value),
    layer: ({ value }) => (state.layer = Number(value)),
    penalties: ({ checked }) => (state.showsPenalties = checked),
  };
  for (const [id, change] of Object.entries(changes)) {
    byId(id).onchange = ({ target }) => {
      change(target);
      refresh();
    };
  }
  // On a phone the panel lies below the board, where a button's effect would go unseen.
  document.querySelector("aside").onclick = ({ target }) => {
    if (target.closest("button, tr")) scrollTo(0, 0);
  };
  const parts = [
    showBoardMenu,
    showScores,
    showBadCells,
    showViewControls,
    showHistory,
    showPreviewBar,
  ];
  parts.forEach(onRefresh);
}
