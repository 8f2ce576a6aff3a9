// The wall: a tile for each card. It is cut into bands of whole rows, and a band is filled when the reader comes near.

import { cards, contentOf, figureOf } from "./cards.js";
import { byId, counted, element } from "./dom.js";
import { commonPlace, placeOf } from "./filters.js";
import { cardLink, tileImage } from "./tile.js";

const ROWS_IN_A_BAND = 6;
/** This many tiles are made at once, for the browser's own search and for printing. */
const FIRST_TILES = 120;
const TILE_WIDTH = 128;
const MAX_ASPECT = 4;
/** A gallery of at most this many cards has room for larger tiles. */
const MAX_LARGE_TILES = 24;

const wall = byId("wall");
const bandObserver = new IntersectionObserver(
  (changes) => changes.filter((change) => change.isIntersecting).forEach((change) => fill(change.target)),
  { rootMargin: "1000px" },
);

let onWall = { picked: [], figure: "", sort: "", bandSize: 0 };

/** Returns the line under a tile: the measure that the cards are sorted by, or else what the picture shows. */
function factOf(card, figure) {
  if (onWall.sort.endsWith("depth")) return `farthest in ${counted(card.depth, "move")}`;
  if (onWall.sort.endsWith("share")) return contentOf(card).fact;
  if (onWall.sort.endsWith("classes")) return counted(card.classes, "class", "classes");
  return figure.finding ?? contentOf(card).fact;
}

function wallTile(card) {
  const figure = figureOf(card, onWall.figure);
  const picture = tileImage(figure, TILE_WIDTH);
  if (figure.animation) picture.append(element("span", { className: "play", title: "Play" }));
  return cardLink(
    { card: card.id, shown: "" },
    "tile",
    picture,
    element("b", {}, card.heading),
    !commonPlace && element("span", {}, placeOf(card)),
    element("span", { className: "fact" }, factOf(card, figure)),
  );
}

function fill(band) {
  if (!band || band.hasChildNodes()) return;
  const first = [...wall.children].indexOf(band) * onWall.bandSize;
  band.append(...onWall.picked.slice(first, first + onWall.bandSize).map(wallTile));
}

/** Makes sure that the card has its tile, if it is one of the wall's. */
export function ensureTile(card) {
  fill(wall.children[Math.floor(onWall.picked.indexOf(card) / onWall.bandSize)]);
}

const newBand = () => element("div", { className: "band" });

const bandSize = () => ROWS_IN_A_BAND * getComputedStyle(wall.firstChild).gridTemplateColumns.split(" ").length;

export function showWall(picked, { figure, sort }) {
  bandObserver.disconnect();
  wall.replaceChildren();
  onWall = { picked, figure, sort, bandSize: 0 };
  if (picked.length === 0) return;
  // Where the boards are all wide, square places would be half empty. So a place takes the narrowest tile's aspect,
  // which is its width over its height.
  const aspects = picked.slice(0, FIRST_TILES).map((card) => figureOf(card, figure).tile?.aspect ?? 1);
  wall.style.setProperty("--aspect", Math.min(Math.max(Math.min(...aspects), 1), MAX_ASPECT));
  wall.append(newBand());
  onWall.bandSize = bandSize();
  wall.append(...Array.from({ length: Math.ceil(picked.length / onWall.bandSize) - 1 }, newBand));
  picked.slice(0, FIRST_TILES).forEach(ensureTile);
  // An empty band is as high as the first, so that the page has its whole length.
  wall.style.setProperty("--band", `${wall.firstChild.offsetHeight}px`);
  for (const band of wall.children) bandObserver.observe(band);
}

export function setUpWall() {
  wall.classList.toggle("few", cards.length <= MAX_LARGE_TILES);
  addEventListener("resize", () => wall.firstChild && bandSize() !== onWall.bandSize && showWall(onWall.picked, onWall));
}
