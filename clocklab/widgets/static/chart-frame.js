// A widget that is some controls over a row of figures and two of Python's charts.

import { figure, h, setText } from "./dom.js";
import { glider } from "./glide.js";
import { widgetRoot } from "./root.js";

export function chartPanel(el, link, kind, label, controls) {
  const [figures, message] = [h("dl.cl-figures"), h("p.cl-message", { role: "status" })];
  const charts = h(".cl-pair", {}, h("div"), h("div"));
  const gliders = [...charts.children].map((pane) => glider(pane, 160));
  const root = el.appendChild(widgetRoot(kind, label));
  root.append(h(".cl-stack", {}, controls, message, figures, charts));

  link.follow(["_view"], () => {
    const view = link.get("_view");
    while (figures.children.length > view.figures.length) figures.lastChild.remove();
    for (const [index, [name, value]] of view.figures.entries()) {
      const shown = figures.children[index] ?? figures.appendChild(figure(name));
      setText(shown.value, value);
    }
    for (const [index, chart] of view.charts.entries()) gliders[index].show(chart);
  });

  async function ask(action, args) {
    const reply = await link.ask(action, args, "The simulation", (why) => setText(message, why));
    setText(message, reply.error ?? "");
    return reply;
  }

  function close() {
    link.close();
    for (const { stop } of gliders) stop();
    root.remove();
  }

  return { root, ask, close };
}
