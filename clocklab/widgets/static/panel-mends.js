// Mends to a panel's stock controls. Its style sheet runs this each time that it joins the page.

import { keepKeys } from "./key-guard.js";

export function mendPanel(panel) {
  if (!panel || panel.mended) return;
  panel.mended = true;
  keepKeys(panel);
  // A slider ignores a number typed beside it until Enter, and takes no focus from a press.
  panel.addEventListener("focusout", ({ target }) => {
    if (target.matches(".widget-readout")) target.dispatchEvent(new Event("blur", { bubbles: true }));
  });
  for (const type of ["pointerdown", "click"]) {
    panel.addEventListener(type, ({ target }) => target.closest(".slider-container")?.querySelector(".noUi-handle").focus(), true);
  }
}
