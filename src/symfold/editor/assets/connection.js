// Requests to the server, and what the page does when it has gone.

const WATCH_MS = 2000;
const GONE =
  "The server has gone, so there is no solver. Your work is kept: go on editing and download it, " +
  "or run symfold board edit again and open its new address.";

let isConnected = true;

function setConnected(value) {
  if (value === isConnected) return;
  isConnected = value;
  setAlert("server", isConnected ? null : GONE);
  refresh();
}

function lostServer() {
  setConnected(false);
  return new Refusal("The server does not answer.");
}

async function post(path, fields, signal) {
  let response;
  try {
    response = await fetch(path, { method: "POST", body: JSON.stringify(fields), signal });
  } catch (error) {
    throw signal?.aborted ? error : lostServer();
  }
  if (response.status === 403) throw lostServer(); // a later server has the port, and another secret
  setConnected(true);
  if (response.status === 400) throw new Refusal(sentence((await response.json()).error));
  if (response.status === 413) throw new Refusal("That is more than the server takes at once.");
  if (response.status >= 500) throw new Refusal("The server failed. Its terminal has the details.");
  return response;
}

async function ask(path, fields = {}) {
  const response = await post(path, fields);
  return response.json().catch(() => Promise.reject(lostServer()));
}

// Passes each message of a search to `onMessage`, and returns the last. The signal stops the search.
async function follow(path, fields, signal, onMessage) {
  const response = await post(path, fields, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    signal.throwIfAborted();
    if (done) throw lostServer();
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    if (!lines.length) continue;
    const message = JSON.parse(lines.at(-1)); // each message supersedes those before it
    if (message.error) throw new Refusal(sentence(message.error));
    if (message.final) return message;
    onMessage(message);
  }
}

// Runs `look` now and then, for as long as the page is open.
async function keepWatching(look) {
  try {
    await look();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  } finally {
    setTimeout(() => keepWatching(look), WATCH_MS);
  }
}

// The library reads more forms than the page does, and warns of what it skips.
async function readWithLibrary(text) {
  try {
    const { entry, warnings } = await ask("read", {
      text,
      board: formatWithHeader(currentBoard()),
    });
    const dismiss = { Dismiss: () => setAlert("reading", null) };
    setAlert("reading", warnings.map(sentence).join(" ") || null, dismiss);
    return boardsFrom(entry);
  } catch (error) {
    if (isConnected) throw error;
    return parseBoards(text);
  }
}
