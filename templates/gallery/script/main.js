// Shows whatever the address says.

import { followAddress, state, viewName } from "./address.js";
import { colouringOf, setUpAxes, showAxes } from "./axes.js";
import { ignoreSecondClicks } from "./clicks.js";
import { setUpControls, showControls } from "./controls.js";
import { setUpDialog, showCard } from "./dialog.js";
import { byId } from "./dom.js";
import { pick } from "./filters.js";
import { hasUseFor, showNotice } from "./notice.js";
import { followTheme } from "./theme.js";
import { setUpWall, showWall } from "./wall.js";

let view = { name: null, picked: [] };

/** The line over the pictures says what they show. */
function showLegend(hasPictures) {
  const legends = [...document.querySelectorAll("[data-legend]")];
  const shown = legends.find((legend) => legend.dataset.legend === state.figure) ?? legends[0];
  for (const legend of legends) legend.hidden = !hasPictures || legend !== shown;
}

function showView(scroll) {
  const { picked, chosen } = pick(state);
  const isOnAxes = state.view === "axes";
  const colouring = isOnAxes ? colouringOf(state.colour, picked) : "pictures";
  view = { name: viewName(), picked };
  showControls({ ...chosen, colour: colouring }, picked.length);
  showLegend(picked.length > 0 && colouring === "pictures");
  byId("none").hidden = picked.length > 0;
  showWall(isOnAxes ? [] : picked, state);
  showAxes(isOnAxes ? picked : [], colouring, state);
  scrollTo(0, scroll);
}

ignoreSecondClicks();
setUpControls();
setUpWall();
setUpAxes();
setUpDialog();
followTheme();
followAddress(hasUseFor, (scroll) => {
  showNotice();
  if (viewName() !== view.name) showView(scroll);
  showCard(view.picked);
});
