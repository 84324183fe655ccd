// Sliders for ranks and suits. While Python simulates, only the latest setting is kept.

import { chartPanel } from "./chart-frame.js";
import { capital, h, setText } from "./dom.js";
import { linkTo } from "./link.js";

export function mountDeckOdds(el, model) {
  const link = linkTo(model);
  let [busy, moved] = [false, false];

  const sliders = Object.entries(link.get("_limits")).map(([name, [min, max]]) => {
    const input = h("input", { type: "range", min, max, "aria-label": capital(name), oninput: simulate });
    const shown = h("b");
    return { name, input, shown, element: h("label.cl-slider", {}, h("span", {}, `${capital(name)} `, shown), input) };
  });
  const panel = chartPanel(el, link, "odds", "The odds for other decks", h(".cl-pair", {}, ...sliders.map(({ element }) => element)));

  async function simulate() {
    moved = true;
    for (const { input, shown } of sliders) setText(shown, input.value);
    if (busy) return;
    busy = true;
    while (moved) {
      moved = false;
      await panel.ask("deck", Object.fromEntries(sliders.map(({ name, input }) => [name, +input.value])));
    }
    busy = false;
  }

  link.follow(["_view"], () => {
    if (busy) return;
    for (const { name, input, shown } of sliders) {
      const value = `${link.get("_view")[name]}`;
      input.value = value;
      setText(shown, value);
    }
  });
  return panel.close;
}
