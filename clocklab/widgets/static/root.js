// The outermost element of every widget, with the rule for keys and the rule for repeated clicks.

import { h } from "./dom.js";

// Keys: a widget keeps those that it has a use for, and Jupyter gets the rest. `onkey` is offered
// the plain ones, and says whether it used one. An Escape that it does not use leaves the widget.
function shareKey(event, onkey) {
  const { target, currentTarget: root, shiftKey } = event;
  const key = event.key.toLowerCase();
  const command = event.altKey || event.ctrlKey || event.metaKey;
  if (key === "enter" && (command || shiftKey)) return;
  const native = target.matches("textarea, select, input[type=number]")
    ? key !== "escape" && !(command && key === "s")
    : !command && (target.matches("[type=range]") ? /^(arrow|page|home|end)/ : /^(enter| )$/).test(key) && target !== root;
  if (!native) {
    if (command) return;
    if (!onkey(key)) {
      if (key !== "escape") return;
      target.blur();
      root.closest(".jp-Cell")?.focus({ preventScroll: true });
    }
    event.preventDefault();
  }
  event.stopPropagation();
}

// Clicks: one that repeats the last, soon and in the same place, counts only if it still means the
// same: the same control, with the same `data-meaning`. Enter and Space repeat in the same way.
const [SOON, NEAR] = [700, 16];
let lastClick;

function guardRepeat(event) {
  const control = event.target.closest(".cl-dial, .cl-forest, label") ?? event.target.closest("button, summary, input, select");
  if (!event.isTrusted) return;
  const [x, y] = event.detail ? [event.clientX, event.clientY] : [-NEAR, -NEAR];
  const click = { control, meaning: control?.dataset.meaning, x, y, time: event.timeStamp };
  const repeat = lastClick && click.time - lastClick.time < SOON && Math.hypot(x - lastClick.x, y - lastClick.y) < NEAR;
  if (repeat && control && (control !== lastClick.control || click.meaning !== lastClick.meaning)) {
    event.preventDefault();
    event.stopPropagation();
    lastClick.time = click.time;
  } else if (event.type === "click" && control) lastClick = click;
}

export function widgetRoot(kind, label, onkey = () => false) {
  const onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) lastClick = null;
    shareKey(event, onkey);
  };
  const root = h(`.clocklab.cl-${kind}`, { role: "group", "aria-label": label, tabindex: -1, onkeydown });
  // Sliders and menus act as the button goes down.
  for (const type of ["mousedown", "click"]) root.addEventListener(type, guardRepeat, true);
  // One that a panel has just opened takes the keys from the panel's buttons.
  requestAnimationFrame(() => root.matches(".cl-panel:focus-within :not(:focus-within)") && root.focus({ preventScroll: true }));
  return root;
}
