// The cards on a and b axes, as their pictures or as cells coloured by a measure.

import { cardsById, figureOf } from "./cards.js";
import { byId, counted, element, grouped } from "./dom.js";
import { hasScale, scaleOf } from "./scale.js";
import { cardLink, tileImage } from "./tile.js";

/** Axes with more cards than this show colours, unless the reader asks for pictures. */
const MAX_PICTURES = 900;

// These lengths are in pixels. The sides are those of a cell: with a picture, with a colour, with a colour on a phone
// or touch screen, and there again after "Fit to screen".
const PICTURE_SIDES = { min: 64, max: 136 };
const CELL_SIDES = { min: 8, max: 64 };
const FINGER_SIDES = { min: 40, max: 64 };
const FITTED_SIDES = { min: 4, max: 64 };
const ROOM_FOR_HEADERS = 64;
const ROOM_ABOVE = 240;
const DIGIT_WIDTH = 8;
const LINE_HEIGHT = 20;

const axes = byId("axes");
const isForFingers = matchMedia("(pointer: coarse), (max-width: 44rem)");

const isPlain = (card) => card.leaps.length === 1;

export function colouringOf(asked, picked) {
  if (asked === "pictures" || hasScale(asked)) return asked;
  return picked.length <= MAX_PICTURES ? "pictures" : "share";
}

function summary(card) {
  const reached = `${grouped(card.reached)} of ${counted(card.squares, "square")} (${card.percent}%)`;
  const rest = `farthest in ${counted(card.depth, "move")}, ${counted(card.classes, "class", "classes")}`;
  return `${card.heading} on ${card.place}: ${reached}, ${rest}`;
}

/** Maps each value of a or b that occurs to its place along the axis. */
function placesAlong(plain, axis) {
  const values = [...new Set(plain.map((card) => card.leaps[0][axis]))].sort((first, second) => first - second);
  return new Map(values.map((value, place) => [value, place]));
}

/** Labels an axis. If the labels would touch, only every second, fifth or tenth is written. */
function header(className, places, side, labelRoom) {
  const every = [1, 2, 5].find((step) => step * side >= labelRoom) ?? 10;
  const first = places.has(0) ? 0 : every - 1;
  const label = ([value, place]) => element("span", {}, place % every === first && String(value));
  return element("div", { className }, ...Array.from(places, label));
}

function sideToFit(across, down, { min, max }) {
  const wide = (axes.clientWidth - ROOM_FOR_HEADERS) / across.size;
  const high = (innerHeight - ROOM_ABOVE) / down.size;
  // Tall axes may scroll, rather than leave most of the width unused.
  return Math.floor(Math.max(min, Math.min(max, wide, Math.max(high, wide / 1.5))));
}

/** A finger gets cells that it can hit. If those do not fit the screen, a button offers the whole pattern instead. */
function cellSide(across, down, isFitted) {
  if (!isForFingers.matches) return sideToFit(across, down, CELL_SIDES);
  const fitted = sideToFit(across, down, FITTED_SIDES);
  byId("fit").hidden = fitted >= FINGER_SIDES.min;
  byId("fit").textContent = isFitted ? "Enlarge" : "Fit to screen";
  return isFitted ? fitted : sideToFit(across, down, FINGER_SIDES);
}

export function showAxes(picked, colouring, { figure, fit }) {
  const plain = picked.filter(isPlain);
  byId("compounds").hidden = plain.length === picked.length;
  axes.hidden = plain.length === 0;
  axes.replaceChildren();
  byId("scale").replaceChildren();
  byId("fit").hidden = true;
  if (axes.hidden) return;

  const scale = hasScale(colouring) && scaleOf(colouring, plain);
  const [across, down] = [placesAlong(plain, 0), placesAlong(plain, 1)];
  const side = scale ? cellSide(across, down, Boolean(fit)) : sideToFit(across, down, PICTURE_SIDES);
  const hasNumbers = scale && plain.every((card) => (scale.text(card).length + 0.5) * DIGIT_WIDTH <= side);
  const rows = Array.from(down, () => element("div", {}));
  const filled = rows.map(() => 0);
  for (const card of plain.toSorted((first, second) => first.leaps[0][0] - second.leaps[0][0])) {
    const content = scale ? hasNumbers && scale.text(card) : tileImage(figureOf(card, figure), side);
    const cell = cardLink({ card: card.id, shown: "" }, "cell", content);
    cell.ariaLabel = card.heading;
    if (scale) Object.assign(cell.style, scale.paint(card));
    // Cells that flow along their row cost the browser far less than cells that are each given a place.
    const [column, row] = [across.get(card.leaps[0][0]), down.get(card.leaps[0][1])];
    if (column > filled[row]) cell.style.marginLeft = `${(column - filled[row]) * side}px`;
    filled[row] = column + 1;
    rows[row].append(cell);
  }
  const widestLabel = (String([...across.keys()].at(-1)).length + 1) * DIGIT_WIDTH;
  axes.style.setProperty("--side", `${side}px`);
  axes.append(
    element("div", { className: "corner" }, element("i", {}, "b"), element("i", {}, "a")),
    header("across", across, side, widestLabel),
    header("down", down, side, LINE_HEIGHT),
    element("div", { className: "cells" }, ...rows),
  );
  if (scale) byId("scale").append(...scale.key);
}

export function setUpAxes() {
  axes.addEventListener("pointerover", ({ target }) => {
    const cell = target.closest(".cell");
    if (cell) cell.title = summary(cardsById.get(cell.dataset.card));
  });
}
