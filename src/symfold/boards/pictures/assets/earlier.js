// Edits that were made before this page's file was drawn anew. They stay until they are discarded.

function earlierEdits() {
  if (DATA.key) return [];
  const prefix = KEY_PREFIX + location.pathname;
  const isOfThisFile = ({ key }) => /^[0-9a-f]{64}(\/\d+)?$/.test(key.slice(prefix.length));
  const drawn = JSON.stringify(openingBoards);
  const differs = ({ boards }) => JSON.stringify(boards) !== drawn;
  return keptElsewhere(prefix).filter(
    (kept) => isOfThisFile(kept) && kept.isEdited && differs(kept),
  );
}

function bringBack({ boards }) {
  work.change("return to earlier edits", revived(boards));
  showPreview(null);
  workChanged();
  say("The earlier edits are back. Undo returns to what was here.");
}

function discard({ key }) {
  const json = localStorage.getItem(key);
  const keep = () => {
    if (!writeKept(key, json)) return say("The browser has no room for them now.", "bad");
    say("");
    showEarlierEdits();
  };
  localStorage.removeItem(key);
  showEarlierEdits();
  say("The earlier edits are discarded.", "plain", { "Keep them after all": keep });
}

function earlierRow(kept) {
  const { boards, keptAt } = kept;
  const what = boards.length === 1 ? nameOf(boards[0].shape) : count(boards.length, "board");
  const style = { dateStyle: "medium", timeStyle: "short" };
  const when = keptAt ? `, ${new Date(keptAt).toLocaleString(undefined, style)}` : "";
  const buttons = buttonsFor({ "Bring back": () => bringBack(kept), Discard: () => discard(kept) });
  return element("li", { className: "row" }, element("span", {}, what + when), ...buttons);
}

// Returns the edits that it lists.
function showEarlierEdits() {
  const earlier = earlierEdits();
  byId("earlier-section").hidden = !earlier.length;
  byId("earlier").replaceChildren(...earlier.map(earlierRow));
  return earlier;
}

function setUpEarlierEdits() {
  addEventListener("storage", (event) => event.key !== STORAGE_KEY && showEarlierEdits());
  const [latest] = showEarlierEdits();
  if (!latest || work.hasEdits) return;
  say("This file was drawn anew. Your earlier edits are kept.", "plain", {
    "Bring them back": () => bringBack(latest),
  });
}
