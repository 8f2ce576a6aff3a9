// `node web-figure.js BROWSER` shows the figures that `tests/suite/web_pages.rs` has drawn in the working folder.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { eventually } from "./web-browsers.js";
import { SCREENS, asVisitor } from "./web-visitor.js";

const read = (name) => readFileSync(name, "utf8");

/** Writes a plain page round a figure's markup, and returns its name. */
function post(figure, style = "") {
  writeFileSync(`post-${figure}`, `<!doctype html><style>${style}</style>${read(figure)}<p>The end`);
  return `post-${figure}`;
}

/** Returns the size of an SVG's smallest text. Each line is a group of glyphs, in a thousand units to the em. */
function smallestText(svg) {
  const lines = new Set([...svg.matchAll(/<defs><g id="(\w+)"><use/g)].map(([, id]) => id));
  const uses = [...svg.matchAll(/<use href="#(\w+)" transform="[^"]*scale\(([\d.]+)\)"/g)].filter(([, id]) => lines.has(id));
  assert.ok(uses.length > 20, "the figure has text");
  return Math.min(...uses.map(([, , scale]) => 1000 * scale));
}

for (const scheme of ["light", "dark"]) {
  test(`a reader who prefers ${scheme}`, (reader) =>
    asVisitor({ browser: process.argv[2], scheme, folder: "." }, async (visit, browser) => {
      for (const { screen, picture } of SCREENS) {
        const figure = await visit(post("reach.html"), screen);
        const check = (name, assertion) => reader.test(`at ${screen} px, ${name}`, assertion);
        await check("gets the right file", () => assert.equal(figure.file, `a, b #1 50% & 'é'-${scheme}-${picture}.svg`));
        await check("sees the picture", () => assert.equal(figure.isBroken, false));
        await check("need not scroll sideways", () => assert.equal(figure.overflow, 0));
        await check("gets the author's words as alt text only", () =>
          assert.deepEqual([figure.alt, figure.words], [read("alt.txt"), "The end"]));
        await check("sees no jump", () => assert.deepEqual([figure.before.isBroken, figure.before.box], [true, figure.box]));
        await check("sees no text under 10 px", () => {
          const size = (smallestText(read(figure.file)) * figure.box[1]) / picture;
          assert.ok(size >= 10, `${size} px`);
        });
      }

      await reader.test("sees a picture that stands in the markup", async () => {
        const figure = await visit(post("inlined.html"), 360);
        assert.deepEqual([figure.isBroken, figure.box[1]], [false, 340]);
      });

      await reader.test("has white behind a transparent light figure, on a page with a dark mode", async () => {
        const figure = await visit(post("transparent.html", ":root { color-scheme: light dark }"), 360);
        assert.equal(figure.backing, "rgb(255, 255, 255)");
      });

      // A picture that stands still gives at most two screenshots: before it is painted, and after.
      await reader.test("sees an animation play", async () => {
        await visit(post("roam.html"), 360);
        const screenshots = new Set();
        await eventually("four unlike frames", async () => screenshots.add(await browser.screenshot()).size >= 4);
      });
    }));
}
