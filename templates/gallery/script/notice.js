// What an address may ask of this gallery, and a word to the reader whose address asks for something else.

import { ignored } from "./address.js";
import { cardsById } from "./cards.js";
import { byId } from "./dom.js";
import { FACETS, isOrder, occurring } from "./filters.js";

const NOUNS = { from: "start", connected: "kind of card", sort: "order", colour: "colouring", shown: "figure" };

function isOffered(name, value) {
  const choices = byId("controls").querySelectorAll(`input[name=${name}], [name=${name}] option`);
  return [...choices].some((choice) => choice.value === value);
}

export function hasUseFor(key, value) {
  if (FACETS.includes(key)) return occurring[key].has(value);
  if (key === "card") return cardsById.has(value);
  if (key === "sort") return isOrder(value);
  if (key === "fit") return value === "screen";
  return key === "q" || isOffered(key === "shown" ? "figure" : key, value);
}

function lack([key, value]) {
  if (key === "connected" && ["yes", "no"].includes(value)) return value === "yes" ? "no connected card" : "only connected cards";
  return `no ${NOUNS[key] ?? key} “${value}”`;
}

export function showNotice() {
  const lacks = new Intl.ListFormat("en").format(ignored.map(lack));
  for (const notice of document.querySelectorAll(".notice")) {
    notice.hidden = ignored.length === 0;
    notice.textContent = lacks && `This gallery has ${lacks}, so that part of the link is ignored.`;
  }
}
