// A phone with large text, a desktop, and a browser without scripts.

import assert from "node:assert/strict";

import { PHONE, addressOf, button, sees, tile, visit } from "./reader.js";

/** The controls that stick out of the screen's sides, or whose words stick out of them. */
function cutControls(page) {
  return page.locator("button:visible, select:visible, label:visible, input:visible, h1, h2:visible").evaluateAll((all) => {
    const isCut = (control) => {
      const { left, right } = control.getBoundingClientRect();
      return left < 0 || right > 390 || control.scrollWidth > control.clientWidth + 1;
    };
    return all.filter(isCut).map((control) => control.name || control.textContent);
  });
}

const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

function namesOnScreen(page) {
  return page.locator(".tile b").evaluateAll((all) => all.filter((name) => name.getBoundingClientRect().bottom <= innerHeight).length);
}

for (const size of ["100%", "150%"]) {
  visit(
    `a phone with text at ${size} has whole buttons, and does not scroll sideways`,
    addressOf("site"),
    async (page) => {
      await page.addStyleTag({ content: `html { font-size: ${size} }` });
      if (size === "100%") assert.ok((await namesOnScreen(page)) >= 6);
      await button(page, "Filters").tap();
      await page.getByText("About this page").tap();
      assert.ok(await page.getByLabel("Obstacle", { exact: true }).isVisible());
      assert.deepEqual([await cutControls(page), await pageWidth(page)], [[], 390]);
      await tile(page, "3-1_8x8_bounded").tap();
      assert.deepEqual(await cutControls(page), []);
      assert.ok(await page.locator("#sheet").evaluate((sheet) => sheet.scrollWidth <= sheet.clientWidth));
      await button(page, "Close").tap();
      await sees(() => page.locator("dialog").isVisible(), false);
    },
    PHONE,
  );
}

visit(
  "scrolled axes keep clean headers",
  addressOf("site", "view=axes"),
  async (page) => {
    await page.setViewportSize({ width: 390, height: 400 });
    const onTop = await page.locator("#axes").evaluate((axes) => {
      axes.scrollIntoView();
      axes.scrollTo(100, 100);
      const { left, top } = axes.getBoundingClientRect();
      const at = (x, y) => document.elementFromPoint(left + x, top + y).closest("#axes > *").className;
      return [axes.scrollLeft, axes.scrollTop, at(10, 10), at(200, 10), at(10, 100)];
    });
    assert.deepEqual([onTop, await pageWidth(page)], [[100, 100, "corner", "across", "down"], 390]);
  },
  PHONE,
);

visit(
  "a desktop shows dozens of boards at once",
  addressOf("site"),
  async (page) => assert.ok((await namesOnScreen(page)) >= 24),
  { viewport: { width: 1440, height: 900 } },
);

for (const windowHeight of [1000, 800]) {
  visit(
    `in a window ${windowHeight} px high, a tall figure shows whole and keeps its shape`,
    addressOf("tall", "card=31-30_127x127_bounded_0-0"),
    async (page) => {
      const { overflow, stretch } = await page.locator("figure img").evaluate(async (image) => {
        await image.decode();
        const { bottom, width, height } = image.getBoundingClientRect();
        return {
          overflow: bottom - image.closest("dialog").getBoundingClientRect().bottom,
          stretch: (height / width) * (image.naturalWidth / image.naturalHeight),
        };
      });
      assert.ok(overflow <= 0 && Math.abs(stretch - 1) < 0.01, `${overflow} ${stretch}`);
    },
    { viewport: { width: 1300, height: windowHeight } },
  );
}

visit(
  "without scripts every card shows, with its explanation and files",
  addressOf("site"),
  async (page) => {
    const tiles = await page.locator(".tile img").evaluateAll((all) => all.map((image) => [image.currentSrc.split("/").pop(), image.naturalWidth]));
    assert.deepEqual(tiles, Array(36).fill(["wall-reach.png", 8]));
    const knights = await page.locator(".tile b").allTextContents();
    assert.deepEqual(knights.slice(0, 4), ["(1,1) ferz", "(2,1)-knight", "(2,2) alfil", "(3,1) camel"]);
    const camel = page.locator('[id="3-1_8x8_bounded_0-0"]');
    await camel.locator("summary").click();
    assert.match(await camel.innerText(), /32 of 64 reached[^]*Parity costs 32 squares[^]*leapers reach 3,1/);
    assert.ok(!(await page.getByLabel("Search").isVisible()));
  },
  { javaScriptEnabled: false, colorScheme: "dark" },
);
