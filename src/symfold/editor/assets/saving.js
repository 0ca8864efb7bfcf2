// Saving to the file that the editor was started on, and noticing when it changes on disk.

let isSaving = false;

const saveFile = explained(async (hasConsent = false) => {
  if (!isConnected) return downloadBoards(work.boards);
  if (isSaving) return;
  const { boards, version } = work;
  isSaving = true;
  const saving = ask("save", { text: formatBoards(boards), version, hasConsent });
  const answer = await saving.finally(() => (isSaving = false));
  if (answer.question) {
    const choices = {
      "Save anyway": () => saveFile(true),
      Download: () => downloadBoards(work.boards),
    };
    return say(answer.question, "bad", choices);
  }
  work.markSaved(boards, answer.version);
  workChanged();
  setAlert("file", null);
  const invalid = boards.filter((board) => reportOn(board).bad.length).length;
  say(`Saved ${DATA.file}${invalid ? `, with ${count(invalid, "invalid board")}` : ""}.`, "good");
});

const loadFile = explained(async () => {
  const { entry, version } = await ask("load");
  const boards = boardsFrom(entry);
  work.change("loading of the file", boards, { isMarked: true });
  work.markSaved(boards, version);
  showPreview(null);
  workChanged();
  setAlert("file", null);
  say(`Loaded ${DATA.file}. Undo brings back what was here.`);
});

async function checkStatus() {
  const known = work.version;
  const { version } = await ask("status");
  if (!DATA.file || isSaving || work.version !== known) return;
  if (version === known) setAlert("file", null);
  else if (version === null)
    setAlert("file", `${DATA.file} is gone from the disk. Save writes it again.`);
  else setAlert("file", `${DATA.file} has changed on disk.`, { "Load it": loadFile });
}

function setUpSaving() {
  keepWatching(checkStatus);
  if (!DATA.file) return;
  document.title = `${DATA.file} - symfold`;
  byId("save").onclick = () => saveFile();
  byId("save").title = `Save to ${DATA.file}`;
}
