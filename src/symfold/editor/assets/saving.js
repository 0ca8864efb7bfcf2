// Saving to the file that the editor was started on, and noticing when it changes on disk.

let isSaving = false;

// `givenUp` is the version on disk that the user has agreed to overwrite, if there is one.
const saveFile = explained(async (givenUp = null) => {
  if (!isConnected) return downloadBoards(work.boards);
  if (isSaving) return;
  const { boards } = work;
  const version = givenUp ?? work.version;
  const hasConsent = givenUp !== null;
  isSaving = true;
  const saving = ask("save", { text: formatBoards(boards), version, hasConsent });
  const answer = await saving.finally(() => (isSaving = false));
  if (answer.question) {
    const choices = {
      "Save anyway": () => afterPreview(() => saveFile(answer.version)),
      Download: () => afterPreview(() => downloadBoards(work.boards)),
    };
    const again = hasConsent ? " It changed after you were asked." : "";
    return say(answer.question + again, "bad", choices);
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
  work.change("loading of the file", boards);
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
  saveBoards = saveFile;
  byId("save").title = `Save to ${DATA.file}`;
}
