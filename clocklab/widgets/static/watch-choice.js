// Watch's choice: every face-down card, pile by pile, as a button.

import { capital, h } from "./dom.js";

export function cardChooser(onChoose) {
  const element = h(".cl-chooser", { role: "group", "aria-label": "Face-down cards, top first" });

  function pileRow(kit, down, index) {
    const name = capital(kit.piles[index].name);
    const cards = [...down].reverse().map((card, depth) => {
      const place = depth === down.length - 1 ? "bottom" : depth ? `${depth + 1}` : "top";
      const label = `${name}, card ${depth + 1} of ${down.length} from the top`;
      const onclick = () => onChoose(card, index + 1);
      return h("button.cl-choice", { type: "button", "aria-label": label, onclick }, place);
    });
    return h(".cl-choices", { "data-pile": index + 1 }, h("span", {}, name), h(".cl-row", {}, ...cards));
  }

  function show(kit, state) {
    const rows = state.choosing ? state.down.flatMap((down, i) => (down.length ? pileRow(kit, down, i) : [])) : [];
    element.replaceChildren(...rows);
    element.hidden = !rows.length;
  }

  // Pick out one pile's cards from the rest.
  function offer(pile) {
    for (const row of element.children) row.dataset.picked = +row.dataset.pile === pile;
    element.querySelector("[data-picked=true] button").focus();
  }

  return { element, show, offer };
}
