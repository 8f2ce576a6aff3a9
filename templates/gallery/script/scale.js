// From a measure of the cards to colours along the theme's ramp, and the key that explains them.

import { element, grouped } from "./dom.js";

/** Values that span a greater ratio would crowd at the low end of a linear scale. */
const MAX_LINEAR_RATIO = 20;
/** A key with at most this many values shows a swatch for each. */
const MAX_SWATCHES = 12;
/** Above this luminance L, black text has more contrast, (L + 0.05) / 0.05, than white has, 1.05 / (L + 0.05). */
const MAX_LUMINANCE_UNDER_WHITE = 0.179;

const SCALES = {
  share: { title: "Share of the board reached", value: (card) => card.share, text: (card) => `${card.percent}%` },
  distance: { title: "Moves to the farthest square", value: (card) => card.depth, text: (card) => grouped(card.depth) },
  classes: { title: "Classes", value: (card) => card.classes, text: (card) => grouped(card.classes) },
};

export const hasScale = (name) => Object.hasOwn(SCALES, name);

function rampStops() {
  const colours = getComputedStyle(document.documentElement).getPropertyValue("--ramp").match(/\w{6}/g);
  return colours.map((colour) => colour.match(/../g).map((channel) => parseInt(channel, 16)));
}

/** Returns the colour at a fraction of the way along the ramp, and a colour for text on it. */
function paintAt(stops, along) {
  const place = along * (stops.length - 1);
  const [below, above] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
  const channels = below.map((channel, index) => Math.round(channel + (above[index] - channel) * (place % 1)));
  const [red, green, blue] = channels.map((channel) => (channel / 255) ** 2.2);
  const isBright = 0.2126 * red + 0.7152 * green + 0.0722 * blue > MAX_LUMINANCE_UNDER_WHITE;
  return { background: `rgb(${channels})`, color: isBright ? "#000" : "#fff" };
}

const rampKey = (low, high) => element("span", { className: "key" }, low, element("span", { className: "ramp" }), high);

/** Returns a scale, whose `paint` and `text` take a card, and whose `key` is a list of nodes. */
export function scaleOf(name, picked) {
  const { title, value, text } = SCALES[name];
  const stops = rampStops();
  const heading = element("b", {}, title);
  if (name === "share") {
    return { text, paint: (card) => paintAt(stops, card.share), key: [heading, rampKey("0%", "100%")] };
  }
  const values = [...new Set(picked.map(value))].sort((first, second) => first - second);
  if (values.length <= MAX_SWATCHES) {
    const paintOf = (number) => paintAt(stops, values.indexOf(number) / Math.max(values.length - 1, 1));
    const swatch = (number) => {
      const made = element("span", { className: "step" }, grouped(number));
      Object.assign(made.style, paintOf(number));
      return made;
    };
    const steps = element("span", { className: "steps" }, ...values.map(swatch));
    return { text, paint: (card) => paintOf(value(card)), key: [heading, steps] };
  }
  const [low, high] = [values[0], values.at(-1)];
  const isLogarithmic = high > MAX_LINEAR_RATIO * (low + 1);
  const stretch = isLogarithmic ? Math.log1p : Number;
  const along = (card) => (stretch(value(card)) - stretch(low)) / (stretch(high) - stretch(low));
  const key = [heading, rampKey(grouped(low), grouped(high) + (isLogarithmic ? " (log scale)" : ""))];
  return { text, paint: (card) => paintAt(stops, along(card)), key };
}
