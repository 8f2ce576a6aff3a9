// What an open card holds: its picture, its other figures, the knight's other boards, and its files.

import { cards, contentOf, figureOf } from "./cards.js";
import { element, spaced } from "./dom.js";
import { fileRow } from "./files.js";
import { placeOf } from "./filters.js";
import { cardLink, tileImage } from "./tile.js";

const POSTER_WIDTH = 400;
const CHOICE_WIDTH = 80;

/** A picture cannot follow the page's theme, so under the other theme a remark says why it differs. */
function fullPicture({ name, path, picture: { width, height, alt } }) {
  const { drawnFor } = document.documentElement.dataset;
  const remark = element("p", { className: `drawn-for ${drawnFor}` }, `${name} as it downloads, drawn for a ${drawnFor} page`);
  const image = element("img", { src: path, width, height, alt, className: "paper" });
  image.style.setProperty("--tallness", height / width);
  return element("div", {}, image, remark);
}

/** Shows a figure. An animation plays only on request, and until then its still or its tile stands for it. */
function figureView(figure, isPlaying) {
  const still = () => (figure.still ? fullPicture(figure.still) : tileImage(figure, POSTER_WIDTH));
  if (!figure.animation) return (figure.still || figure.tile) && element("figure", {}, still());

  const screen = element("div", {});
  const button = element("button", { type: "button", className: "player" });
  const show = () => {
    screen.replaceChildren(isPlaying ? fullPicture(figure.animation) : still());
    button.textContent = isPlaying ? "Stop" : "Play";
    button.classList.toggle("playing", isPlaying);
  };
  button.addEventListener("click", () => {
    isPlaying = !isPlaying;
    show();
  });
  show();
  return element("figure", {}, button, screen);
}

const section = (title, content) => element("section", {}, element("h3", {}, title), content);

const choices = (className, items) => element("div", { className: `choices ${className}` }, ...items);

function figureChoice(figure, shown) {
  const ariaPressed = String(figure === shown);
  const button = element("button", { type: "button", ariaPressed }, tileImage(figure, CHOICE_WIDTH), spaced(figure.name));
  button.dataset.shown = figure.name;
  return button;
}

function boardChoice(card, shown) {
  return cardLink(card, "", tileImage(figureOf(card, shown.name), CHOICE_WIDTH), placeOf(card));
}

export function cardBody(card, figureName, isPlaying) {
  const { finding, explanation, figures } = contentOf(card);
  const shown = figureOf(card, figureName);
  const otherBoards = cards.filter((other) => other.knight === card.knight && other !== card);
  const boards = otherBoards.map((other) => boardChoice(other, shown));
  const rows = figures.flatMap((figure) => figure.files.map((file) => fileRow(file, figure === shown)));
  const aside = element(
    "aside",
    {},
    figures.length > 1 && section("Figures", choices("figures", figures.map((figure) => figureChoice(figure, shown)))),
    boards.length > 0 && section("On other boards", choices("boards", boards)),
    section("Files", element("ul", { className: "files" }, ...rows)),
    section("In words", element("p", { className: "explanation" }, explanation)),
  );
  return element("article", {}, element("p", { className: "finding" }, finding), figureView(shown, isPlaying), aside);
}
