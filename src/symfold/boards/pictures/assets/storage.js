// Keeps the work in the browser, and the same in every tab that shows this page.

const STORAGE_KEY = `symfold/1/${DATA.key ?? location.pathname + DATA.version}`;

let keptJson = null; // what this tab last read or wrote
let isKept = true;

function keepWork() {
  const json = JSON.stringify(work);
  try {
    localStorage.setItem(STORAGE_KEY, json);
    keptJson = json;
    isKept = true;
  } catch {
    isKept = false;
  }
  const warning = "This browser will not keep your edits. Save them before you leave the page.";
  setAlert("storage", isKept ? null : warning);
}

// The work in the browser, if it is there and this tab has not seen it yet.
function newlyKeptWork() {
  try {
    const json = localStorage.getItem(STORAGE_KEY);
    if (json === null || json === keptJson) return null;
    keptJson = json;
    return Work.parse(json);
  } catch {
    return null;
  }
}

// Work on an earlier version of the file comes back only if it has unsaved edits.
function restoreWork() {
  const kept = newlyKeptWork();
  if (kept && (kept.version === work.version || kept.hasEdits)) work = kept;
  const lastStep = work.done.at(-1);
  state.index = history.state?.index ?? (lastStep ? boardOfStep(lastStep) : 0);
  if (work.hasEdits) say("Your edits are as you left them.");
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
    if (!isKept && work.hasEdits) event.preventDefault();
  });
  onRefresh(() => {
    if (history.state?.index !== state.index) history.replaceState({ index: state.index }, "");
  });
}
