// Filters, sorts and opens the cards. The address after `#` holds the whole state.
"use strict";

const PAGE = 120;
const MOST_THUMBNAILS = 900;

const byId = (id) => document.getElementById(id);
const [form, list, axes, dialog, more] = ["filters", "cards", "axes", "large", "more"].map(byId);
const cards = [...list.children];
let matching = [];
let picked = 0;
let opened = null;

// A card's content waits in a <noscript>, which costs a browser with scripts almost nothing to read.
function unpacked(card) {
  if (card.firstElementChild.localName === "noscript") card.innerHTML = card.firstElementChild.textContent;
  return card;
}

function matches(card, state) {
  const { knight, name, size, topology, obstacles } = card.dataset;
  const query = state.q.toLowerCase().replace(/[()]/g, "").replaceAll("×", "x").trim();
  const pair = query.match(/^(\d+)\s*[, -]\s*(\d+)$/)?.slice(1).map(Number).sort((a, b) => b - a);
  const words = query.replaceAll(" ", "");
  const isFound = pair
    ? knight.split("+").includes(pair.join())
    : name.includes(words) || size === words || knight.startsWith(words);
  return (
    isFound &&
    [topology, ""].includes(state.topology) &&
    [obstacles ? "no" : "yes", ""].includes(state.connected) &&
    obstacles.includes(state.obstacle)
  );
}

function showMore() {
  // Cards are moved into order, and not only styled so, for the keyboard's sake.
  const page = matching.slice(picked, picked + PAGE);
  page.forEach((card) => unpacked(card).classList.add("picked"));
  if (picked > 0) matching[picked - 1].after(...page);
  else list.prepend(...page);
  picked += page.length;
  more.hidden = picked === matching.length;
}

function thumbnail(card, withPicture) {
  const link = document.createElement("a");
  const picture = withPicture && unpacked(card).querySelector("img");
  const { knight, size, topology, share } = card.dataset;
  link.href = `#card=${encodeURIComponent(card.id)}`;
  link.dataset.card = card.id;
  link.title = `(${knight}) on ${topology} ${size}: ${Math.floor(share * 100)}% reached`;
  if (picture) link.append(picture.cloneNode());
  else link.className = "chip";
  link.style.setProperty("--share", share);
  return link;
}

function showAxes() {
  const cells = new Map();
  for (const card of matching.filter((card) => !card.dataset.knight.includes("+"))) {
    if (!cells.has(card.dataset.knight)) cells.set(card.dataset.knight, []);
    cells.get(card.dataset.knight).push(card);
  }
  const values = (place) => [...new Set([...cells.keys()].map((key) => Number(key.split(",")[place])))].sort((a, b) => a - b);
  const withPictures = matching.length <= MOST_THUMBNAILS;
  const table = document.createElement("table");
  const heading = (row, text) => (row.appendChild(document.createElement("th")).textContent = text);
  const notes = [
    !withPictures && "A stronger colour is more of the board reached.",
    matching.some((card) => card.dataset.knight.includes("+")) && "Compounds have no place on these axes.",
  ];
  table.createCaption().textContent = notes.filter(Boolean).join(" ");
  const [across, top] = [values(0), table.insertRow()];
  [withPictures ? "" : "a =", ...across.map((a) => (withPictures ? `a = ${a}` : a))].forEach((text) => heading(top, text));
  for (const b of values(1)) {
    const row = table.insertRow();
    heading(row, `b = ${b}`);
    across.forEach((a) => row.insertCell().append(...(cells.get(`${a},${b}`) ?? []).map((card) => thumbnail(card, withPictures))));
  }
  axes.replaceChildren(table);
}

function filter() {
  const state = Object.fromEntries(new FormData(form));
  matching.slice(0, picked).forEach((card) => card.classList.remove("picked"));
  matching = cards.filter((card) => matches(card, state));
  if (state.sort) {
    const [key, direction] = [state.sort.replace("-", ""), state.sort.startsWith("-") ? -1 : 1];
    const values = new Map(matching.map((card) => [card, direction * card.dataset[key]]));
    matching.sort((first, second) => values.get(first) - values.get(second));
  }
  picked = 0;
  axes.hidden = !state.view || matching.length === 0;
  list.hidden = more.hidden = Boolean(state.view);
  if (state.view) showAxes();
  else showMore();
  byId("none").hidden = matching.length > 0;
  byId("count").value = `${matching.length.toLocaleString("en")} of ${cards.length.toLocaleString("en")}`;
}

function writeAddress() {
  const state = [...new FormData(form), ["card", opened?.id]].filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(state)}`);
}

function openCard(card) {
  opened = card;
  const copy = unpacked(card).cloneNode(true);
  copy.removeAttribute("id");
  copy.querySelector("details").open = true;
  byId("shown").replaceChildren(copy);
  for (const button of dialog.querySelectorAll("[data-step]")) {
    button.disabled = !matching[matching.indexOf(card) + Number(button.dataset.step)];
  }
  if (!dialog.open) dialog.showModal();
  if (!dialog.contains(document.activeElement) || document.activeElement.disabled) byId("close").focus();
  writeAddress();
}

function step(by) {
  const card = matching[matching.indexOf(opened) + by];
  if (card) openCard(card);
}

function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const field of form.querySelectorAll("[name]")) {
    field.value = state.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  filter();
  const card = cards.find((card) => card.id === state.get("card"));
  if (card) openCard(card);
  else dialog.close();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  filter();
  writeAddress();
});
document.querySelector("main").addEventListener("click", (event) => {
  const link = event.target.closest("h2 a, a[data-card]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openCard(link.closest("article") ?? byId(link.dataset.card));
});
dialog.addEventListener("click", ({ target }) => {
  if (target.dataset.step) step(Number(target.dataset.step));
  else if (target === dialog || target.id === "close") dialog.close();
});
dialog.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
});
dialog.addEventListener("close", () => {
  opened = null;
  writeAddress();
});
byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
});
more.addEventListener("click", showMore);
new IntersectionObserver((seen) => seen.at(-1).isIntersecting && showMore(), { rootMargin: "600px" }).observe(more);
addEventListener("hashchange", readAddress);
readAddress();
