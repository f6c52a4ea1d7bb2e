// The form in which the teacher sets a score, adjusts one, excuses lateness or writes a note.

import { rowsOf } from "./data.js";
import { find } from "./dom.js";
import { edits, isSame, reported } from "./edits.js";
import { gradeOf } from "./grades.js";

/** @import { Override, Row } from "./data.js" */

/**
 * The points in a field, or `undefined` if it is empty, or `NaN`. A decimal comma is fine, but `1,000` is unclear.
 * @param {string} text
 */
function readPoints(text) {
  const number = text.normalize("NFKC").trim().replace("−", "-").replace(/,(?=\d{0,2}$)/, ".");
  if (number === "") return undefined;
  return /^[-+]?(\d{1,9}\.?\d*|\.\d+)$/.test(number) ? Number(number) : NaN;
}

/** @param {Override} override The keys that judge the work itself, and so may not hold for other work. */
function judgement({ entry, score, adjust, note }) {
  return { entry, score, adjust, note };
}

export class DecisionForm {
  /** @param {Row} row */
  constructor(row) {
    this.row = row;
    const copy = document.importNode(find(document, "#decision", HTMLTemplateElement).content, true);
    this.element = find(copy, "form", HTMLFormElement);
    this.score = find(copy, "[name=score]", HTMLInputElement);
    this.adjust = find(copy, "[name=adjust]", HTMLInputElement);
    this.excused = find(copy, "[name=excused]", HTMLInputElement);
    this.note = find(copy, "[name=note]", HTMLTextAreaElement);
    this.part(".excuse").hidden = row.penalty === null;
    this.part(".others").hidden = this.lateRows().length < 2;
    this.element.addEventListener("input", (event) => (event.target === this.excused ? this.excuse() : this.read()));
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.part(".undo").addEventListener("click", () => this.replace(reported(row)));
    this.part(".confirm").addEventListener("click", () => this.replace({ ...edits.decided(row), work: this.digest() }));
    this.fill();
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.element, selector, HTMLElement);
  }

  digest() {
    return this.row.digest ?? undefined;
  }

  /** One hand-in may hold the programs for several problems, and it is late or excused as a whole. */
  lateRows() {
    return rowsOf(this.row.name).filter((row) => row.penalty !== null && row.digest === this.row.digest);
  }

  excuse() {
    const isExcused = this.excused.checked;
    for (const row of this.lateRows()) {
      const { late } = reported(row);
      // Without the excuse, a due date of the student's own holds again.
      edits.decide(row, { ...edits.decided(row), late: isExcused ? "excused" : late === "excused" ? undefined : late });
    }
  }

  /** @param {Override} override */
  replace(override) {
    edits.decide(this.row, override);
    this.fill();
    // The button that was pressed is gone now, and the keys must go on working.
    this.element.closest("dialog")?.focus({ preventScroll: true });
  }

  fill() {
    const decided = edits.decided(this.row);
    this.score.value = String(decided.score ?? "");
    this.adjust.value = String(decided.adjust ?? "");
    this.note.value = decided.note ?? "";
    this.showFaults([]);
    this.showGrade();
  }

  /** Takes the fields as the teacher's decision. One that is no number counts as it stands in the report. */
  read() {
    const [before, current] = [reported(this.row), edits.decided(this.row)];
    const [score, adjust] = [readPoints(this.score.value), readPoints(this.adjust.value)];
    const isBadScore = score !== undefined && !(score >= 0);
    /** @type {Override} */
    const decided = {
      ...current,
      score: isBadScore ? before.score : score,
      adjust: Number.isNaN(adjust) ? before.adjust : adjust,
      note: this.note.value.trim() || undefined,
    };
    if (!isSame(judgement(decided), judgement(current))) decided.work = this.workFor(decided);
    edits.decide(this.row, decided);
    this.showFaults([...(isBadScore ? [this.score] : []), ...(Number.isNaN(adjust) ? [this.adjust] : [])]);
  }

  /**
   * The digest that lets a later run tell whether the work has changed since this decision.
   * @param {Override} decided
   */
  workFor(decided) {
    if (isSame(judgement(decided), judgement(reported(this.row)))) return reported(this.row).work;
    return isSame(judgement(decided), {}) ? undefined : this.digest();
  }

  /** @param {HTMLInputElement[]} fields */
  showFaults(fields) {
    for (const field of [this.score, this.adjust]) field.setAttribute("aria-invalid", String(fields.includes(field)));
    const example = (/** @type {Element} */ field) => (field === this.score ? "80 or 7.5" : "-5 or 2.5");
    const faults = fields.map((it) => `“${it.value}” is left out: write a number of points, such as ${example(it)}.`);
    this.part(".fault").textContent = faults.join(" ");
  }

  showGrade() {
    const { work, score, late } = edits.decided(this.row);
    this.excused.checked = late === "excused";
    this.part("output").textContent = gradeOf(this.row).steps;
    this.part(".undo").hidden = !edits.of(this.row);
    this.part(".stale").hidden = work === undefined || this.row.digest === null || work === this.row.digest;
    // A score replaces the adjustment, which would then change nothing.
    this.adjust.disabled = score !== undefined;
  }
}
