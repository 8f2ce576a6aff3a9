// The address after `#` holds all that the page shows, and the browser's history holds the way there.

const VIEW_KEYS = ["q", "topology", "board", "from", "connected", "obstacle", "sort", "view", "colour", "fit", "figure"];
const CARD_KEYS = ["card", "shown"];

/** The state has every key, and a key at its default is the empty string. */
export const state = {};

/** The address gave these pairs of a key and a value, which mean nothing in this gallery. Any change forgets them. */
export const ignored = [];

let onChange = null;
let isMeaningful = null;

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  ignored.length = 0;
  for (const key of [...VIEW_KEYS, ...CARD_KEYS]) {
    const value = given.get(key) ?? "";
    state[key] = value && isMeaningful(key, value) ? value : "";
    if (state[key] !== value) ignored.push([key, value]);
  }
  onChange(history.state?.scroll ?? 0);
}

/** Returns the address of the state, as it would be after the changes. */
export function address(changes) {
  return `#${new URLSearchParams(Object.entries({ ...state, ...changes }).filter(([, value]) => value))}`;
}

function change(changes) {
  Object.assign(state, changes);
  ignored.length = 0;
}

function rememberScroll() {
  history.replaceState({ ...history.state, scroll: scrollY }, "");
}

/** Returns a name for the view, which stays the same while only the open card changes. */
export const viewName = () => JSON.stringify(VIEW_KEYS.map((key) => state[key]));

/** Changes the state in a new step of the history, which Back undoes. */
export function advance(changes, scroll) {
  rememberScroll();
  change(changes);
  history.pushState({ scroll, openedCard: Boolean(changes.card) }, "", address());
  onChange(scroll);
}

/** Changes the state within the last step of the history. */
export function amend(changes) {
  change(changes);
  onChange(0);
  history.replaceState(history.state, "", address());
}

/** Closing undoes the step that opened the card. A reader who came straight to it has none, and must not leave. */
export function leaveCard() {
  if (history.state?.openedCard) history.back();
  else amend({ card: "", shown: "" });
}

/**
 * Calls `show` now and at every change, with how far down a new view should be scrolled.
 * `accepts` says whether the gallery has a use for a key's value.
 */
export function followAddress(accepts, show) {
  isMeaningful = accepts;
  onChange = show;
  // The browser would scroll before the wall is long enough.
  history.scrollRestoration = "manual";
  addEventListener("scrollend", rememberScroll);
  addEventListener("popstate", readAddress);
  readAddress();
}
