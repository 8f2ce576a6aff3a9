// What an open card holds: its figure, its other figures, the knight's other boards, and its files.

import { cards, contentOf, figureOf } from "./cards.js";
import { byId, element, spaced } from "./dom.js";
import { figureView } from "./figure.js";
import { fileRow } from "./files.js";
import { placeOf } from "./filters.js";
import { cardLink, tileImage } from "./tile.js";

const CHOICE_WIDTH = 80;

const section = (title, ...content) => element("section", {}, element("h3", {}, title), ...content);

const choices = (className, items) => element("div", { className: `choices ${className}` }, ...items);

function figureChoice(figure, shown) {
  const ariaPressed = String(figure === shown);
  const button = element("button", { type: "button", ariaPressed }, tileImage(figure, CHOICE_WIDTH), spaced(figure.name));
  button.dataset.shown = figure.name;
  return button;
}

function boardChoice(card, shown) {
  return cardLink({ card: card.id }, "", tileImage(figureOf(card, shown.name), CHOICE_WIDTH), placeOf(card));
}

export function cardBody(card, figureName, isPlaying) {
  const { finding, explanation, figures } = contentOf(card);
  const shown = figureOf(card, figureName);
  const otherBoards = cards.filter((other) => other.knight === card.knight && other !== card);
  const boards = otherBoards.map((other) => boardChoice(other, shown));
  const rows = figures.flatMap((figure) => figure.files.map((file) => fileRow(file, figure === shown)));
  const needs = byId("needs") && element("p", { className: "needs" }, byId("needs").textContent);
  const aside = element(
    "aside",
    {},
    figures.length > 1 && section("Figures", choices("figures", figures.map((figure) => figureChoice(figure, shown)))),
    boards.length > 0 && section("On other boards", choices("boards", boards)),
    section("Files", needs, element("ul", { className: "files" }, ...rows)),
    section("In words", element("p", { className: "explanation" }, explanation)),
  );
  return element("article", {}, element("p", { className: "finding" }, finding), figureView(shown, isPlaying), aside);
}
