// The form in which the teacher sets a score, adjusts one, excuses lateness or writes a note.

import { rowsOf } from "./data.js";
import { find } from "./dom.js";
import { edits, reported } from "./edits.js";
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

/**
 * @param {Override} a
 * @param {Override} b
 */
function haveSamePoints(a, b) {
  return a.score === b.score && a.adjust === b.adjust;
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
    this.part(".extension").hidden = typeof reported(row).late !== "object" || row.problem.id in row.student.rules;
    this.element.addEventListener("input", (event) => (event.target === this.excused ? this.excuse() : this.read()));
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.part(".undo").addEventListener("click", () => this.undo());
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
      // Without the excuse, the rule that the work was held to applies again.
      const rule = late === "excused" ? row.student.rules[row.problem.id] : late;
      edits.decide(row, { ...edits.decided(row), late: isExcused ? "excused" : rule });
    }
  }

  undo() {
    for (const row of this.lateRows()) edits.decide(row, { ...edits.decided(row), late: reported(row).late });
    this.replace(reported(this.row));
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
    edits.decide(this.row, { ...decided, work: this.workFor(decided, current) });
    this.showFaults([...(isBadScore ? [this.score] : []), ...(Number.isNaN(adjust) ? [this.adjust] : [])]);
  }

  /**
   * The digest that lets a later run tell whether the work has changed since this decision. New points are for the work
   * that is shown, but a new note does not confirm old points.
   * @param {Override} decided
   * @param {Override} current What was decided until now.
   */
  workFor(decided, current) {
    const before = reported(this.row);
    if ([decided.entry, decided.score, decided.adjust, decided.note].every((it) => it === undefined)) return undefined;
    if (!haveSamePoints(decided, before)) return haveSamePoints(decided, current) ? current.work : this.digest();
    const work = haveSamePoints(decided, current) && before.work ? current.work : before.work;
    return work ?? (decided.note === before.note ? undefined : this.digest());
  }

  /** @param {HTMLInputElement[]} fields */
  showFaults(fields) {
    for (const field of [this.score, this.adjust]) field.setAttribute("aria-invalid", String(fields.includes(field)));
    const example = (/** @type {Element} */ field) => (field === this.score ? "80 or 7.5" : "-5 or 2.5");
    const faults = fields.map((it) => `“${it.value}” is not a number of points, such as ${example(it)}.`);
    this.part(".fault").textContent = faults.join(" ");
  }

  showGrade() {
    const { work, score, late } = edits.decided(this.row);
    this.excused.checked = late === "excused";
    this.part("output").textContent = gradeOf(this.row).steps;
    this.part(".undo").hidden = !edits.isEdited(this.row);
    this.part(".stale").hidden = work === undefined || this.row.digest === null || work === this.row.digest;
    // A score replaces the adjustment, which would then change nothing.
    this.adjust.disabled = score !== undefined;
  }
}
