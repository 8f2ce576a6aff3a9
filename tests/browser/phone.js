// A reader with a phone: reading a card, and tapping with a finger.

import assert from "node:assert/strict";

import { PHONE, addressOf, button, opened, pause, sees, settle, tile, visit } from "./reader.js";

const CAMEL = addressOf("site", "card=3-1_6x6_bounded_0-0");

const onPhone = (name, address, steps) => visit(name, address, steps, PHONE);

/** The taps carry their own times, so that they are a double one however busy the machine is. */
async function doubleTap(page, target) {
  const { x, y, width, height } = await target.boundingBox();
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  const session = await page.context().newCDPSession(page);
  const now = Date.now() / 1000;
  for (const timestamp of [now, now + 0.15]) {
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.03 });
  }
  await settle(page);
}

onPhone("a picture's words are also text that can be read", CAMEL, async (page) => {
  const caption = page.locator("figcaption");
  assert.equal(await caption.innerText(), await page.locator("figure img").getAttribute("alt"));
  assert.ok((await caption.evaluate((text) => parseFloat(getComputedStyle(text).fontSize))) >= 14);
});

onPhone("a tap enlarges the picture about that point, and another shrinks it", CAMEL, async (page) => {
  const image = page.locator("figure img");
  const before = await image.boundingBox();
  const x = before.x + before.width * 0.75;
  await page.touchscreen.tap(x, before.y + 100);
  await sees(async () => (await image.boundingBox()).width, 700);
  assert.ok(Math.abs((await image.boundingBox()).x + 700 * 0.75 - x) < 3);
  await pause(page);
  await page.touchscreen.tap(x, before.y + 100);
  await sees(async () => (await image.boundingBox()).width, before.width);
});

onPhone("another figure comes into view, although its picture has yet to load", CAMEL, async (page) => {
  await page.route("**/tour.png", () => {});
  await page.locator("#sheet").evaluate((sheet) => sheet.scrollTo(0, 400));
  await page.locator("[data-shown=tour]").tap();
  const [sheet, image] = [await page.locator("#sheet").boundingBox(), await page.locator("figure img").boundingBox()];
  assert.ok(image.height > 200, `${image.height}`);
  assert.ok(image.y >= sheet.y, `${image.y}`);
  assert.ok(image.y + image.height <= sheet.y + sheet.height);
});

onPhone("a double tap on Close does not reach the button under it", CAMEL, async (page) => {
  await doubleTap(page, button(page, "Close"));
  await sees(() => opened(page), null);
  assert.equal(await page.locator("#theme").textContent(), "Dark");
});

onPhone("a filter that is in force is in view", addressOf("site", "topology=modular"), async (page) => {
  const inView = () => page.locator("select:visible").evaluateAll((all) => all.map((select) => select.selectedOptions[0].text));
  assert.deepEqual(await inView(), ["modular"]);
  await page.getByLabel("Topology").selectOption("");
  assert.deepEqual(await inView(), []);
});

onPhone("the axes have cells for a finger, and can still be seen whole", addressOf("axes", "view=axes&colour=share"), async (page) => {
  const cell = tile(page, "5-2_3x3_bounded");
  assert.ok((await cell.boundingBox()).width >= 40);
  await button(page, "Fit to screen").tap();
  assert.ok(await page.locator("#axes").evaluate((axes) => axes.scrollWidth <= axes.clientWidth));
  await pause(page);
  await button(page, "Enlarge").tap();
  await cell.tap();
  assert.equal(await opened(page), "(5,2)-knight on 3×3 from 0,0");
});
