// A button over each pile of a dial, for pointer, touch, keyboard and screen reader.

import { capital, h } from "./dom.js";

const REACH = 135;

export function pileButtons({ piles, pileSize }, onPress) {
  const buttons = piles.map((pile, index) => {
    const onclick = () => press(index);
    const made = h("button.cl-pile", { type: "button", "data-pile": index + 1, tabindex: -1, onclick });
    made.setAttribute("aria-label", capital(pile.name));
    made.style.width = `${pileSize[0] / 10 + 1.6}%`;
    made.style.height = `${pileSize[1] / 10 + 1.2}%`;
    // Drawings are 1000 units wide, with the origin in the middle.
    [made.style.left, made.style.top] = pile.at.map((xy) => `${50 + xy / 10}%`);
    return made;
  });
  const centre = buttons.length - 1;
  let current = centre;
  buttons[current].tabIndex = 0;

  function focus(index) {
    buttons[current].tabIndex = -1;
    current = index;
    buttons[current].tabIndex = 0;
    buttons[current].focus({ preventScroll: true });
  }

  function press(index) {
    focus(index);
    onPress(index + 1);
  }

  function key(name) {
    const named = piles.findIndex((pile) => pile.keys.includes(name));
    if (named >= 0) {
      press(named);
      return true;
    }
    const step = { arrowright: 1, arrowdown: 1, arrowleft: -1, arrowup: -1 }[name];
    if (!step || !buttons.includes(document.activeElement)) return false;
    focus((current + step + buttons.length) % buttons.length);
    return true;
  }

  // The pile that the pointer is on or near: a fingertip is wide.
  function locate({ clientX, clientY }) {
    const { left, top, width } = element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((pixels) => (1000 * pixels) / width - 500);
    const distances = piles.map(({ at }) => Math.hypot(at[0] - x, at[1] - y));
    const nearest = Math.min(...distances);
    return nearest < REACH ? distances.indexOf(nearest) + 1 : null;
  }

  const element = h(".cl-piles", { role: "group", "aria-label": "Piles. Arrow keys move between them." }, ...buttons);
  return { element, buttons, key, locate, press: (pile) => press(pile - 1), focus: (pile) => focus(pile - 1) };
}
