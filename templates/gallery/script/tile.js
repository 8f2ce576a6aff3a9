// A figure's small picture, without words.

import { element } from "./dom.js";

/** A tile with a longer side than this is taken to be a drawing with lines, and not a grid. */
const MAX_GRID_SIDE = 300;

/** A grid has one pixel for each square, and must not be smoothed where it is enlarged. */
export function tileImage(figure, placeWidth) {
  if (!figure.tile) return element("span", { className: "picture absent" }, figure.files[0].name);
  const { path, side } = figure.tile;
  const image = element("img", { alt: "", loading: "lazy" });
  image.classList.toggle("coarse", side <= Math.min(placeWidth * devicePixelRatio, MAX_GRID_SIDE));
  image.src = path;
  return element("span", { className: "picture" }, image);
}

/** Makes a link to a card. It has a real address, so that it also opens in a new tab. */
export function cardLink(card, className, ...children) {
  const link = element("a", { href: `#card=${encodeURIComponent(card.id)}`, className }, ...children);
  link.dataset.card = card.id;
  return link;
}
