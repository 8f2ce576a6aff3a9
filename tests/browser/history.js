// Back and Forward, the keyboard, scrolling, and the addresses of the first release.

import assert from "node:assert/strict";

import { addressOf, button, opened, pause, scrolled, sees, settle, shown, tile, visit } from "./reader.js";

const SITE = addressOf("site");
const FERZ = "(1,1) ferz on 8×8 from 0,0";

const count = async (page) => (await page.locator("#count").textContent()).split(" cards")[0];
const focused = (page) => page.evaluate(() => document.activeElement.dataset.card ?? document.activeElement.ariaLabel);

visit("Back closes the card, and then undoes each choice", SITE, async (page) => {
  await page.getByLabel("Topology").selectOption("modular");
  await page.getByLabel("Search").pressSequentially("camel");
  await tile(page, "3-1_8x8_modular").click();
  await page.goBack();
  await sees(() => opened(page), null);
  assert.deepEqual(await shown(page), ["3-1_8x8_modular"]);
  await page.goBack();
  await sees(() => count(page), "66 of 132");
  assert.equal(await page.getByLabel("Search").inputValue(), "");
  await page.goBack();
  await sees(() => count(page), "132");
  for (let step = 0; step < 3; step++) await page.goForward();
  await sees(() => opened(page), "(3,1) camel on modular 8×8 from 0,0");
});

visit("stepping and closing leave nothing in the history, and the focus on the last card", SITE, async (page) => {
  await page.getByLabel("Topology").selectOption("bounded");
  await tile(page, "1-1_8x8_bounded").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  // The browser's own Alt+← is beyond a page's reach, so only the page's part in it is tried.
  await page.locator("#sheet").dispatchEvent("keydown", { key: "ArrowLeft", altKey: true });
  assert.equal(await opened(page), "(2,2) alfil on 8×8 from 0,0");
  await page.keyboard.press("Escape");
  await sees(() => focused(page), "2-2_8x8_bounded_0-0");
  await page.goBack();
  await sees(() => count(page), "132");
});

visit("a link to a card closes onto its tile", addressOf("site", "card=11-11_8x8_modular_0-0"), async (page) => {
  await button(page, "Close").click();
  await sees(() => focused(page), "11-11_8x8_modular_0-0");
  assert.equal(page.url(), `${SITE}#`);
  assert.ok((await scrolled(page)) > 1000);
});

visit("the wall fills as it is scrolled, with whole rows at any width", SITE, async (page) => {
  for (const width of [1280, 1100]) {
    await page.setViewportSize({ width, height: 720 });
    await settle(page);
    await page.keyboard.press("End");
    await sees(async () => (await shown(page)).length, 132);
    const tops = await page.locator(".tile").evaluateAll((tiles) => tiles.map((one) => one.offsetTop));
    assert.equal(new Set(tops).size, Math.ceil(132 / (tops.lastIndexOf(tops[0]) + 1)));
  }
});

visit("a card opens at its top, and holds the page still", SITE, async (page) => {
  await page.setViewportSize({ width: 1280, height: 420 });
  const sheetTop = () => page.locator("#sheet").evaluate((sheet) => sheet.scrollTop);
  await tile(page, "1-1_8x8_bounded").click();
  await button(page, "Previous").focus();
  await page.keyboard.press("Enter");
  assert.deepEqual([await opened(page), await focused(page)], [FERZ, "Previous"]);

  for (const x of [640, 640, 5]) {
    await page.mouse.move(x, 300);
    await page.mouse.wheel(0, 3000);
    await settle(page);
  }
  assert.ok((await sheetTop()) > 0);
  assert.equal(await scrolled(page), 0);

  await page.locator("#name").hover();
  await page.mouse.down();
  await page.mouse.move(5, 200);
  await page.mouse.up();
  assert.equal(await opened(page), FERZ);
  await page.mouse.click(5, 200);
  await sees(() => page.url(), SITE);
  await pause(page);
  await tile(page, "2-1_8x8_bounded").click();
  assert.equal(await sheetTop(), 0);
});

visit("a new order starts at its first card, and Back returns to the old place", SITE, async (page) => {
  await page.mouse.wheel(0, 1500);
  await sees(() => scrolled(page), 1500);
  await page.getByLabel("Order").selectOption("Least reached");
  assert.equal(await scrolled(page), 0);
  await page.goBack();
  await sees(() => scrolled(page), 1500);
});

