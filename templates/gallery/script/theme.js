// Light or dark: the reader's choice if there is one, and else the system's.

import { byId } from "./dom.js";

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const theme = () => root.dataset.theme ?? (prefersDark.matches ? "dark" : "light");

const otherTheme = () => (theme() === "dark" ? "light" : "dark");

export function followTheme() {
  const button = byId("theme");
  const label = () => (button.textContent = theme() === "dark" ? "Light" : "Dark");
  button.addEventListener("click", () => {
    root.dataset.theme = otherTheme();
    label();
    try {
      // The page's head reads this before anything is painted.
      localStorage.setItem("leapers-theme", theme());
    } catch {
      // Where storage is forbidden, the choice lasts until the page is left.
    }
  });
  prefersDark.addEventListener("change", label);
  label();
}
