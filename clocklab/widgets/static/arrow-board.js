// The explorer's two drawings: lighting a path, and carrying an arrow's head by drag, tap or key.

import { h } from "./dom.js";
import { glider } from "./glide.js";
import { pileButtons } from "./pile-buttons.js";

const [DRAG_PIXELS, GRAB_PIXELS] = [6, 18];
const [BODIES, HEADS] = [".cl-node > :first-child", ".cl-arrow > :last-child"];

// The part of a drawing that is nearest the pointer. Heads crowd together, so areas round them
// would overlap. A head is measured from its middle, so that the nearer of two always wins.
function nearestPart(pane, selector, { clientX, clientY }, reach) {
  let found;
  for (const part of pane.querySelectorAll(selector)) {
    const { x, y, width, height } = part.getBoundingClientRect();
    const [across, down] = [Math.abs(clientX - x - width / 2), Math.abs(clientY - y - height / 2)];
    const gap = part.matches(HEADS)
      ? Math.hypot(across, down) - (width + height) / 6
      : Math.hypot(Math.max(0, across - width / 2), Math.max(0, down - height / 2));
    if (gap < reach) [found, reach] = [part, gap];
  }
  return found;
}

export function arrowBoard({ onRedirect, onPress, onHold }) {
  const [face, forest] = [h(".cl-face"), h(".cl-forest", { "aria-hidden": "true" })];
  const gliders = [glider(face, 320), glider(forest, 420)];
  const [dial, band] = [h(".cl-dial", {}, face), h(".cl-band")];
  const element = h(".cl-board", {}, dial, forest);
  let view, piles, held, pointed, drag, aimed;

  const editable = () => ["explore", "challenge"].includes(view.mode);
  const movable = (pile) => editable() && pile && pile < view.piles.length;

  // The pile that the pointer means: an arrow's own hour if it could pick up that arrow's head.
  function aim(pane, event, grabbing) {
    const part = nearestPart(pane, grabbing ? `${BODIES}, ${HEADS}` : BODIES, event, GRAB_PIXELS);
    if (part) return +part.parentNode.dataset.pile;
    return pane === dial ? piles.locate(event) : null;
  }

  function light() {
    const path = view.paths[held ?? pointed];
    element.classList.toggle("cl-lighting", Boolean(path) && !held);
    element.classList.toggle("cl-holding", Boolean(held));
    element.classList.toggle("cl-grabbable", Boolean(movable(pointed)) && !held);
    for (const part of element.querySelectorAll(".cl-node, .cl-arrow")) {
      const pile = +part.dataset.pile;
      part.classList.toggle("cl-lit", Boolean(path?.includes(pile)));
      part.classList.toggle("cl-held", pile === held);
      part.classList.toggle("cl-pointed", pile === pointed);
    }
    for (const [index, pile] of piles.buttons.entries()) {
      pile.classList.toggle("cl-offered", Boolean(held) && [held, pointed].includes(index + 1));
    }
    dial.dataset.meaning = forest.dataset.meaning = held ? "drop" : "pick";
  }

  function hold(hour) {
    held = hour;
    light();
    onHold(hour);
  }

  function press(pile) {
    if (!editable()) return onPress(pile);
    if (!held) return movable(pile) && hold(pile);
    const hour = held;
    hold(null);
    onRedirect(hour, pile);
  }

  function point(pile) {
    if (pile === pointed) return;
    pointed = pile;
    light();
  }

  function pointerDown(event) {
    const pane = event.currentTarget;
    aimed = { pile: aim(pane, event, editable() && !held) };
    if (movable(aimed.pile) && !held && !event.button) drag = { hour: aimed.pile, pane, from: event };
  }

  function pointerMove(event) {
    if (drag && !event.buttons) endDrag(false);
    if (drag && !drag.moving) {
      if (Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY) < DRAG_PIXELS) return;
      drag.moving = true;
      drag.pane.setPointerCapture(event.pointerId);
      drag.pane.append(band);
      piles.focus(drag.hour);
      hold(drag.hour);
    }
    point(aim(event.currentTarget, event, editable() && !held));
    if (drag) stretchBand(event);
  }

  function stretchBand({ clientX, clientY }) {
    const { left, top, width } = drag.pane.getBoundingClientRect();
    const inDrawing = (x, y) => [(1000 * (x - left)) / width, (1000 * (y - top)) / width];
    const shaft = drag.pane.querySelector(`.cl-arrow[data-pile="${drag.hour}"] > path`);
    const tail = shaft.getPointAtLength(0).matrixTransform(shaft.getScreenCTM());
    const [tailX, tailY] = inDrawing(tail.x, tail.y);
    const [x, y] = inDrawing(clientX, clientY);
    const degrees = (Math.atan2(y - tailY, x - tailX) * 180) / Math.PI;
    band.innerHTML = `<svg viewBox="0 0 1000 1000" aria-hidden="true"><path d="M${tailX} ${tailY}L${x} ${y}"/>
      <path d="M8 0L-28 15L-22 0L-28 -15Z" transform="translate(${x} ${y}) rotate(${degrees})"/></svg>`;
  }

  function endDrag(dropped) {
    const { hour, moving } = drag ?? {};
    drag = null;
    if (!moving) return;
    band.remove();
    aimed = null; // The click that follows a drop is not a new press.
    hold(null);
    if (dropped && pointed) onRedirect(hour, pointed);
  }

  // A pointer presses what it was aimed at, whichever button lies there. A key presses its button.
  function click(event) {
    if (!event.detail) return;
    event.stopPropagation();
    if (aimed?.pile) piles.press(aimed.pile);
    else if (held) hold(null);
  }

  for (const pane of [dial, forest]) {
    pane.addEventListener("pointerdown", pointerDown);
    pane.addEventListener("pointermove", pointerMove);
    pane.addEventListener("pointerup", () => endDrag(true));
    pane.addEventListener("pointercancel", () => endDrag(false));
    pane.addEventListener("pointerleave", () => point(null));
    pane.addEventListener("click", click, true);
    // A finger that has hold of an arrow does not scroll the page.
    pane.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
  }
  dial.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && point(+target.dataset.pile));
  dial.addEventListener("focusout", () => drag || point(null));

  function show(next) {
    if (view?.deck !== next.deck) {
      piles?.element.remove();
      piles = pileButtons(next, press);
      dial.append(piles.element);
    }
    view = next;
    endDrag(false);
    gliders[0].show(view.dial);
    gliders[1].show(view.forest);
    for (const [index, label] of view.labels.entries()) piles.buttons[index].setAttribute("aria-label", label);
    held = pointed = null;
    light();
  }

  function key(name) {
    if (name !== "escape") return piles.key(name);
    if (!held) return false;
    endDrag(false);
    hold(null);
    return true;
  }

  function close() {
    for (const { stop } of gliders) stop();
  }

  return { element, show, key, close };
}
