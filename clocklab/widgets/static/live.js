// The live simulation. It asks for one frame of deals at a time, so Python never runs ahead.

import { chartPanel } from "./chart-frame.js";
import { button, h, setText } from "./dom.js";
import { linkTo } from "./link.js";

const FRAME = 60;

export function mountLive(el, model) {
  const link = linkTo(model);
  const start = button("Start", () => want(wanted ? 0 : Infinity), "main");
  const adders = Object.entries({ "+ 1": 1, "+ 100": 100, "+ 1,000,000": 1e6 }).map(([label, deals]) =>
    button(label, () => want(wanted + deals)),
  );
  const reset = button("Reset", () => {
    want(0);
    ask("reset", {});
  });
  const controls = h(".cl-row", {}, start, ...adders, reset, link.toggle("Exact values", "show_exact"));
  const { root, ask, close } = chartPanel(el, link, "live", "Live simulation", controls);
  const announcer = root.appendChild(h("p.cl-unseen", { role: "status" }));
  let [wanted, busy, timer] = [0, false, null];

  function want(deals) {
    wanted = deals;
    setText(start, wanted ? "Pause" : "Start");
    if (wanted && !busy) frame();
  }

  async function frame() {
    busy = wanted > 0;
    root.dataset.busy = busy;
    if (!busy) return setText(announcer, link.get("_view").description);
    const began = performance.now();
    const reply = await ask("frame", { wanted: wanted === Infinity ? null : wanted });
    want("error" in reply ? 0 : Math.max(0, wanted - reply.value));
    timer = setTimeout(frame, FRAME - (performance.now() - began));
  }

  return () => {
    clearTimeout(timer);
    close();
  };
}
