// A double click or tap is one action. Its second half would land on whatever the first half opened or uncovered.

/**
 * A click on one of these puts something else under the pointer. The last is a dialog whose backdrop was hit, since it
 * has closed by the time that the click is looked at.
 */
const CHANGES_THE_PAGE = "[data-card], [data-shown], .enlarger, #close, #clear, #fit, dialog:not([open])";

// Some phones do not count taps, so a double one is also known by its time in milliseconds and its drift in pixels.
const MAX_DELAY = 500;
const MAX_DRIFT = 24;

let firstClick = null;

function isSecondHalf(event) {
  // A click that a key made has no count.
  if (!firstClick || event.detail === 0) return false;
  const drift = Math.hypot(event.clientX - firstClick.clientX, event.clientY - firstClick.clientY);
  return drift <= MAX_DRIFT && (event.detail > 1 || event.timeStamp - firstClick.timeStamp <= MAX_DELAY);
}

export function ignoreSecondClicks() {
  // The press would move the focus, select a word or open a list.
  addEventListener("mousedown", (event) => isSecondHalf(event) && event.preventDefault(), { capture: true });
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", (event) => isSecondHalf(event) && ignore(event), { capture: true });
  addEventListener("click", (event) => (firstClick = event.target.closest(CHANGES_THE_PAGE) ? event : null));
}
