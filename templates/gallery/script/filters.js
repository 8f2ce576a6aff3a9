// Which cards an address picks, and in what order.

import { cards } from "./cards.js";
import { search } from "./search.js";

export const FACETS = ["topology", "board", "from", "connected", "obstacle"];

/** The axes have one place for each knight, so each of these filters must have a value there. */
export const FIXED_ON_AXES = ["topology", "board", "from"];

const MEASURES = ["share", "depth", "classes"];

function countValues(facet) {
  const counts = new Map();
  for (const card of cards) {
    for (const value of card.facets[facet]) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

/** This counts the cards that have each value of each facet, which is a property that can be filtered on. */
export const occurring = Object.fromEntries(FACETS.map((facet) => [facet, countValues(facet)]));

/** Describes a card's board, and its start if the gallery has several. */
export const placeOf = (card) => (occurring.from.size > 1 ? `${card.place} from ${card.start}` : card.place);

/** This is the board and start that all the cards share, or false if they differ. */
export const commonPlace = new Set(cards.map(placeOf)).size === 1 && placeOf(cards[0]);

function commonest(facet, among) {
  let [best, bestCount] = ["", 0];
  for (const value of occurring[facet].keys()) {
    const count = among.filter((card) => card.facets[facet].includes(value)).length;
    if (count > bestCount) [best, bestCount] = [value, count];
  }
  return best;
}

export const isOrder = (sort) => MEASURES.includes(sort.replace(/^-/, ""));

function sorted(picked, sort) {
  if (!sort) return picked;
  const measure = sort.replace("-", "");
  const direction = sort.startsWith("-") ? -1 : 1;
  return picked.sort((first, second) => direction * (first[measure] - second[measure]));
}

/** Returns the cards that pass the filters, in order, and the value that was used for each facet. */
export function pick(state) {
  const chosen = Object.fromEntries(FACETS.map((facet) => [facet, state[facet]]));
  const passes = (card, facet) => !chosen[facet] || card.facets[facet].includes(chosen[facet]);
  let picked = search(cards, state.q).filter((card) => FACETS.every((facet) => passes(card, facet)));
  if (state.view === "axes") {
    for (const facet of FIXED_ON_AXES) {
      chosen[facet] ||= commonest(facet, picked.length > 0 ? picked : cards);
      picked = picked.filter((card) => passes(card, facet));
    }
  }
  return { picked: sorted(picked, state.sort), chosen };
}
