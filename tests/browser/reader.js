// A reader at a real browser. `tests/suite/browser.rs` draws the galleries and runs each test file beside them.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

import { chromium } from "playwright-core";

const PATIENCE = 60_000;

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

export const addressOf = (gallery, hash = "") => `${pathToFileURL(join(gallery, "index.html"))}${hash && "#"}${hash}`;

/** A test with a page of its own. It fails if the page throws, complains, or asks for a file that is not there. */
export function visit(name, address, steps, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
    await page.goto(address);
    await steps(page);
    await context.close();
    assert.deepEqual(complaints, []);
  });
}

/** Reads until it sees what is expected, since history and scrolling take their time. */
export async function sees(read, expected) {
  const deadline = Date.now() + PATIENCE / 4;
  while (!isDeepStrictEqual(await read(), expected) && Date.now() < deadline) await sleep(20);
  assert.deepEqual(await read(), expected);
}

/** The ids of the cards on the wall or the axes, without the start that they all have. */
export function shown(page) {
  return page.locator("main [data-card]").evaluateAll((links) => links.map((link) => link.dataset.card.replace("_0-0", "")));
}

export const tile = (page, id) => page.locator(`main [data-card="${id}_0-0"]`);

/** The open card's heading, or `null`. */
export function opened(page) {
  return page.evaluate(() => document.querySelector("dialog[open] h2")?.textContent ?? null);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

/** Waits until another click at the same place is no longer half of a double one. */
export const pause = (page) => page.waitForTimeout(600);

/** Lets the page finish what an event began, before a test looks for something that must not have happened. */
export const settle = (page) => page.waitForTimeout(250);
