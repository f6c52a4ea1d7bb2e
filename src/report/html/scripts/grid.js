// One problem's grid of students by cases.

import { isFailure, naturally } from "./data.js";
import { badge, find, heading, make } from "./dom.js";
import { edits } from "./edits.js";
import { gradeOf, showGradeOf } from "./grades.js";
import { searchFor } from "./search.js";
import { studentView } from "./student.js";

/** @import { Case, Problem, Row } from "./data.js" */

const HEADINGS = ["Submission", "Verdict", "Score", "Slowest"];
/** About this many cells are drawn at a time, which keeps a large class quick. */
const CELLS_AT_ONCE = 6000;
/** An upright sheet of paper has room for this many lines of case names, and each line for this many characters. */
const LINES_ON_PAPER = 18;
const CHARACTERS_IN_A_LINE = 20;

export class Grid {
  /**
   * @param {Element} section
   * @param {Problem} problem
   */
  constructor(section, problem) {
    this.data = problem;
    this.scroller = find(section, ".scroller", HTMLElement);
    this.printed = find(section, ".printed-grid", HTMLElement);
    this.table = find(section, ".grid", HTMLTableElement);
    this.search = find(section, ".search", HTMLInputElement);
    this.verdict = find(section, ".verdict", HTMLSelectElement);
    this.mistake = find(section, ".mistake", HTMLSelectElement);
    this.tally = find(section, ".tally", HTMLElement);
    this.more = find(section, ".extend", HTMLButtonElement);
    /** The rows that pass the filters, in order. */
    this.rows = this.data.rows;
    this.order = { column: 0, sign: 1 };
    /** The one cell that Tab stops at. */
    this.current = this.drawHeadings(this.table, [...problem.cases.keys()]);

    for (const filter of [this.search, this.verdict, this.mistake]) {
      filter.addEventListener("input", () => this.refresh());
    }
    for (const button of section.querySelectorAll("button[data-finding]")) {
      button.addEventListener("click", () => this.showFinding(button.getAttribute("data-finding") ?? ""));
    }
    this.more.addEventListener("click", () => this.moveTo(this.table.rows.length, 0));
    this.table.addEventListener("keydown", (event) => this.onKey(event));
    this.table.addEventListener("click", (event) => {
      const cell = event.target instanceof Element ? event.target.closest("td, th") : null;
      if (!(cell instanceof HTMLTableCellElement)) return;
      this.setCurrent(cell).focus();
      this.activate();
    });
    edits.addEventListener("change", () => this.showEdits());
    this.refresh();
  }

  /**
   * @param {HTMLTableElement} table
   * @param {number[]} places The cases that it has columns for.
   */
  drawHeadings(table, places) {
    const cases = places.map((place) => {
      const { name, hidden, first } = this.data.cases[place];
      const cell = heading("col", first ? "case first" : "case", make("span", "", name));
      cell.title = hidden ? `${name} (hidden)` : name;
      return cell;
    });
    const line = table.createTHead().insertRow();
    line.append(...HEADINGS.map((title) => heading("col", "", title)), ...cases);
    return line.cells[0];
  }

  /** Filters and sorts the rows, and draws the first of them. */
  refresh() {
    const isFound = searchFor(this.search.value);
    const { column, sign } = this.order;
    this.rows = this.data.rows
      .filter((row) => isFound(row.student))
      .filter((row) => this.verdict.value === "" || row.filters.includes(this.verdict.value))
      .filter((row) => this.mistake.value === "" || row.findings.includes(Number(this.mistake.value)))
      .sort((a, b) => sign * compare(a, b, column) || naturally(a.name, b.name));
    const headings = this.table.rows[0].cells;
    this.table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    this.table.setAttribute("aria-rowcount", String(this.rows.length + 1));
    this.table.tBodies[0].replaceChildren();
    this.setCurrent(this.current.isConnected ? this.current : headings[0]);
    this.drawMore();
    this.scroller.scrollTop = 0;
  }

  drawMore() {
    const body = this.table.tBodies[0];
    const batch = Math.ceil(CELLS_AT_ONCE / (this.data.cases.length + HEADINGS.length));
    const [rows, places] = [this.rows.slice(body.rows.length, body.rows.length + batch), [...this.data.cases.keys()]];
    body.append(...rows.map((row) => this.drawRow(row, places)));
    this.more.hidden = body.rows.length === this.rows.length;
    this.showTally(body.rows.length);
  }

  /** @param {number} drawn */
  showTally(drawn) {
    const shown = drawn === this.rows.length ? "" : `, the first ${drawn} shown`;
    this.tally.textContent = `${this.rows.length} of ${this.data.rows.length}${shown}`;
  }

  /** @param {boolean} isPrinting On paper every row is drawn, in a table for each few cases. */
  setPrinting(isPrinting) {
    this.printed.replaceChildren();
    this.showTally(isPrinting ? this.rows.length : this.table.tBodies[0].rows.length);
    for (const places of isPrinting ? sheetsOf(this.data.cases) : []) {
      const table = document.createElement("table");
      table.className = "grid";
      this.drawHeadings(table, places);
      table.createTBody().append(...this.rows.map((row) => this.drawRow(row, places)));
      this.printed.append(table);
    }
  }

