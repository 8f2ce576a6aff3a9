// Which cards an address picks, and in what order.

import { cards } from "./cards.js";
import { searchFor } from "./search.js";

export const FACETS = ["topology", "board", "from", "connected", "obstacle"];

/** With one value of each of these, a knight has one card, as its place on the axes demands. */
export const FIXED_ON_AXES = ["topology", "board", "from"];

const MEASURES = ["share", "depth", "classes"];

function countValues(facet) {
  const counts = new Map();
  for (const card of cards) {
    for (const value of card.facets[facet]) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

/** For each facet, the values that occur and how many cards have each. */
export const occurring = Object.fromEntries(FACETS.map((facet) => [facet, countValues(facet)]));

/** A card's board, and its start if the gallery has several. */
export const placeOf = (card) => (occurring.from.size > 1 ? `${card.place} from ${card.start}` : card.place);

/** Where every card is, if they are all in one place. */
export const commonPlace = new Set(cards.map(placeOf)).size === 1 && placeOf(cards[0]);

function commonest(facet, among) {
  let [best, most] = ["", 0];
  for (const value of occurring[facet].keys()) {
    const count = among.filter((card) => card.facets[facet].includes(value)).length;
    if (count > most) [best, most] = [value, count];
  }
  return best;
}

function sorted(picked, sort) {
  const measure = sort.replace("-", "");
  const direction = sort.startsWith("-") ? -1 : 1;
  if (!MEASURES.includes(measure)) return picked;
  return picked.sort((first, second) => direction * (first[measure] - second[measure]));
}

/** The cards, and the value that each facet came to have. */
export function pick(state) {
  const chosen = Object.fromEntries(FACETS.map((facet) => [facet, state[facet]]));
  const passes = (card, facet) => !chosen[facet] || card.facets[facet].includes(chosen[facet]);
  let picked = cards.filter(searchFor(state.q)).filter((card) => FACETS.every((facet) => passes(card, facet)));
  if (state.view === "axes") {
    for (const facet of FIXED_ON_AXES) {
      chosen[facet] ||= commonest(facet, picked.length > 0 ? picked : cards);
      picked = picked.filter((card) => passes(card, facet));
    }
  }
  return { picked: sorted(picked, state.sort), chosen };
}
