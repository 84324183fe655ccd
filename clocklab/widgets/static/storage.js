// The win record, format 1: a localStorage key for each deal, so that two tabs never overwrite each
// other and a deal cannot count twice.
//   clocklab.record.v1.<clock|watch>.<ranks>x<suits>.<ticket>  ->  <milliseconds since 1970>,<1 if won|0>
// The ticket names the shuffle, and a damaged entry is passed over.
//
// A deal also counts if it is left after its first move: by dealing another, by running or clearing
// its cell, or by closing the page. The same key in sessionStorage then marks it, so that a reload
// which brings it back can take it off the record until it ends.

export const RECORD_CHANGED = "clocklab-record";

// Results that the browser would not store. They last until the page is closed.
globalThis.clocklabUnstored ??= new Map();
const unstored = globalThis.clocklabUnstored;

const prefixOf = (game) => `clocklab.record.v1.${game}.`;

function entriesOf(game) {
  let entries = [...unstored];
  let blocked = entries.length > 0;
  try {
    entries = entries.concat(Object.entries(localStorage));
  } catch {
    blocked = true;
  }
  return { entries: entries.filter(([key]) => key.startsWith(prefixOf(game))), blocked };
}

// The results in the order played, as 1 for a win and 0 for a loss. A damaged entry is passed over.
export function readRecord(game) {
  const { entries, blocked } = entriesOf(game);
  const sound = entries.map(([, value]) => /^(\d+),([01])$/.exec(value)).filter(Boolean);
  return { results: sound.sort((a, b) => a[1] - b[1]).map((match) => +match[2]), blocked };
}

// Returns whether the deal is new to the record.
export function addToRecord(game, ticket, won) {
  const [key, value] = [prefixOf(game) + ticket, `${Date.now()},${+won}`];
  if (unstored.has(key)) return false;
  try {
    if (localStorage.getItem(key) !== null) return false;
    localStorage.setItem(key, value);
  } catch {
    unstored.set(key, value);
  }
  return dispatchEvent(new Event(RECORD_CHANGED));
}

// A view that closes cannot tell whether its deal is left for good, or will be back after a reload.
// So the deal is counted, and noted in this tab's sessionStorage for `takeBack`.
export function addForNow(game, ticket, won) {
  try {
    if (addToRecord(game, ticket, won)) sessionStorage.setItem(prefixOf(game) + ticket, "left");
  } catch {
    // It stays counted.
  }
}

export function takeBack(game, ticket) {
  const key = prefixOf(game) + ticket;
  try {
    if (!sessionStorage.getItem(key)) return false;
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(key);
    return dispatchEvent(new Event(RECORD_CHANGED));
  } catch {
    return false;
  }
}

export function clearRecord(game) {
  for (const [key] of entriesOf(game).entries) {
    if (!unstored.delete(key)) localStorage.removeItem(key);
  }
  dispatchEvent(new Event(RECORD_CHANGED));
}
