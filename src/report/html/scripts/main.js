// Puts the teacher's page together.

import { allRows, data } from "./data.js";
import { find } from "./dom.js";
import { edits } from "./edits.js";
import { Grid } from "./grid.js";
import { saveOverrides } from "./overrides.js";
import { openStudentsFrom, rowOf } from "./student.js";
import { drawTotals } from "./totals.js";

function unsavedEdits() {
  return allRows.filter((row) => edits.isUnsaved(row)).length;
}

function showEdits() {
  const [all, unsaved] = [allRows.filter((row) => edits.isEdited(row)).length, unsavedEdits()];
  const counted = (/** @type {number} */ edits) => (edits === 1 ? "1 edit is" : `${edits} edits are`);
  const keeping = edits.areStored ? "" : " This browser stores nothing for the page, so save before you close it.";
  find(document, ".edits", HTMLElement).hidden = all + unsaved === 0;
  find(document, ".edits .status", HTMLElement).textContent =
    unsaved > 0
      ? `${counted(unsaved)} not saved.${keeping}`
      : `${counted(all)} saved, and not in this report yet. Give the file to adjudge with --overrides.`;
  find(document, "dialog .save", HTMLElement).textContent = `Save overrides${unsaved > 0 ? ` (${unsaved})` : ""}`;
  for (const opener of document.querySelectorAll("header [data-student]")) {
    opener.classList.toggle("edited", edits.isEdited(rowOf(opener)));
  }
}

/**
 * What was opened for printing, or `null` while the page is on the screen.
 * @type {HTMLDetailsElement[] | null}
 */
let openedToPrint = null;

/** @param {boolean} isPrinting Paper cannot be scrolled or unfolded, so it gets everything at once. */
function setPrinting(isPrinting) {
  if (isPrinting === (openedToPrint !== null)) return;
  const folded = [...document.querySelectorAll("details")].filter((it) => !it.open && !it.matches(".whole, .pair"));
  for (const details of openedToPrint ?? folded) details.open = isPrinting;
  openedToPrint = isPrinting ? folded : null;
  for (const grid of grids) grid.setPrinting(isPrinting);
}

const grids = [...document.querySelectorAll(".problem")].map((it, place) => new Grid(it, data.problems[place]));
document.querySelectorAll("#totals").forEach(drawTotals);
document.querySelectorAll(".openers").forEach(openStudentsFrom);
document.querySelectorAll(".save").forEach((save) => save.addEventListener("click", saveOverrides));
find(document, ".discard", HTMLElement).addEventListener("click", () => {
  if (confirm("Discard all edits on this page? A file that you saved keeps them.")) edits.discard();
});
edits.addEventListener("change", showEdits);
showEdits();
addEventListener("beforeunload", (event) => !edits.areStored && unsavedEdits() > 0 && event.preventDefault());
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").addEventListener("change", (event) => setPrinting(event.matches));
