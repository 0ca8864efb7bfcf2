// The browser keeps work by port, so work from a run on another port is out of this page's reach.
// Cookies are shared by all ports: one for each says that unsaved work is there.

const COOKIE_PREFIX = `symfold-${DATA.key.slice(0, 16)}-`;
const COOKIE_SECONDS = 90 * 24 * 3600;

let isNotedUnsaved = null;

function noteUnsavedWork() {
  const isUnsaved = work.hasUnsaved;
  if (isUnsaved === isNotedUnsaved) return;
  isNotedUnsaved = isUnsaved;
  const lifetime = `max-age=${isUnsaved ? COOKIE_SECONDS : 0}`;
  document.cookie = `${COOKIE_PREFIX}${location.port}=1; ${lifetime}; path=/; samesite=strict`;
}

function otherPortsWithWork() {
  const cookies = document.cookie.matchAll(new RegExp(`${COOKIE_PREFIX}(\\d+)=`, "g"));
  return [...cookies].map(([, port]) => port).filter((port) => port !== location.port);
}

function tellOfWorkOn(port, opening) {
  const advice = `Go on in its tab, or run the editor with --port ${port} when that is free.`;
  const name = `port-${port}`;
  setAlert(name, `${opening} ${advice}`, { Dismiss: () => setAlert(name, null) });
}

function setUpPorts() {
  const { busyPort } = DATA;
  if (busyPort)
    tellOfWorkOn(busyPort, `The usual port, ${busyPort}, is busy. Any unsaved work is there.`);
  for (const port of otherPortsWithWork())
    tellOfWorkOn(port, `This browser has unsaved work on these boards under port ${port}.`);
  onRefresh(noteUnsavedWork);
}
