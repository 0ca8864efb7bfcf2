// The store's boards by shape and score. A shape's best board follows whatever is adding to it.

let storedShapes = []; // each is { id, title, bound, counts }, with [score, boards] best first
let shownOverview = "";
let latestRequest = 0;

// Which stored board is on show: { id, score, place, isFollowing }, or undefined.
const browsed = () => state.preview?.stored;
const storedShape = (id) => storedShapes.find((shape) => shape.id === id);

async function checkStore() {
  let overview;
  try {
    overview = await ask("store/overview");
  } catch (error) {
    shownOverview = "";
    byId("store-summary").textContent = error.message;
    throw error;
  }
  if (JSON.stringify(overview) === shownOverview) return;
  shownOverview = JSON.stringify(overview);
  storedShapes = overview.shapes;
  const points = overview.points ? `, ${overview.points} points` : "";
  const advice = storedShapes.length ? " Choose one to follow its best board." : "";
  byId("store-summary").textContent = `${count(storedShapes.length, "shape")}${points}.${advice}`;
  byId("store-shapes").replaceChildren(...storedShapes.map(storeRow));
  showStoreControls();
  const { id, score, isFollowing } = browsed() ?? {};
  if (isFollowing && storedShape(id).counts[0][0] !== score) await followBest(id);
}

function storeRow({ id, title, bound, counts }) {
  const best = counts[0][0];
  const boards = counts.reduce((total, [, number]) => total + number, 0);
  const cells = [
    button(title, null, { className: "link" }),
    best,
    best >= bound ? "optimal" : bound,
    boards,
  ];
  const row = element("tr", { onclick: () => followBest(id) });
  row.dataset.id = id;
  row.append(...cells.map((content) => element("td", {}, content)));
  return row;
}

function followBest(id) {
  return browse({ id, score: storedShape(id).counts[0][0], place: 0, isFollowing: true });
}

const browse = explained(async (stored) => {
  const { id, score, place, isFollowing } = stored;
  const request = ++latestRequest;
  const previewBefore = state.preview;
  const { entry, method } = await ask("store/board", { shape: id, score, place });
  if (request !== latestRequest || state.preview !== previewBefore) return;
  const [board] = boardsFrom(entry);
  const [, total] = storedShape(id).counts.find(([each]) => each === score);
  const goTo = (other) => {
    if (other < 0 || other >= total) return null;
    return () => browse({ id, score, place: other, isFollowing: false });
  };
  const which = isFollowing
    ? "Following the store's best"
    : `Stored board ${place + 1} of ${total}`;
  showPreview({
    board,
    changed: [],
    stored,
    caption: `${which}: score ${score}, found by ${method}.`,
    actions: {
      Back: goTo(place - 1),
      Next: goTo(place + 1),
      "Use it": () => takeBoards("stored board", [board]),
    },
  });
});

function showStoreControls() {
  const { id, score } = browsed() ?? {};
  const menu = byId("store-score");
  const counts = storedShape(id)?.counts ?? [];
  menu.hidden = !counts.length;
  menu.length = counts.length;
  counts.forEach(([each, boards], index) => {
    Object.assign(menu.options[index], {
      value: each,
      text: `Score ${each}: ${count(boards, "board")}`,
    });
  });
  menu.value = score;
  for (const row of byId("store-shapes").rows)
    row.classList.toggle("chosen", row.dataset.id === id);
  byId("store-add").disabled = !isConnected || !reportOn(shownBoard()).isValid;
}

const storeBoard = explained(async () => {
  const { isNew } = await ask("store/add", { board: formatWithHeader(shownBoard()) });
  if (isNew) say("Verified, and added to the store.", "good");
  else say("The store has this board already, or a turned or mirrored one.");
  await checkStore();
});

function setUpStore() {
  if (!DATA.store) return;
  byId("store-section").hidden = false;
  byId("store-name").textContent = DATA.store;
  byId("store-add").onclick = () => storeBoard();
  byId("store-score").onchange = ({ target }) => {
    browse({ id: browsed().id, score: Number(target.value), place: 0, isFollowing: false });
  };
  onRefresh(showStoreControls);
  keepWatching(checkStore);
}
