// Mends to the page around a widget. Its still runs them, so a stock panel gets them too.

// On a phone the file browser leaves a lesson two letters wide, so press its tab to close it.
const tab = innerWidth < 600 && document.querySelector(".jp-SideBar.jp-mod-left .lm-mod-current");
if (tab) {
  const { x, y } = tab.getBoundingClientRect();
  for (const type of ["pointerdown", "pointerup"]) {
    tab.dispatchEvent(new PointerEvent(type, { bubbles: true, clientX: x + 5, clientY: y + 5 }));
  }
}

// A stock slider ignores a number typed beside it until Enter, and a press on its track leaves the
// arrow keys to Jupyter.
if (!window.clocklabSliders) {
  window.clocklabSliders = true;
  window.addEventListener("focusout", ({ target }) => target.matches?.(".cl-panel .widget-readout") && target.dispatchEvent(new Event("blur", { bubbles: true })), true);
  window.addEventListener("click", ({ target }) => target.closest?.(".cl-panel .slider-container")?.querySelector(".noUi-handle").focus(), true);
}
