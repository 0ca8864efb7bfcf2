// Boards in and out of the page: opening, pasting, copying and downloading.

const MAX_FILE_BYTES = 16 * 2 ** 20;
const PICTURE_PITCH = 32;
const LONGEST_PICTURE_SIDE = 4000;

// The page of `symfold board edit` puts the library's reader here.
let readBoards = async (text) => parseBoards(text);
// It also puts the saving of its file here.
let saveBoards = () => downloadBoards(work.boards);

let refusedText = ""; // kept to be corrected

// Rows alone cannot tell a king's grid from a square one, so they take the shape of a board here.
function withKnownShape(board) {
  const layout = ({ rows }) => JSON.stringify(rows);
  const shapes = [currentBoard(), ...work.boards].map(({ shape }) => shape);
  const isAlike = (shape) =>
    shape.size === board.shape.size && layout(shape) === layout(board.shape);
  return { shape: shapes.find(isAlike) ?? board.shape, cells: board.cells };
}

async function takeText(text) {
  if (text.length > MAX_FILE_BYTES)
    throw new Refusal("That text is larger than the limit of 16 MiB.");
  const boards = await readBoards(text);
  const namesShapes = /shape"?\s*[=:]/.test(text);
  takeBoards("paste", namesShapes ? boards : boards.map(withKnownShape));
  refusedText = "";
}

// The refusal is shown in the text box if that is open, and else with a button that opens it.
async function takeOrKeepText(text) {
  try {
    await takeText(text);
    byId("text-dialog").close();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusedText = text;
    if (byId("text-dialog").open) showRefusal(error.message);
    else say(error.message, "bad", { "Correct it": () => showTextBox(text, error.message) });
  }
}

function showRefusal(message) {
  byId("text-refusal").hidden = !message;
  byId("text-refusal").textContent = message;
  byId("text").focus();
}

// Unlike `file.text()`, a FileReader heeds a byte-order mark.
function takeFile(file) {
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => takeOrKeepText(reader.result);
  reader.onerror = () => say(`${file.name} cannot be read.`, "bad");
  if (file.size > MAX_FILE_BYTES) say(`${file.name} is larger than the limit of 16 MiB.`, "bad");
  else reader.readAsText(file);
}

// The box in which text is pasted, or from which it is copied if the clipboard is closed to us.
function showTextBox(text, refusal = "") {
  byId("text").value = text;
  byId("text-dialog").showModal();
  showRefusal(refusal);
  if (!refusal) byId("text").select();
}

async function copyBoard() {
  const text = formatBoards([shownBoard()]);
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.", "good");
  } catch {
    showTextBox(text);
  }
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  say(`Downloaded ${name}.`, "good");
}

const fileStemOf = ({ shape }) => nameOf(shape.definition).replace(":", "-");

function downloadBoards(boards) {
  const name = boards.length === 1 ? `${fileStemOf(boards[0])}.txt` : "entry.txt";
  download(name, new Blob([formatBoards(boards)], { type: "text/plain" }));
}

// The whole board in the present view, without the marks that only serve editing.
function downloadPicture() {
  const scene = { ...currentScene(), marksOf: () => 0, blamed: [] };
  const lens = new Camera();
  lens.frame(scene.shape);
  const width = lens.box.right - lens.box.left;
  const height = lens.box.bottom - lens.box.top;
  const wanted = Math.max(PICTURE_PITCH, Math.min(WIDEST_FITTED_PITCH, 800 / width));
  const pitch = Math.min(wanted, LONGEST_PICTURE_SIDE / Math.max(width, height));
  lens.resize(Math.ceil(pitch * width), Math.ceil(pitch * height));
  const [cells, lines, pointer] = range(3).map(() => element("canvas"));
  new Painter([cells, lines, pointer], lens).paint(scene, 1);
  const pen = cells.getContext("2d");
  pen.drawImage(lines, 0, 0);
  pen.globalCompositeOperation = "destination-over";
  pen.fillStyle = COLOURS.paper;
  pen.fillRect(0, 0, cells.width, cells.height);
  cells.toBlob((blob) => download(`${fileStemOf(scene)}.png`, blob));
}

// A preview is not one of the boards, so whether to save it is the user's choice.
function afterPreview(save) {
  if (!state.preview) return save();
  const saveAfter = (action) => () => {
    action();
    save();
  };
  say("The board on show is only a preview.", "bad", {
    "Use it and save": saveAfter(() => state.preview?.actions["Use it"]()),
    "Save without it": saveAfter(() => showPreview(null)),
  });
}

function startAgain() {
  work.change("fresh start", work.saved);
  showPreview(null);
  workChanged();
  say("Your edits are taken out. Undo brings them back.");
}

function setUpTransfers() {
  const clicks = {
    open: () => byId("file").click(),
    paste: () => showTextBox(refusedText),
    "take-text": () => takeOrKeepText(byId("text").value),
    copy: copyBoard,
    save: () => afterPreview(saveBoards),
    "download-board": () => downloadBoards([shownBoard()]),
    "download-entry": () => afterPreview(() => downloadBoards(work.boards)),
    "download-picture": downloadPicture,
    "start-again": startAgain,
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
  byId("file").onchange = ({ target }) => {
    takeFile(target.files[0]);
    target.value = "";
  };
  document.onpaste = ({ clipboardData }) => {
    if (byId("text-dialog").open) return;
    if (clipboardData.files.length) takeFile(clipboardData.files[0]);
    else takeOrKeepText(clipboardData.getData("text"));
  };
  document.oncopy = (event) => {
    if (byId("text-dialog").open || String(getSelection())) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", formatBoards([shownBoard()]));
    say("Copied.", "good");
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    takeFile(event.dataTransfer.files[0]);
  };
  onRefresh(() => (byId("start-again").disabled = !work.hasEdits));
}
