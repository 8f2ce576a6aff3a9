// `node web-site.js FOLDER PAGE` shows the camel's figure in a site that a generator has built.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { SCREENS, asVisitor } from "./web-visitor.js";

const [folder, page] = process.argv.slice(2);

for (const scheme of ["light", "dark"]) {
  test(`a reader who prefers ${scheme} gets the right picture, with the author's words`, () =>
    asVisitor({ browser: "chromium", scheme, folder }, async (visit) => {
      for (const { screen, picture } of SCREENS) {
        const { file, isBroken, alt } = await visit(page, screen);
        assert.deepEqual([file, isBroken, alt], [`camel-${scheme}-${picture}.svg`, false, readFileSync("alt.txt", "utf8")]);
      }
    }));
}
