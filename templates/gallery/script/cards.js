// The cards, as read from the page. What is needed to filter them is in their attributes.
// The rest waits in a <noscript>, which costs a browser with scripts almost nothing until it is asked for.

import { byId } from "./dom.js";

const wordsIn = (text) => (text ? text.split(" ") : []);

function readCard(article) {
  const data = article.dataset;
  return {
    id: article.id,
    article,
    knight: data.knight,
    leaps: data.knight.split("+").map((leap) => leap.split(",").map(Number)),
    name: data.name,
    heading: data.heading,
    size: data.size,
    place: data.place,
    start: data.start,
    words: data.words,
    reached: Number(data.reached),
    squares: Number(data.squares),
    share: data.reached / data.squares,
    percent: data.percent,
    depth: Number(data.depth),
    classes: Number(data.classes),
    // The card passes each filter if that is set to one of these values.
    facets: {
      topology: [data.topology],
      board: wordsIn(data.boards),
      from: wordsIn(data.starts),
      connected: [data.connected],
      obstacle: wordsIn(data.obstacles),
    },
  };
}

export const cards = Array.from(byId("cards").children, readCard);

export const cardsById = new Map(cards.map((card) => [card.id, card]));

// The articles are only data from here on, and the browser need not style them.
byId("cards").remove();

function readFile(item) {
  const link = item.querySelector("a");
  const { width, height, alt, animated } = item.dataset;
  return {
    name: link.textContent,
    path: link.getAttribute("href"),
    download: link.download,
    command: item.querySelector("code")?.textContent,
    picture: width && { width, height, alt, isAnimated: animated !== undefined },
  };
}

function readFigure(list) {
  const { figure, finding, tile, width, height, label, shaded } = list.dataset;
  // A still that the gallery added is for the page to show, and is none of the files that it offers.
  const all = Array.from(list.children, readFile);
  const files = all.filter((file) => file.command);
  return {
    name: figure,
    finding,
    tile: tile && { path: tile, side: Math.max(width, height), aspect: width / height, label, isShaded: shaded !== undefined },
    files,
    still: all.find(({ picture }) => picture && !picture.isAnimated),
    animation: files.find(({ picture }) => picture?.isAnimated),
  };
}

/** Returns a card's words and figures, which are parsed on first use. */
export function contentOf(card) {
  if (!card.content) {
    const template = document.createElement("template");
    template.innerHTML = card.article.firstElementChild.textContent;
    const text = (selector) => template.content.querySelector(selector).textContent;
    card.content = {
      fact: text(".fact"),
      finding: text(".finding"),
      explanation: text(".explanation"),
      figures: Array.from(template.content.querySelectorAll("[data-figure]"), readFigure),
    };
  }
  return card.content;
}

/** Returns the card's figure of that name, or else its first. */
export function figureOf(card, name) {
  const { figures } = contentOf(card);
  return figures.find((figure) => figure.name === name) ?? figures[0];
}
