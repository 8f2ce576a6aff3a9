// The wall: a tile for each card. It is cut into bands of whole rows, and a band is filled when the reader comes near.

import { cards, contentOf, figureOf } from "./cards.js";
import { byId, counted, element } from "./dom.js";
import { commonPlace, placeOf } from "./filters.js";
import { cardLink, tileImage } from "./tile.js";

const ROWS_IN_A_BAND = 6;
/** So many tiles are made at once, for the browser's own search and for printing. */
const FIRST_TILES = 120;
const TILE_WIDTH = 128;
const WIDEST_ASPECT = 4;
/** A gallery of so few cards has room for larger tiles. */
const MOST_LARGE_TILES = 24;

const wall = byId("wall");
const nearness = new IntersectionObserver(
  (changes) => changes.filter((change) => change.isIntersecting).forEach((change) => fill(change.target)),
  { rootMargin: "1000px" },
);

let hung = { picked: [], figure: "", sort: "", bandSize: 0 };

/** What the cards are sorted by, or else what the picture shows. */
function factOf(card, figure) {
  if (hung.sort.endsWith("depth")) return `farthest in ${counted(card.depth, "move")}`;
  if (hung.sort.endsWith("share")) return contentOf(card).fact;
  if (hung.sort.endsWith("classes")) return counted(card.classes, "class", "classes");
  return figure.finding ?? contentOf(card).fact;
}

function wallTile(card) {
  const figure = figureOf(card, hung.figure);
  const picture = tileImage(figure, TILE_WIDTH);
  if (figure.animation) picture.append(element("span", { className: "play", title: "Play" }));
  return cardLink(
    card,
    "tile",
    picture,
    element("b", {}, card.heading),
    !commonPlace && element("span", {}, placeOf(card)),
    element("span", { className: "fact" }, factOf(card, figure)),
  );
}

function fill(band) {
  if (!band || band.hasChildNodes()) return;
  const first = [...wall.children].indexOf(band) * hung.bandSize;
  band.append(...hung.picked.slice(first, first + hung.bandSize).map(wallTile));
}

/** Makes sure that the card has its tile, if it is one of the wall's. */
export function hangTile(card) {
  fill(wall.children[Math.floor(hung.picked.indexOf(card) / hung.bandSize)]);
}

const newBand = () => element("div", { className: "band" });

const bandSize = () => ROWS_IN_A_BAND * getComputedStyle(wall.firstChild).gridTemplateColumns.split(" ").length;

export function showWall(picked, { figure, sort }) {
  nearness.disconnect();
  wall.replaceChildren();
  hung = { picked, figure, sort, bandSize: 0 };
  if (picked.length === 0) return;
  // Where the boards are all wide, square places would be half empty.
  const aspects = picked.slice(0, FIRST_TILES).map((card) => figureOf(card, figure).tile?.aspect ?? 1);
  wall.style.setProperty("--aspect", Math.min(Math.max(Math.min(...aspects), 1), WIDEST_ASPECT));
  wall.append(newBand());
  hung.bandSize = bandSize();
  wall.append(...Array.from({ length: Math.ceil(picked.length / hung.bandSize) - 1 }, newBand));
  picked.slice(0, FIRST_TILES).forEach(hangTile);
  // An empty band is as high as the first, so that the page has its whole length.
  wall.style.setProperty("--band", `${wall.firstChild.offsetHeight}px`);
  for (const band of wall.children) nearness.observe(band);
}

export function setUpWall() {
  wall.classList.toggle("few", cards.length <= MOST_LARGE_TILES);
  addEventListener("resize", () => wall.firstChild && bandSize() !== hung.bandSize && showWall(hung.picked, hung));
}
