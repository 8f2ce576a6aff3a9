// The bar of controls: what it offers, what it shows, and what using it does to the address.

import { advance, amend, state } from "./address.js";
import { cards } from "./cards.js";
import { byId, counted, element, grouped, spaced } from "./dom.js";
import { FACETS, FIXED_ON_AXES, commonPlace, occurring } from "./filters.js";

const form = byId("controls");

const VALUE_LABELS = {
  topology: spaced,
  board: (board) => (/^\d/.test(board) ? board.replace("x", "×") : `${board} board`),
  from: (start) => `from ${/^-?\d+,/.test(start) ? cards.find((card) => card.facets.from.includes(start)).start : start}`,
  connected: (answer) => (answer === "yes" ? "connected" : "not connected"),
  obstacle: spaced,
};

/** This is true while the reader types, so that a whole query is one step of the history. */
let isTyping = false;

/** A filter that every card passes is not offered, and an obstacle that none meets is not explained. */
function offerWhatOccurs() {
  for (const facet of FACETS) {
    const select = form.elements[facet];
    const values = [...occurring[facet].keys()].sort(new Intl.Collator("en", { numeric: true }).compare);
    select.append(...values.map((value) => element("option", { value }, VALUE_LABELS[facet](value))));
    select.hidden = values.every((value) => occurring[facet].get(value) === cards.length);
  }
  for (const entry of document.querySelectorAll("#about [data-obstacle]")) {
    entry.hidden = !occurring.obstacle.has(entry.dataset.obstacle);
  }
}

/** Shows the state in the controls. `chosen` has the values that the page chose where the address has none. */
export function showControls(chosen, count) {
  const isOnAxes = state.view === "axes";
  for (const field of form.querySelectorAll("select, [type=search]")) {
    const value = chosen[field.name] ?? state[field.name];
    if (field.value !== value) field.value = value;
    if (field.selectedIndex < 0) field.selectedIndex = 0;
    // A choice that is in force is marked, and stays in view when a phone folds the others away.
    field.classList.toggle("in-force", Boolean(FACETS.includes(field.name) ? value : state[field.name]));
  }
  for (const name of ["view", "figure"]) {
    const buttons = [...form.querySelectorAll(`[name=${name}]`)];
    (buttons.find((button) => button.value === state[name]) ?? buttons[0]).checked = true;
  }
  for (const facet of FIXED_ON_AXES) form.elements[facet].options[0].disabled = isOnAxes;
  form.elements.sort.hidden = isOnAxes;
  form.elements.colour.hidden = !isOnAxes;
  byId("figures").hidden = byId("figures").children.length < 2 || (isOnAxes && chosen.colour !== "pictures");
  const all = counted(cards.length, "card") + (commonPlace ? ` on ${commonPlace}` : "");
  byId("count").value = count === cards.length ? all : `${grouped(count)} of ${all}`;
}

export function setUpControls() {
  offerWhatOccurs();
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target: { name, value } }) => {
    if (name === "q" && isTyping) amend({ q: value });
    // Another figure shows the same cards, so the reader keeps their place.
    else advance({ [name]: value }, name === "figure" ? scrollY : 0);
    isTyping = name === "q";
  });
  form.addEventListener("focusout", () => (isTyping = false));
  addEventListener("popstate", () => (isTyping = false));
  byId("unfold").addEventListener("click", ({ target }) => {
    target.ariaExpanded = String(target.ariaExpanded !== "true");
  });
  byId("fit").addEventListener("click", () => advance({ fit: state.fit ? "" : "screen" }, scrollY));
  byId("clear").addEventListener("click", () => {
    advance(Object.fromEntries(["q", ...FACETS].map((key) => [key, ""])), 0);
  });
}
