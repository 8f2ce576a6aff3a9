// An open card's figures and files: switching, playing, downloading and copying.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

import { addressOf, button, opened, sees, tile, visit } from "./reader.js";

const CARD = "3-1_5x5_bounded_0-0";
const TYPES = { ".html": "text/html", ".png": "image/png", ".gif": "image/gif" };

const server = createServer(async ({ url }, response) => {
  const content = await readFile(`.${url}`);
  response.writeHead(200, { "content-type": TYPES[extname(url)] ?? "text/plain" }).end(content);
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");

const pictures = (page, within) =>
  page.locator(`${within} img`).evaluateAll((images) => images.map((image) => image.src.split("/").pop()));

visit("one switch picks the wall's figure, and animations wait to be asked", addressOf("site"), async (page) => {
  const requested = [];
  page.on("request", (request) => requested.push(extname(request.url())));
  await page.getByLabel("roam").check();
  assert.deepEqual(await pictures(page, "#wall"), Array(2).fill("wall-roam.png"));
  await tile(page, "3-1_5x5_bounded").locator("b").click();
  assert.deepEqual(await pictures(page, "figure"), ["still-roam.png"]);
  assert.ok(!requested.includes(".gif"));
  await button(page, "Play").click();
  assert.deepEqual(await pictures(page, "figure"), ["roam.gif"]);
  await button(page, "Stop").click();
  assert.deepEqual(await pictures(page, "figure"), ["still-roam.png"]);

  await button(page, "reach").click();
  await page.locator(".boards a").click();
  assert.equal(await opened(page), "(3,1) camel on modular 5×5 from 0,0");
  assert.deepEqual(await pictures(page, "figure"), ["reach.png"]);
  await page.goBack();
  await sees(() => opened(page), null);
  await page.locator(".play").first().click();
  assert.deepEqual(await pictures(page, "figure"), ["roam.gif"]);
});

visit("on the other theme's page, a remark says why the figure differs", addressOf("site", `card=${CARD}`), async (page) => {
  const remark = page.getByText("Drawn for a light page");
  await page.locator("figure img").waitFor();
  assert.ok(await remark.isHidden());
  await page.emulateMedia({ colorScheme: "dark" });
  await remark.waitFor();
});

visit("a figure that is only DOT has a still with words, which is none of its files", addressOf("site", `card=${CARD}&shown=classes`), async (page) => {
  await sees(() => page.locator("figure img").evaluate((image) => image.naturalWidth), 700);
  assert.match(await page.locator("figure img").getAttribute("alt"), /^The camel/);
  assert.deepEqual(await page.locator(".files a").allTextContents(), ["reach.png", "roam.gif", "classes.dot"]);
});

visit("a card says which of the author's files its commands need", addressOf("keypad"), async (page) => {
  await page.locator(".tile").first().click();
  assert.match(await page.locator("aside").innerText(), /you need their author’s file keypad\.txt/);
});

visit("a start that has a name goes by it", addressOf("keypad"), async (page) => {
  assert.deepEqual(await page.getByLabel("Start").locator("option").allTextContents(), ["Any start", "from “7”", "from 4"]);
  await page.getByLabel("Search").fill("from 7");
  await page.locator(".tile").click();
  assert.equal(await opened(page), "(2,1)-knight on 3×4 less 2 squares from “7”");
});

visit("from a folder, a download leaves the gallery where it is", addressOf("site", `card=${CARD}`), async (page) => {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), page.getByText("roam.gif", { exact: true }).click()]);
  await sees(() => tab.url().endsWith(`${CARD}/roam.gif`), true);
  assert.equal(await opened(page), "(3,1) camel on 5×5 from 0,0");
});

visit(
  "from a server, a download is named after its case, and its command can be copied",
  `http://127.0.0.1:${server.address().port}/site/index.html#card=${CARD}`,
  async (page) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("roam.gif", { exact: true }).click()]);
    assert.equal(download.suggestedFilename(), `${CARD}_roam.gif`);
    assert.deepEqual(await readFile(await download.path()), await readFile(`site/${CARD}/roam.gif`));

    await button(page, "Copy command").first().click();
    await button(page, "Copied").waitFor();
    // The Rust test runs what was copied.
    console.log(`copied: ${await page.evaluate(() => navigator.clipboard.readText())}`);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit("without a clipboard, the command is selected", addressOf("site", `card=${CARD}`), async (page) => {
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await button(page, "Copy command").last().click();
  assert.match(await page.evaluate(() => String(getSelection())), /^leapers classes 3,1 .* -o classes\.dot$/);
});
