// The dialog that shows one student across all problems, and steps from one student to the next.

import { data, rowsOf } from "./data.js";
import { badge, button, find, make } from "./dom.js";
import { edits } from "./edits.js";
import { DecisionForm } from "./form.js";
import { showGradeOf, showTotalOf } from "./grades.js";
import { drawWork, hasCasesToShow, showMarkedLine } from "./work.js";

/** @import { Row } from "./data.js" */

class StudentView {
  dialog = find(document, "dialog", HTMLDialogElement);
  previous = find(this.dialog, ".previous", HTMLButtonElement);
  next = find(this.dialog, ".next", HTMLButtonElement);
  /**
   * The list that it was opened from.
   * @type {Row[]}
   */
  rows = [];
  position = 0;
  /**
   * The case that it was opened at, or `null` for all of a student's work.
   * @type {number | null}
   */
  place = null;
  /** @type {Map<Row, {section: HTMLElement, form: DecisionForm}>} */
  drawn = new Map();
  /** @type {(row: Row) => void} */
  onClose = () => {};

  constructor() {
    this.previous.addEventListener("click", () => this.step(-1));
    this.next.addEventListener("click", () => this.step(1));
    const close = find(this.dialog, ".close", HTMLButtonElement);
    close.addEventListener("click", () => this.mayLeave() && this.dialog.close());
    this.dialog.addEventListener("cancel", (event) => this.mayLeave() || event.preventDefault());
    this.dialog.addEventListener("close", () => this.dialog.open || this.onClose(this.rows[this.position]));
    document.addEventListener("keydown", (event) => this.dialog.open && this.onKey(event));
    edits.addEventListener("change", () => {
      if (!this.dialog.open) return;
      this.drawTitle();
      this.drawn.forEach(({ form }) => form.showGrade());
    });
    // Another tab has changed the edits, and a form that still showed the old ones would write them back.
    addEventListener("storage", () => this.drawn.forEach(({ form }) => form.fill()));
  }

  /**
   * @param {Row[]} rows
   * @param {number} position
   * @param {number | null} place
   * @param {(row: Row) => void} onClose It gets the row that was shown last.
   */
  open(rows, position, place, onClose) {
    Object.assign(this, { rows, position, place, onClose });
    this.dialog.showModal();
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
    if (event.ctrlKey || event.metaKey || (isTyping && !event.altKey)) return;
    /** @type {Record<string, number | undefined>} */
    const steps = event.altKey ? { ArrowDown: 1, ArrowUp: -1 } : { n: 1, j: 1, p: -1, k: -1, N: 1, J: 1, P: -1, K: -1 };
    const by = steps[event.key];
    if (by === undefined) return;
    event.preventDefault();
    this.step(by);
  }

  /** Points that cannot be read would be lost without notice, so their field gets the focus instead. */
  mayLeave() {
    const field = this.dialog.querySelector("[aria-invalid=true]:enabled");
    if (field instanceof HTMLElement) field.focus();
    return field === null;
  }

  /** @param {number} by */
  step(by) {
    if (!this.rows[this.position + by] || !this.mayLeave()) return;
    const focused = document.activeElement;
    const from = [...this.drawn].find(([, { form }]) => form.element.contains(focused))?.[0];
    const wasFirst = from === this.rows[this.position];
    this.position += by;
    this.draw();
    // The focus stays in the same field of the same problem, so that one score after another can be typed.
    const form = [...this.drawn].find(([row]) => wasFirst || row.problem === from?.problem)?.[1].form;
    const same = from ? form?.element.elements.namedItem(focused?.getAttribute("name") ?? "") : focused;
    if (same instanceof HTMLElement && same.isConnected) same.focus({ preventScroll: !from });
    if (same instanceof HTMLInputElement) same.select();
  }

  draw() {
    const first = this.rows[this.position];
    const place = hasCasesToShow(first) ? this.place : null;
    const others = place === null ? rowsOf(first.name).filter((row) => row !== first) : [];
    this.drawn = new Map([first, ...others].map((row) => [row, this.drawSection(row, place)]));
    const sections = [...this.drawn.values()].map(({ section }) => section);
    find(this.dialog, "#detail", HTMLElement).replaceChildren(...sections);
    find(this.dialog, ".position", HTMLElement).textContent = `${this.position + 1} of ${this.rows.length}`;
    this.previous.disabled = this.position === 0;
    this.next.disabled = this.position === this.rows.length - 1;
    this.drawTitle();
    this.dialog.focus();
    this.dialog.scrollTop = 0;
    for (const section of sections) showMarkedLine(section, place);
  }

  /**
   * @param {Row} row
   * @param {number | null} place
   */
  drawSection(row, place) {
    const form = new DecisionForm(row);
    const title = make("h3", "", row.problem.title, " ", badge(row.verdict), " ", make("span", "quiet", row.standing));
    if (place !== null) title.append(" ", button("all", () => this.showProblem(row), "Show all their work"));
    return { section: make("section", "work", title, form.element, drawWork(row, place)), form };
  }

  drawTitle() {
    const row = this.rows[this.position];
    const isOneProblem = data.problems.length === 1;
    const grade = make("span", "quiet", isOneProblem ? showGradeOf(row) : `total: ${showTotalOf(row.name)}`);
    find(this.dialog, "#detail-title", HTMLElement).replaceChildren(row.name, " ", grade);
    const chips = data.problems.map((problem) => {
      const own = rowsOf(row.name).find((other) => other.problem === problem);
      if (!own) return make("span", "chip", `${problem.title}: not found`);
      return button("chip", () => this.showProblem(own), `${problem.title}: `, make("b", "", showGradeOf(own)));
    });
    const scores = find(this.dialog, ".scores", HTMLElement);
    scores.replaceChildren(...(isOneProblem ? [] : chips.flatMap((chip) => [chip, " "])));
  }

  /** @param {Row} row */
  showProblem(row) {
    if (this.place !== null && this.mayLeave()) {
      this.place = null;
      this.draw();
    }
    this.drawn.get(row)?.section.scrollIntoView();
  }
}

export const studentView = new StudentView();

/**
 * Lets each name in a list open its student. The dialog then steps through that list.
 * @param {Element} list It has buttons with the attributes `data-student` and `data-problem`.
 */
export function openStudentsFrom(list) {
  list.addEventListener("click", (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("[data-student]") : null;
    if (!pressed) return;
    const openers = new Map([...list.querySelectorAll("[data-student]")].map((opener) => [rowOf(opener), opener]));
    const rows = [...openers.keys()];
    studentView.open(rows, rows.indexOf(rowOf(pressed)), null, (row) => {
      const opener = openers.get(row);
      if (opener instanceof HTMLElement && row !== rowOf(pressed)) opener.focus();
    });
  });
}

/** @param {Element} opener */
export function rowOf(opener) {
  const rows = rowsOf(opener.getAttribute("data-student") ?? "");
  return rows.find((row) => row.problem.id === opener.getAttribute("data-problem")) ?? rows[0];
}
