// An open card's figure: its picture, which a click enlarges, its words as text, and its player.

import { element } from "./dom.js";
import { tileImage } from "./tile.js";

const POSTER_WIDTH = 400;

/** Enlarges the picture or shrinks it again, and keeps the point that was clicked under the pointer. */
function toggleSize({ currentTarget: button, clientX, clientY, detail }) {
  const before = button.getBoundingClientRect();
  const [x, y] = detail > 0 ? [clientX, clientY] : [before.left, before.top];
  button.ariaPressed = String(button.ariaPressed !== "true");
  const after = button.getBoundingClientRect();
  const growth = after.width / before.width;
  button.parentElement.scrollBy(after.left + (x - before.left) * growth - x, 0);
  button.closest("#sheet").scrollBy(0, after.top + (y - before.top) * growth - y);
}

/** A picture cannot follow the page's theme, so under the other theme a remark says why it differs. */
function fullPicture({ path, picture: { width, height, alt } }) {
  const image = element("img", { src: path, width, height, alt, className: "paper" });
  const button = element("button", { type: "button", className: "enlarger", title: "Enlarge", ariaPressed: "false" }, image);
  button.style.setProperty("--width", `${width}px`);
  button.style.setProperty("--tallness", height / width);
  button.addEventListener("click", toggleSize);
  const { drawnFor } = document.documentElement.dataset;
  const remark = element("span", { className: `drawn-for ${drawnFor}` }, `Drawn for a ${drawnFor} page.`);
  const hint = element("span", { className: "tap" }, "Tap the picture to enlarge it.");
  return [element("div", { className: "frame" }, button), element("p", { className: "remarks" }, hint, remark)];
}

/** A narrow screen shrinks a picture's words to specks, so there its description, which repeats them, is shown too. */
function caption({ picture: { alt } }) {
  const [, title, rest] = alt.match(/^(.*?[.!?](?=\s)|.*)(.*)$/s);
  // A screen reader has them already, as the image's own text.
  return element("figcaption", { ariaHidden: "true" }, element("b", {}, title), rest);
}

/** Shows a figure. An animation plays only on request, and until then its still or its tile stands for it. */
export function figureView(figure, isPlaying) {
  const { still, animation, tile } = figure;
  if (!still && !animation && !tile) return false;
  const screen = element("div", { className: "screen" });
  const button = element("button", { type: "button", className: "player" });
  const show = () => {
    const file = (isPlaying && animation) || still;
    screen.replaceChildren(...(file ? fullPicture(file) : [tileImage(figure, POSTER_WIDTH)]));
    button.textContent = isPlaying ? "Stop" : "Play";
    button.classList.toggle("playing", isPlaying);
  };
  button.addEventListener("click", () => {
    isPlaying = !isPlaying;
    show();
  });
  show();
  const described = still ?? animation;
  return element("figure", {}, animation && button, screen, described && caption(described));
}
