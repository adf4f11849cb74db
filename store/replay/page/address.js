// The page's address holds all that is being looked at, so that it survives a reload and can be shared.

/** Browsers refuse to change the address many times a second. */
const PAUSE = 150;
let pausing = false;
/** @type {string | undefined} */
let waiting;

export function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

function writeWaiting() {
  pausing = waiting !== undefined;
  if (waiting === undefined) return;
  history.replaceState(null, "", waiting);
  waiting = undefined;
  setTimeout(writeWaiting, PAUSE);
}

/** @param {Record<string, string | number | false | undefined>} fields The empty ones are left out. */
export function writeAddress(fields) {
  const pairs = Object.entries(fields).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  waiting = `#${String(new URLSearchParams(pairs)).replaceAll("%3A", ":")}`;
  if (!pausing) writeWaiting();
}

/** Lets the browser's Back button return to the present address. */
export function keepAddress() {
  if (waiting !== undefined) history.replaceState(null, "", waiting);
  history.pushState(null, "", location.hash);
}

/** @param {() => void} listener Called when the user goes to another address. */
export function onAddress(listener) {
  window.addEventListener("popstate", () => {
    waiting = undefined;
    listener();
  });
}
