// Opening, stepping through and closing cards, by pointer and by keyboard.

import { advance, amend, leaveCard, state } from "./address.js";
import { cardBody } from "./card.js";
import { cards, cardsById } from "./cards.js";
import { byId, grouped, isModified } from "./dom.js";
import { ensureTile } from "./wall.js";

const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const dialog = byId("large");
const sheet = byId("sheet");

const galleryTitle = document.title;

/** The page behind the dialog shows these cards. */
let sequence = [];
let opened = null;
/** Closing the dialog focuses this card, the last one seen that the page behind it shows. */
let lastSeen = null;
let isAskedToPlay = false;

/**
 * Returns the card that Previous or Next leads to. If the filters leave the open card out, it counts as standing after
 * the last one seen, or else after the last card of its knight.
 */
function neighbour(by) {
  let order = sequence.length > 0 ? sequence : cards;
  if (!order.includes(opened)) {
    const before = order.includes(lastSeen) ? lastSeen : order.findLast((card) => card.knight === opened.knight);
    order = order.toSpliced(order.indexOf(before) + 1, 0, opened);
  }
  return order[order.indexOf(opened) + by];
}

function step(by) {
  if (neighbour(by)) amend({ card: neighbour(by).id });
}

function openCard(card) {
  const isAnother = card !== opened;
  const place = sequence.indexOf(card);
  opened = card;
  if (place >= 0) lastSeen = card;
  byId("name").textContent = card.heading;
  byId("where").textContent = `on ${card.place} from ${card.start}`;
  document.title = `${card.heading} ${byId("where").textContent} · ${galleryTitle}`;
  byId("position").textContent = place < 0 ? "" : `${grouped(place + 1)} of ${grouped(sequence.length)}`;
  // A button that is truly disabled would lose the focus.
  for (const button of dialog.querySelectorAll("[data-step]")) {
    button.ariaDisabled = String(!neighbour(Number(button.dataset.step)));
  }
  const wasChoosing = Boolean(document.activeElement.dataset.shown);
  sheet.replaceChildren(cardBody(card, state.shown || state.figure, isAskedToPlay));
  isAskedToPlay = false;
  if (!dialog.open) dialog.showModal();
  if (wasChoosing) sheet.querySelector(".figures [aria-pressed=true]").focus({ preventScroll: true });
  if (!dialog.contains(document.activeElement)) sheet.focus();
  if (isAnother) sheet.scrollTop = 0;
  else sheet.querySelector(".screen")?.scrollIntoView({ block: "nearest" });
}

function closeCard() {
  dialog.close();
  sheet.replaceChildren();
  document.title = galleryTitle;
  if (lastSeen) {
    ensureTile(lastSeen);
    document.querySelector(`main [data-card="${CSS.escape(lastSeen.id)}"]`)?.focus();
  }
  opened = lastSeen = null;
}

/** Opens the card that the address names, or closes the open one. */
export function showCard(picked) {
  sequence = picked;
  const card = cardsById.get(state.card);
  if (card) openCard(card);
  else if (opened) closeCard();
}

function followClicks() {
  document.addEventListener("click", (event) => {
    const control = event.target.closest("[data-card], [data-shown], [data-step]");
    if (!control || isModified(event)) return;
    event.preventDefault();
    const { card, shown, step: by } = control.dataset;
    isAskedToPlay = event.target.matches(".play");
    if (by) step(Number(by));
    else if (shown) amend({ shown });
    else if (dialog.open) amend({ card });
    else advance({ card }, scrollY);
  });
  byId("close").addEventListener("click", () => dialog.close());

  // A selection that is dragged out of the card ends in a click on the backdrop too.
  let isOnBackdrop = false;
  dialog.addEventListener("pointerdown", ({ target }) => (isOnBackdrop = target === dialog));
  dialog.addEventListener("click", ({ target }) => isOnBackdrop && target === dialog && dialog.close());
}

export function setUpDialog() {
  followClicks();
  dialog.addEventListener("keydown", (event) => {
    // The arrows scroll an enlarged picture.
    if (event.target.matches(".enlarger[aria-pressed=true]")) return;
    if (event.key in KEY_STEPS && !isModified(event)) step(KEY_STEPS[event.key]);
  });
  // The reader closed the dialog, unless the address had already moved on.
  dialog.addEventListener("close", () => opened && !dialog.open && leaveCard());
}
