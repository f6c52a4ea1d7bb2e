// Draws two programs side by side when their pair is opened, and links the passages that they share.

import { button, make } from "./dom.js";

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {number} program The place of its template.
 * @property {[number, number, number][]} passages Each as the place of its file, its first line and its last.
 */

const HUES = 4;

/**
 * @param {Side} side
 * @param {HTMLTemplateElement} program
 */
function drawPane(side, program) {
  const pane = make("div", "pane", program.content.cloneNode(true));
  pane.tabIndex = 0;
  pane.setAttribute("aria-label", `The code of ${side.name}`);
  const files = [...pane.querySelectorAll("code")].map((code) => [...code.children]);
  const passages = side.passages.map(([file, first, last], number) => {
    const lines = (files[file] ?? []).slice(first - 1, last);
    // Two passages may meet in one line, which then stays the earlier one's.
    const own = lines.filter((line) => !line.hasAttribute("data-passage"));
    own.forEach((line) => line.setAttribute("data-passage", String(number)));
    own.forEach((line) => line.classList.add(`hue-${number % HUES}`));
    own[0]?.setAttribute("data-starts", String(number + 1));
    return lines;
  });
  return { pane, passages };
}

/** @param {HTMLDetailsElement} pair */
function drawPair(pair) {
  const programs = [...(pair.closest(".similar")?.querySelectorAll("template") ?? [])];
  /** @type {Side[]} */
  const sides = JSON.parse(pair.dataset.sides ?? "[]");
  const drawn = sides.map((side) => drawPane(side, programs[side.program]));

  /**
   * Marks a passage in both programs, and scrolls each so that it starts at one height.
   * @param {number} number
   * @param {Element} [clicked] The pane that is to stay where it is.
   */
  function choose(number, clicked) {
    pair.querySelectorAll(".chosen").forEach((line) => line.classList.remove("chosen"));
    buttons.forEach((it, place) => it.setAttribute("aria-pressed", String(place === number)));
    const depth = (/** @type {(typeof drawn)[0]} */ { pane, passages }) =>
      (passages[number][0] ?? pane).getBoundingClientRect().top - pane.getBoundingClientRect().top;
    const still = drawn.find((side) => side.pane === clicked);
    const wanted = still ? depth(still) : 40;
    for (const side of drawn) {
      side.passages[number].forEach((line) => line.classList.add("chosen"));
      side.pane.scrollTop += depth(side) - wanted;
    }
  }

  const buttons = sides[0].passages.map((_, number) => button(`hue-${number % HUES}`, () => choose(number), `${number + 1}`));
  for (const { pane } of drawn) {
    pane.addEventListener("click", (event) => {
      const line = event.target instanceof Element ? event.target.closest("[data-passage]") : null;
      if (line) choose(Number(line.getAttribute("data-passage")), pane);
    });
  }
  const columns = drawn.map(({ pane }, place) => make("div", "", make("h4", "", sides[place].name), pane));
  const hint = make("span", "quiet", " Choose one, or click it in either program, to see it in both.");
  pair.append(make("p", "passages", "Shared passages: ", ...buttons, hint), make("div", "both", ...columns));
  choose(0);
}

for (const pair of document.querySelectorAll("details")) {
  if (!pair.matches(".pair[data-sides]")) continue;
  // A long page can be clicked before this script runs.
  if (pair.open) drawPair(pair);
  else pair.addEventListener("toggle", () => drawPair(pair), { once: true });
}
