// Keeps the work in the browser, and the same in every tab that shows this page.
//
// The editor has one key for what it was started on. A page that is a file has a key for each
// content: its path, and then the 64 digits of its version.

const KEY_PREFIX = "symfold/1/";
const STORAGE_KEY = KEY_PREFIX + (DATA.key ?? location.pathname + DATA.version);
const MAX_UNEDITED_KEPT = 10; // histories of other pages

let keptJson = null; // what this tab last read or wrote
let isKept = true;

function keepWork() {
  work.keptAt = Date.now();
  const json = JSON.stringify(work);
  isKept = writeKept(STORAGE_KEY, json);
  if (isKept) keptJson = json;
  const warning = "This browser will not keep your edits. Save them before you leave the page.";
  setAlert("storage", isKept ? null : warning);
}

// Whether it could be written. If there is no room, the histories of unedited pages make way.
function writeKept(key, json) {
  let unedited = null;
  while (true) {
    try {
      localStorage.setItem(key, json);
      return true;
    } catch {
      unedited ??= uneditedKeys();
      if (!unedited.length) return false;
      localStorage.removeItem(unedited.pop());
    }
  }
}

// What the browser keeps for other pages, latest first: { key, boards, keptAt, isEdited }.
// Their shapes stay definitions, since building a large one takes long.
function keptElsewhere(prefix = KEY_PREFIX) {
  const keys = orNull(() => Object.keys(localStorage)) ?? [];
  const read = (key) => {
    const { boards, saved, waiting = [], keptAt = 0 } = JSON.parse(localStorage.getItem(key));
    const isEdited = waiting.length > 0 || JSON.stringify(boards) !== JSON.stringify(saved);
    return { key, boards, keptAt, isEdited };
  };
  return keys
    .filter((key) => key.startsWith(prefix) && key !== STORAGE_KEY)
    .flatMap((key) => orNull(() => read(key)) ?? [])
    .sort((first, second) => second.keptAt - first.keptAt);
}

function uneditedKeys() {
  return keptElsewhere().flatMap(({ key, isEdited }) => (isEdited ? [] : [key]));
}

// The work in the browser, if it is there and this tab has not seen it yet.
function newlyKeptWork() {
  const json = orNull(() => localStorage.getItem(STORAGE_KEY));
  if (json === null || json === keptJson) return null;
  keptJson = json;
  return orNull(() => Work.parse(json));
}

// Work on an earlier version of the editor's file comes back only if something in it is unsaved.
function restoreWork() {
  for (const key of uneditedKeys().slice(MAX_UNEDITED_KEPT)) localStorage.removeItem(key);
  const kept = newlyKeptWork();
  const isWanted = kept && (kept.version === work.version || kept.hasUnsaved);
  if (isWanted && !setAsideIfRedrawn(kept)) work = kept;
  const isRedrawn = kept && kept.drawnAt !== DATA.drawnAt;
  work.drawnAt = DATA.drawnAt;
  if (isRedrawn) keepWork();
  const lastStep = work.done.at(-1);
  state.index = history.state?.index ?? (lastStep ? boardOfStep(lastStep) : 0);
  if (work.hasEdits) say("Your edits are as you left them.");
}

// Solving a blanked region may give the same board again. Its blanks must not hide that drawing.
// Returns whether the work was moved to a key of its own, among the earlier edits.
function setAsideIfRedrawn(kept) {
  const isBlanked = (board, index) => kept.isEdited(index) && board.cells.some(isOpen);
  if (kept.drawnAt === DATA.drawnAt || !kept.boards.some(isBlanked)) return false;
  localStorage.removeItem(STORAGE_KEY); // so that there is room for it under the new key
  return writeKept(`${STORAGE_KEY}/${DATA.drawnAt}`, keptJson);
}

function followOtherTabs() {
  const kept = isKept && newlyKeptWork();
  if (kept) work = kept;
  refresh();
}

function listenToStorage() {
  addEventListener("storage", (event) => event.key === STORAGE_KEY && followOtherTabs());
  addEventListener("pageshow", followOtherTabs);
  addEventListener("beforeunload", (event) => {
    if (!isKept && work.hasUnsaved) event.preventDefault();
  });
  onRefresh(() => {
    if (history.state?.index !== state.index) history.replaceState({ index: state.index }, "");
  });
}
