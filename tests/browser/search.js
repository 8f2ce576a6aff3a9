// Search, order, the filters on offer, and the axes.

import assert from "node:assert/strict";

import { addressOf, opened, shown, tile, visit } from "./reader.js";

const SITE = addressOf("site");

const on = (knights, sizes = ["8x8", "11x11"], topologies = ["bounded", "modular"]) =>
  knights.flatMap((knight) => sizes.flatMap((size) => topologies.map((topology) => `${knight}_${size}_${topology}`)));

const QUERIES = [
  [["(3,1) camel", " CAMEL ", "camel (1, 3)", "cam", "camel 3,", "ｃａｍｅｌ"], on(["3-1"])],
  [["camel modular", "torus, camel"], on(["3-1"], undefined, ["modular"])],
  [["camel 11x11", "11 × 11 camel", "camel 11x", "camel 11"], on(["3-1"], ["11x11"])],
  [["3,1 8x8 bounded", "8x8 3 1 bounded"], on(["3-1", "2-1+3-1"], ["8x8"], ["bounded"])],
  [["3,1", "1,3", "3 1", "3-1", "(1, 3)"], on(["3-1", "2-1+3-1"])],
  [["3,1+2,1", "(2,1) + (3,1)", "gnu"], on(["2-1+3-1"])],
  [["(10,1)-knight", "10,1 knight", "10"], on(["10-1"])],
  [["knight"], on(["2-1", "10-1"])],
  [["camel on modular 11×11", "(3,1) camel on modular 11×11 from 0,0"], on(["3-1"], ["11x11"], ["modular"])],
  [["the modular camel", "camel on a modular board"], on(["3-1"], undefined, ["modular"])],
  [["connected camel", "camel all reaches"], on(["3-1"], ["11x11"], ["modular"])],
  [["camel, not connected", "unconnected camel"], ["3-1_8x8_bounded", "3-1_8x8_modular", "3-1_11x11_bounded"]],
  [["61 of 121 reached"], on(["3-1"], ["11x11"], ["bounded"])],
  [["stuck"], on(["10-1"], ["8x8"], ["bounded"])],
  [["camel parity"], ["3-1_8x8_bounded", "3-1_8x8_modular", "3-1_11x11_bounded"]],
  [["common factor 8x8", "common-factor 8x8"], on(["2-2"], ["8x8"])],
  [["camel 3,2", "camel 8x80", "camel from 1,1", "<q>", "[", "constructor"], []],
];

visit("each word of a query narrows the list", SITE, async (page) => {
  for (const [queries, expected] of QUERIES) {
    for (const query of queries) {
      await page.getByLabel("Search").fill(query);
      assert.deepEqual(await shown(page), expected, query);
    }
  }
});

visit("knights are in order of a and then b, under the author's title as it was typed", SITE, async (page) => {
  assert.deepEqual(await shown(page), on(["2-1", "2-2", "3-1", "3-2", "10-1", "2-1+3-1"]));
  assert.equal(await page.locator("h1").textContent(), '<script>alert(1)</script> & "co"');
  assert.deepEqual(await tile(page, "3-1_11x11_bounded").locator("> :not(.picture)").allTextContents(), [
    "(3,1) camel",
    "11×11",
    "61 of 121 reached",
  ]);
});

visit("filters and explanations offer only what occurs", addressOf("camels"), async (page) => {
  const offers = await page.locator("select:visible").evaluateAll((selects) =>
    selects.map((select) => [select.name, ...[...select.options].slice(1).map((option) => option.value)].join(" ")),
  );
  assert.deepEqual(offers.slice(0, -1), ["board 8x8 prime", "connected no yes", "obstacle parity"]);
  await page.getByText("About this page").click();
  const words = await page.locator("dt:visible").allTextContents();
  assert.deepEqual(words, ["start", "reached", "distance", "class", "bounded", "parity"]);

  // The giraffe's prime board is 11×11 and the antelope's 17×17, and still they are one choice.
  await page.getByLabel("Axes").check();
  await page.getByLabel("Board").selectOption("prime");
  assert.deepEqual(await shown(page), ["3-1_11x11_bounded", "4-1_11x11_bounded", "4-3_17x17_bounded"]);
});

visit("the axes show one board and topology, coloured as their key says", addressOf("site", "view=axes"), async (page) => {
  const byRows = ["2-1", "3-1", "10-1", "2-2", "3-2"];
  assert.deepEqual(await shown(page), on(byRows, ["8x8"], ["bounded"]));
  assert.ok(await page.getByText("Compound knights have no place").isVisible());
  assert.deepEqual(await page.locator(".across span, .down span").allTextContents(), ["2", "3", "10", "1", "2"]);

  // The alfil has eight classes and the camel two, and a knight that cannot move has one for each square.
  await page.getByLabel("Colour", { exact: true }).selectOption("classes");
  const paints = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => [one.textContent, one.style.backgroundColor]));
  const key = new Map(await paints(".step"));
  assert.equal(new Set(key.values()).size, 4);
  assert.deepEqual(await paints(".cell"), ["1", "2", "64", "8", "1"].map((classes) => [classes, key.get(classes)]));

  await page.getByLabel("Colour", { exact: true }).selectOption("distance");
  assert.equal(await tile(page, "2-1_8x8_bounded").textContent(), "6");

  await page.getByLabel("Colour", { exact: true }).selectOption("share");
  await page.getByLabel("Board").selectOption("11x11");
  const alfil = tile(page, "2-2_11x11_bounded");
  assert.equal(await alfil.textContent(), "15%");
  await alfil.hover();
  assert.match(await alfil.getAttribute("title"), /18 of 121 squares \(15%\)/);
  await alfil.click();
  assert.equal(await opened(page), "(2,2) alfil on 11×11 from 0,0");
  assert.match(await page.locator("dialog .finding").textContent(), /18 of 121 squares \(15%\)/);
});
