// An open card's files, each with its download and the command that redraws it.

import { element } from "./dom.js";

const MILLISECONDS_SHOWN = 2000;

async function copy(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served without TLS has no clipboard, so the command is selected for the reader to copy.
    code.hidden = false;
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy command"), MILLISECONDS_SHOWN);
}

export function fileRow(file, showsCommand) {
  // On a page opened from a folder, browsers ignore `download` and show the file, which must not replace the gallery.
  const link = element("a", { href: file.path, download: file.download, target: "_blank" }, file.name);
  // Each option gets a span, or a line could break after its dashes.
  const words = file.command.split(/(?<= )(--?[a-z-]+)/).map((text, place) => (place % 2 ? element("span", {}, text) : text));
  const code = element("code", { hidden: !showsCommand }, ...words);
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy command");
  button.addEventListener("click", () => copy(code, button));
  return element("li", {}, link, button, code);
}
