// A figure's small picture, without words.

import { element } from "./dom.js";

/** Tiles with lines in them are larger. */
const LARGEST_GRID = 300;

/** A grid has one pixel for each square, and must not be smoothed where it is enlarged. */
export function tileImage(figure, placeWidth) {
  if (!figure.tile) return element("span", { className: "picture absent" }, figure.files[0].name);
  const { path, side } = figure.tile;
  const image = element("img", { alt: "", loading: "lazy" });
  image.classList.toggle("coarse", side <= Math.min(placeWidth * devicePixelRatio, LARGEST_GRID));
  image.src = path;
  return element("span", { className: "picture" }, image);
}

/** Its address opens the card in a new tab too. */
export function cardLink(card, className, ...children) {
  const link = element("a", { href: `#card=${encodeURIComponent(card.id)}`, className }, ...children);
  link.dataset.card = card.id;
  return link;
}