  showEdits() {
    [...this.table.tBodies[0].rows].forEach((line, place) => showGradeIn(line, this.rows[place]));
  }

  /**
   * @param {Row} row
   * @param {number[]} places
   */
  drawRow(row, places) {
    const name = heading("row", "", make("span", "", row.name, " ", make("span", "quiet")));
    const line = make("tr", "", name, make("td", "", badge(row.verdict)));
    line.append(make("td", "number"), make("td", "number quiet", row.time));
    showGradeIn(line, row);
    for (const place of places) {
      const [verdict, , , close] = row.cells[place];
      const symbol = { AC: "✓", SKIP: "-" }[verdict] ?? verdict[0];
      const { name, first } = this.data.cases[place];
      const cell = make("td", `mark ${verdict}${close ? " close" : ""}${first ? " first" : ""}`, symbol);
      cell.title = `${name}: ${verdict}`;
      line.append(cell);
    }
    return line;
  }

  /** @param {string} finding */
  showFinding(finding) {
    this.search.value = this.verdict.value = "";
    this.mistake.value = finding;
    this.refresh();
    this.moveTo(1, 0);
  }

  /** @param {HTMLTableCellElement} cell */
  setCurrent(cell) {
    const previous = this.current;
    this.current = cell;
    cell.tabIndex = 0;
    if (previous !== cell) previous.tabIndex = -1;
    return cell;
  }

  /** The current cell's row and column. Row 0 has the headings. */
  place() {
    const line = this.current.parentElement;
    return [line instanceof HTMLTableRowElement ? line.rowIndex : 0, this.current.cellIndex];
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  moveTo(row, column) {
    while (row >= this.table.rows.length && !this.more.hidden) this.drawMore();
    const { cells } = this.table.rows[Math.max(0, Math.min(row, this.table.rows.length - 1))];
    this.setCurrent(cells[Math.max(0, Math.min(column, cells.length - 1))]).focus();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const [row, column] = this.place();
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowUp: () => this.moveTo(row - 1, column),
      ArrowDown: () => this.moveTo(row + 1, column),
      ArrowLeft: () => this.moveTo(row, column - 1),
      ArrowRight: () => this.moveTo(row, column + 1),
      PageUp: () => this.moveTo(row - 10, column),
      PageDown: () => this.moveTo(row + 10, column),
      Home: () => this.moveTo(event.ctrlKey ? 0 : row, 0),
      End: () => this.moveTo(row, Infinity),
      Enter: () => this.activate(),
      " ": () => this.activate(),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /** Sorts by the current heading, or opens the current cell. */
  activate() {
    const [line, column] = this.place();
    if (line === 0) {
      this.order = { column, sign: this.order.column === column ? -this.order.sign : 1 };
      this.refresh();
      return;
    }
    const place = column < HEADINGS.length ? null : column - HEADINGS.length;
    studentView.open(this.rows, line - 1, place, (row) => {
      if (row !== this.rows[line - 1]) this.moveTo(this.rows.indexOf(row) + 1, column);
    });
  }
}

/**
 * The places of the cases, in runs that each fit across a sheet of paper.
 * @param {Case[]} cases
 */
function sheetsOf(cases) {
  /** @type {number[][]} */
  const sheets = [[]];
  let used = 0;
  cases.forEach(({ name }, place) => {
    const lines = Math.ceil(name.length / CHARACTERS_IN_A_LINE);
    if (used > 0 && used + lines > LINES_ON_PAPER) {
      sheets.push([]);
      used = 0;
    }
    used += lines;
    sheets[sheets.length - 1].push(place);
  });
  return sheets;
}

/**
 * Fills in the parts of a row that an edit changes.
 * @param {Element} line
 * @param {Row} row
 */
function showGradeIn(line, row) {
  const standing = [row.standing, edits.isEdited(row) ? "edited" : ""].filter(Boolean).join(", ");
  const [standingPart, gradePart] = [find(line, "th .quiet", HTMLElement), line.children[2]];
  if (standingPart.textContent !== standing) standingPart.textContent = standing;
  if (gradePart.textContent !== showGradeOf(row)) gradePart.textContent = showGradeOf(row);
}

/**
 * Orders two rows by a column. For a case, failures come first.
 * @param {Row} a
 * @param {Row} b
 * @param {number} column
 */
function compare(a, b, column) {
  if (column === 0) return naturally(a.name, b.name);
  if (column === 1) return naturally(a.verdict, b.verdict);
  if (column === 2) return (gradeOf(a).score ?? -1) - (gradeOf(b).score ?? -1);
  if (column === 3) return a.ms - b.ms;
  const [first, second] = [a, b].map((row) => row.cells[column - HEADINGS.length][0]);
  return Number(isFailure(second)) - Number(isFailure(first)) || naturally(first, second);
}
