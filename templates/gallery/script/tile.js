// A figure's small picture, and links to cards.

import { address } from "./address.js";
import { element } from "./dom.js";

/** A tile with a longer side than this is taken to be a drawing with lines, and not a grid. */
const MAX_GRID_SIDE = 300;

/**
 * Makes a tile's picture, for a place about `placeWidth` pixels wide. A tile that is only a grid has one pixel for each
 * square, and must not be smoothed where it is enlarged.
 */
export function tileImage(figure, placeWidth) {
  if (!figure.tile) return element("span", { className: "picture absent" }, figure.files[0].name);
  const { path, side, label, isShaded } = figure.tile;
  const image = element("img", { alt: "", loading: "lazy" });
  image.classList.toggle("coarse", side <= Math.min(placeWidth * devicePixelRatio, MAX_GRID_SIDE));
  image.src = path;
  const className = isShaded ? "picture" : "picture drawing";
  return element("span", { className }, image, label && element("span", { className: "label" }, label));
}

/** Makes a link to a card. Its address is the present one with these changes, so a new tab shows the same view. */
export function cardLink(changes, className, ...children) {
  const link = element("a", { href: address(changes), className }, ...children);
  link.dataset.card = changes.card;
  return link;
}