visit("the first release's addresses open the same views", SITE, async (page) => {
  await page.goto(addressOf("site", "q=3&topology=bounded&obstacle=parity&sort=share&card=3-3_8x8_bounded_0-0"));
  await sees(() => opened(page), "(3,3) tripper on 8×8 from 0,0");
  assert.deepEqual(await shown(page), ["3-3_8x8_bounded", "3-1_8x8_bounded"]);
  // By Knuth's theorem, a + b is odd and at most 8, a is at most 4, and they are coprime.
  await page.goto(addressOf("site", "topology=bounded&connected=yes&view=axes"));
  await sees(() => shown(page), ["2-1", "4-1", "3-2", "4-3"].map((knight) => `${knight}_8x8_bounded`));
  assert.ok(await page.locator("#axes").isVisible());
  await page.goto(addressOf("site", "connected=yes&obstacle=parity"));
  await button(page, "Clear the filters").click();
  assert.equal(await count(page), "132");
});

visit("what a link asks for in vain is named, and ignored", SITE, async (page) => {
  const notice = page.locator("main .notice");
  for (const [hash, lack] of [
    ["obstacle=blocked", "no obstacle “blocked”"],
    ["topology=cylinder&figure=tour", "no topology “cylinder” and no figure “tour”"],
    ["card=<b>gone", "no card “<b>gone”"],
    ["sort=name", "no order “name”"],
  ]) {
    await page.goto(addressOf("site", hash));
    await sees(() => notice.innerText(), `This gallery has ${lack}, so that part of the link is ignored.`);
    assert.equal(await count(page), "132");
  }
  await page.getByLabel("Topology").selectOption("modular");
  assert.ok(await notice.isHidden());
});

visit("the arrows lead on from a card that the filters leave out", addressOf("site", "topology=bounded"), async (page) => {
  await tile(page, "2-1_8x8_bounded").click();
  await page.locator(".boards a").click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await opened(page), "(2,2) alfil on 8×8 from 0,0");
  await pause(page);
  await page.locator(".boards a").click();
  await page.keyboard.press("ArrowLeft");
  assert.equal(await opened(page), "(2,2) alfil on 8×8 from 0,0");
});

visit("a tile in a new tab keeps the view, and the title names its card", SITE, async (page) => {
  await page.getByLabel("Topology").selectOption("modular");
  const [tab] = await Promise.all([page.context().waitForEvent("page"), tile(page, "3-1_8x8_modular").click({ button: "middle" })]);
  await sees(() => tab.title(), "(3,1) camel on modular 8×8 from 0,0 · A gallery of knights");
  await button(tab, "Close").click();
  await sees(() => tab.title(), "A gallery of knights");
  assert.equal(await count(tab), "66 of 132");
});

visit("a double click opens its tile, whatever comes under the pointer", SITE, async (page) => {
  // One tile lies where the backdrop will, and the other where the picture will.
  for (const [card, heading] of [["1-1_8x8_bounded", FERZ], ["2-1_8x8_bounded", "(2,1)-knight on 8×8 from 0,0"]]) {
    await tile(page, card).dblclick({ position: { x: 5, y: 50 } });
    await settle(page);
    assert.deepEqual([await opened(page), await page.locator(".enlarger").getAttribute("aria-pressed")], [heading, "false"]);
    await page.keyboard.press("Escape");
    await sees(() => opened(page), null);
  }
});

visit("a double click on Next is two steps", addressOf("site", "card=1-1_8x8_bounded_0-0"), async (page) => {
  await button(page, "Next").dblclick();
  assert.equal(await opened(page), "(2,1)-knight on 8×8 from 0,0");
});

visit("the page follows the theme, which a reload keeps, and the wall keeps the figures' colours", SITE, async (page) => {
  const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  const colours = () =>
    page.evaluate(() => [document.images[0].src, getComputedStyle(document.querySelector(".ramp")).backgroundImage]);
  const onLight = await colours();
  // The light theme's ramp begins with #fdeeb0.
  assert.deepEqual([await scheme(), onLight[1].includes("right, rgb(253, 238, 176)")], ["light", true]);
  await button(page, "Dark").click();
  assert.deepEqual([await scheme(), await colours()], ["dark", onLight]);
  await page.reload();
  assert.deepEqual([await scheme(), await colours()], ["dark", onLight]);
});
