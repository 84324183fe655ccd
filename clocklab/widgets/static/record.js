// The strip under the clock: this device's record, drifting towards the long-run rate.

import { button, counted, figure, h, setText } from "./dom.js";
import { clearRecord, readRecord, RECORD_CHANGED } from "./storage.js";

function driftPicture(results, rate) {
  let wins = 0;
  const rates = results.map((won, index) => {
    wins += won;
    return wins / (index + 1);
  });
  // The first few deals swing wildly, so they do not set the scale for a long record.
  const settled = rates.slice(Math.floor(rates.length / 8));
  const top = 1.1 * settled.reduce((a, b) => Math.max(a, b), Math.max(0.2, 2 * (rate ?? 0)));
  const y = (value) => (56 - 52 * Math.min(1, value / top)).toFixed(1);
  const x = (index) => (4 + (292 * index) / Math.max(19, rates.length - 1)).toFixed(1);
  const stride = Math.ceil(rates.length / 300);
  const points = rates.flatMap((value, i) => (i % stride && i < rates.length - 1 ? [] : `${x(i)} ${y(value)}`));
  return `<svg viewBox="0 0 300 60" preserveAspectRatio="none" aria-hidden="true">
    <path class="cl-floor" d="M0 56H300"/>
    ${rate === null ? "" : `<path class="cl-target" d="M0 ${y(rate)}H300"/>`}
    ${points.length ? `<path class="cl-drift" d="M${points.join("L")}"/><path class="cl-now" d="M${points.at(-1)}h0.01"/>` : ""}
  </svg>`;
}

export function recordStrip(link) {
  const [yours, longRun] = [figure("On this device"), figure("In the long run")];
  const picture = h(".cl-drift-picture", { role: "img" });
  const warning = h("p.cl-small");
  const game = () => `${link.get("_script").game}.${link.get("_kit").deck}`;

  // Reset asks twice, and in another place, as a record cannot be brought back.
  const reset = button("Reset record", () => (question.hidden = false), "quiet");
  const answer = (label, act, kind) => button(label, () => {
    act();
    reset.focus({ preventScroll: true });
    question.hidden = true;
  }, kind);
  const question = h(".cl-row.cl-question", { hidden: "" },
    answer("Really reset?", () => clearRecord(game()), "sure"),
    answer("Keep the record", () => {}),
  );

  function refresh() {
    const { results, blocked } = readRecord(game());
    const rate = link.get("show_rate") ? link.get("_script").rate : null;
    const wins = results.reduce((sum, won) => sum + won, 0);
    const share = results.length ? ` = ${((100 * wins) / results.length).toFixed(1)}%` : "";
    setText(yours.value, `${counted(wins, "win")} in ${counted(results.length, "deal")}${share}`);
    setText(longRun.value, rate?.text ?? "Guess first");
    setText(warning, blocked ? "This browser is not saving the record, so it will last only until you close the page." : "");
    picture.innerHTML = driftPicture(results, rate?.value ?? null);
    picture.setAttribute("aria-label", `Your win rate after each deal${rate ? ", with the long-run rate dashed" : ""}`);
  }

  link.follow(["show_rate", "_script"], refresh);
  const events = ["storage", RECORD_CHANGED];
  for (const event of events) addEventListener(event, refresh);

  yours.classList.add("cl-yours");
  longRun.classList.add("cl-long-run");
  const controls = h(".cl-row", {}, link.toggle("Long-run rate", "show_rate"), reset);
  return {
    element: h(".cl-record", {}, h("dl.cl-figures", {}, yours, longRun), picture, controls, question, warning),
    close() {
      for (const event of events) removeEventListener(event, refresh);
    },
  };
}
