// The dial and its cards. Each card is one element for life, and CSS carries it from place to place.

import { capital, counted, h, motionless } from "./dom.js";
import { pileButtons } from "./pile-buttons.js";

// Cards are drawn at their lifted size and shrunk, so that the one in play stays sharp.
const LIFT = 1.55;

function drawing(className, markup = "") {
  const element = h(`.${className}`);
  element.innerHTML = markup;
  return element;
}

export function cardTable(kit, onPile) {
  const [width, height] = kit.cardSize.map((side) => side * LIFT);
  const cards = kit.cards.map(({ name, svg }) =>
    h(".cl-card", { "data-card": name }, drawing("cl-back", kit.back), drawing("cl-front", svg)),
  );
  const layer = h(".cl-cards", { "aria-hidden": "true" }, ...cards);
  layer.style.cssText = `--cl-width: ${width / 10}%; --cl-height: ${height / 10}%`;
  const [hop, secrets] = [drawing("cl-hop"), drawing("cl-secrets")];
  const piles = pileButtons(kit, onPile);
  const element = h(".cl-dial", {}, drawing("cl-face", kit.face), hop, layer, secrets, piles.element);

  element.addEventListener("click", (event) => {
    const pile = piles.locate(event);
    if (pile && !event.target.closest(".cl-pile")) piles.press(pile);
  });

  let dealt, marked;

  // Watch's swap can change a bottom card, and then its line brings new marks for some hours.
  function drawSecrets({ secrets: changes }) {
    secrets.innerHTML = dealt.secrets;
    const marks = [...drawing("cl-secrets", changes).querySelectorAll("[data-pile]")];
    for (const { dataset } of marks) {
      for (const old of secrets.querySelectorAll(`[data-pile="${dataset.pile}"]`)) old.remove();
    }
    secrets.firstChild.append(...marks);
  }

  const pose = ([x, y], scale) => `translate(${(100 * x) / width}%, ${(100 * y) / height}%) scale(${scale})`;

  function put(card, at, level, side) {
    const { style, dataset } = cards[card];
    style.transform = pose(at, side === "active" ? 1 : 1 / LIFT);
    style.zIndex = level;
    dataset.side = side;
  }

  function show(state) {
    state.down.forEach((down, index) => {
      const up = state.up[index];
      const slots = kit.slots[index];
      for (const [level, card] of [...up, ...down].entries()) {
        put(card, slots[Math.min(level, slots.length - 1)], level, level < up.length ? "up" : "down");
      }
      const label = `${capital(kit.piles[index].name)}: ${counted(down.length, "card")} face down`;
      piles.buttons[index].setAttribute("aria-label", label);
      piles.buttons[index].classList.remove("cl-hinted");
      piles.buttons[index].classList.toggle("cl-offered", state.choosing && down.length > 0);
    });
    if (state.active) {
      put(state.active.card, kit.piles[state.active.source - 1].at.map((xy) => 0.96 * xy), 20, "active");
    }
    const [, from, to] = (state.active && state.previous) || [];
    if (hop.dataset.position !== `${state.position}`) hop.innerHTML = from ? kit.hops[from - 1][to - 1] : "";
    hop.dataset.position = state.position;

    if (marked !== state.line) {
      marked = state.line;
      drawSecrets(marked);
    }
    const blamed = state.active ? [] : state.line.blamed;
    for (const mark of secrets.querySelectorAll("[data-pile]")) {
      const pile = +mark.dataset.pile;
      mark.classList.toggle("cl-blamed", blamed.includes(pile));
      mark.classList.toggle("cl-used", state.down[pile - 1].length === 0);
      mark.classList.toggle("cl-covered", state.active?.source === pile);
    }
    element.classList.toggle("cl-won", !state.active && state.line.won);
  }

  // The cards jump to their new piles face down, or their flight would give the deal away.
  function deal(script, state) {
    dealt = script;
    delete hop.dataset.position;
    layer.classList.add("cl-still");
    show(state);
    const first = state.position === 0 && cards[state.active.card];
    if (first) first.dataset.side = "down";
    void layer.offsetWidth;
    layer.classList.remove("cl-still");
    if (!first) return;
    first.dataset.side = "active";
    if (motionless()) return;
    for (const [index, pile] of script.piles.entries()) {
      for (const [round, card] of pile.entries()) {
        const delay = (380 * (round * script.piles.length + index)) / cards.length;
        const timing = { delay, duration: 220, easing: "ease-out", fill: "backwards" };
        cards[card].animate([{ transform: pose([0, 0], 1 / LIFT), offset: 0 }], timing);
      }
    }
  }

  function hint(card, pile) {
    piles.buttons[pile - 1].classList.add("cl-hinted");
    if (!motionless()) cards[card].lastChild.animate({ rotate: ["0deg", "-5deg", "4deg", "0deg"] }, 320);
  }

  return { element, show, deal, hint, key: piles.key, focus: piles.focus };
}
