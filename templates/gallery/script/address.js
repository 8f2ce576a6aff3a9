// The address after `#` holds all that the page shows, and the browser's history holds the way there.

const VIEW_KEYS = ["q", "topology", "board", "from", "connected", "obstacle", "sort", "view", "colour", "figure"];
const CARD_KEYS = ["card", "shown"];

/** The state has every key, and a key at its default is the empty string. */
export const state = {};

let onChange = null;

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key of [...VIEW_KEYS, ...CARD_KEYS]) state[key] = given.get(key) ?? "";
  onChange(history.state?.scroll ?? 0);
}

function address() {
  return `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
}

function rememberScroll() {
  history.replaceState({ ...history.state, scroll: scrollY }, "");
}

/** Returns a name for the view, which stays the same while only the open card changes. */
export const viewName = () => JSON.stringify(VIEW_KEYS.map((key) => state[key]));

/** Changes the state in a new step of the history, which Back undoes. */
export function advance(changes, scroll) {
  rememberScroll();
  Object.assign(state, changes);
  history.pushState({ scroll, openedCard: Boolean(changes.card) }, "", address());
  onChange(scroll);
}

/** Changes the state within the last step of the history. */
export function amend(changes) {
  Object.assign(state, changes);
  onChange(0);
  history.replaceState(history.state, "", address());
}

/** Closing undoes the step that opened the card. A reader who came straight to it has none, and must not leave. */
export function leaveCard() {
  if (history.state?.openedCard) history.back();
  else amend({ card: "", shown: "" });
}

/** Calls `show` now and at every change, with how far down a new view should be scrolled. */
export function followAddress(show) {
  onChange = show;
  // The browser would scroll before the wall is long enough.
  history.scrollRestoration = "manual";
  addEventListener("scrollend", rememberScroll);
  addEventListener("popstate", readAddress);
  readAddress();
}
