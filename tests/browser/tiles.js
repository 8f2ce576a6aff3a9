// What tiles say, and how they look on a light page and a dark one.

import assert from "node:assert/strict";

import { addressOf, shown, tile, visit } from "./reader.js";

/** Returns the brightness, from 0 to 255, of each pixel of a tile as the screen shows it. */
async function brightnesses(page, card) {
  const image = tile(page, card).locator("img");
  await image.evaluate((loading) => loading.decode());
  return page.evaluate(async (bytes) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    canvas.drawImage(bitmap, 0, 0);
    const { data } = canvas.getImageData(0, 0, bitmap.width, bitmap.height);
    const at = (x, y) => data[(y * bitmap.width + x) * 4 + 1];
    return Array.from({ length: bitmap.height }, (_, y) => Array.from({ length: bitmap.width }, (__, x) => at(x, y)));
  }, [...(await image.screenshot())]);
}

const median = (rows) => rows.flat().sort((first, second) => first - second)[rows.flat().length >> 1];

// The alfil leaves most squares unreached, and the knight's tour is lines on a plain ground.
for (const [figure, card] of [["reach", "2-2_6x6_bounded"], ["tour", "2-1_6x6_bounded"]]) {
  for (const theme of ["light", "dark"]) {
    visit(`a ${theme} gallery's ${figure} tile has the ground of either page`, addressOf(theme, `figure=${figure}`), async (page) => {
      assert.ok(median(await brightnesses(page, card)) > 200);
      await page.emulateMedia({ colorScheme: "dark" });
      assert.ok(median(await brightnesses(page, card)) < 60);
    });
  }
}

visit(
  "on a dark page the start is still the palest square, as in the open card",
  addressOf("light"),
  async (page) => {
    const rows = await brightnesses(page, "2-1_6x6_bounded");
    assert.equal(rows.at(-5)[5], rows.flat().reduce((most, one) => Math.max(most, one)));
  },
  { colorScheme: "dark" },
);

visit("a board without a tour says so, and can be found by that", addressOf("light", "figure=tour"), async (page) => {
  assert.deepEqual(await page.locator(".tile .picture").allTextContents(), ["", "no tour"]);
  await page.getByLabel("Search").fill("no tour");
  assert.deepEqual(await shown(page), ["2-2_6x6_bounded"]);
});

visit("a tile's link carries the wall's figure", addressOf("light", "figure=tour"), async (page) => {
  const tab = await page.context().newPage();
  await tab.goto(await tile(page, "2-1_6x6_bounded").evaluate((link) => link.href));
  assert.match(await tab.locator("figure img").getAttribute("src"), /tour\.png$/);
});
