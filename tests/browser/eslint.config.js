// Run ESLint from the project's root, as `.ci/run` does.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["templates/gallery/script/*.js"], languageOptions: { globals: globals.browser } },
  // The tests send functions to the page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
