// The address after `#` holds all that the page shows, and the browser's history holds the way there.

const VIEW_KEYS = ["q", "topology", "board", "from", "connected", "obstacle", "sort", "view", "colour", "figure"];
const CARD_KEYS = ["card", "shown"];

/** Every key is there, and is empty at its default. */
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

/** It is the same for as long as only the open card changes. */
export const viewName = () => JSON.stringify(VIEW_KEYS.map((key) => state[key]));

/** A step that Back undoes. */
export function advance(changes, scroll) {
  rememberScroll();
  Object.assign(state, changes);
  history.pushState({ scroll, openedCard: Boolean(changes.card) }, "", address());
  onChange(scroll);
}

/** A correction to the last step. */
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

/** `show` is called now and at every change, with how far down a new view should be scrolled. */
export function followAddress(show) {
  onChange = show;
  // The browser would scroll before the wall is long enough.
  history.scrollRestoration = "manual";
  addEventListener("scrollend", rememberScroll);
  addEventListener("popstate", readAddress);
  readAddress();
}
