// A mend to the page around a widget. Its still runs this, so it needs no kernel.

// On a phone the file browser leaves a lesson two letters wide, so press its tab to close it.
const tab = innerWidth < 600 && document.querySelector(".jp-SideBar.jp-mod-left .lm-mod-current");
if (tab) {
  const { x, y } = tab.getBoundingClientRect();
  for (const type of ["pointerdown", "pointerup"]) {
    tab.dispatchEvent(new PointerEvent(type, { bubbles: true, clientX: x + 5, clientY: y + 5 }));
  }
}
