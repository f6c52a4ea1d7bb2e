// Builds each problem's student-by-case grid from the data that grid.rs embeds.

/**
 * @typedef {[verdict: string, used: string, outcome: number, close: number]} Cell
 * @typedef {{name: string, hidden: boolean, first: boolean, html: string}} Case
 * @typedef {object} Row
 * @property {string} name
 * @property {string} alias
 * @property {string} verdict
 * @property {number | null} score
 * @property {string} grade
 * @property {number} ms
 * @property {string} time
 * @property {string} standing
 * @property {number | null} finding
 * @property {string} html
 * @property {Cell[]} cells
 * @typedef {{cases: Case[], rows: Row[], outcomes: string[]}} Data
 */

const HEADINGS = ["Submission", "Verdict", "Score", "Slowest"];
/** About this many cells are drawn at a time, which keeps a large class quick. */
const CELLS_AT_ONCE = 6000;
/** A submission's dialog explains at most this many failures. */
const FAILURES = 20;
const naturally = new Intl.Collator(undefined, { numeric: true }).compare;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 */
function find(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} html Markup from the templates, in which all text is escaped. */
function markup(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** @param {string} verdict */
function badge(verdict) {
  return make("span", `badge ${verdict}`, verdict);
}

/** @param {string} verdict */
function isFailure(verdict) {
  return verdict !== "AC" && verdict !== "SKIP";
}

/** @param {string} text Loses its case and accents, for searching. */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

class Grid {
  /** @param {Element} section */
  constructor(section) {
    /** @type {Data} */
    this.data = JSON.parse(find(section, "script", HTMLScriptElement).text);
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
    this.current = this.drawHeadings();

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
    this.refresh();
  }

  drawHeadings() {
    const cases = this.data.cases.map(({ name, hidden, first }) => {
      const heading = make("th", first ? "case first" : "case", make("span", "", name));
      heading.title = hidden ? `${name} (hidden)` : name;
      return heading;
    });
    const line = this.table.createTHead().insertRow();
    for (const heading of [...HEADINGS.map((title) => make("th", "", title)), ...cases]) {
      heading.setAttribute("scope", "col");
      line.append(heading);
    }
    return line.cells[0];
  }

  /** Filters and sorts the rows, and draws the first of them. */
  refresh() {
    const wanted = plain(this.search.value.trim());
    const { column, sign } = this.order;
    this.rows = this.data.rows
      .filter((row) => plain(`${row.name} ${row.alias} ${row.standing}`).includes(wanted))
      .filter((row) => ["", row.verdict].includes(this.verdict.value))
      .filter((row) => ["", String(row.finding)].includes(this.mistake.value))
      .sort((a, b) => sign * compare(a, b, column) || naturally(a.name, b.name));
    const headings = this.table.rows[0].cells;
    this.table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    this.table.setAttribute("aria-rowcount", String(this.rows.length + 1));
    this.table.tBodies[0].replaceChildren();
    this.setCurrent(this.current.isConnected ? this.current : headings[0]);
    this.drawMore();
  }

  drawMore() {
    const body = this.table.tBodies[0];
    const batch = Math.ceil(CELLS_AT_ONCE / (this.data.cases.length + HEADINGS.length));
    body.append(...this.rows.slice(body.rows.length, body.rows.length + batch).map((row) => this.drawRow(row)));
    this.more.hidden = body.rows.length === this.rows.length;
    const shown = this.more.hidden ? "" : `, the first ${body.rows.length} shown`;
    this.tally.textContent = `${this.rows.length} of ${this.data.rows.length}${shown}`;
  }

  /** @param {Row} row */
  drawRow(row) {
    const name = make("th", "", row.name, " ", make("span", "quiet", row.standing));
    name.setAttribute("scope", "row");
    const line = make("tr", "", name, make("td", "", badge(row.verdict)));
    line.append(make("td", "number", row.grade), make("td", "number quiet", row.time));
    row.cells.forEach(([verdict, , , close], place) => {
      const symbol = { AC: "✓", SKIP: "-" }[verdict] ?? verdict[0];
      const { name, first } = this.data.cases[place];
      const cell = make("td", `mark ${verdict}${close ? " close" : ""}${first ? " first" : ""}`, symbol);
      cell.title = `${name}: ${verdict}`;
      line.append(cell);
    });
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
    if (row >= this.table.rows.length) this.drawMore();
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
    const row = this.rows[line - 1];
    const failed = [...row.cells.keys()].filter((place) => isFailure(row.cells[place][0]) && row.cells[place][2] > 0);
    // Where nothing could be built, the cause belongs to the submission and not to a case.
    const whole = column < HEADINGS.length || row.verdict === "CE" || (row.score === null && failed.length === 0);
    const places = whole ? failed.slice(0, FAILURES) : [column - HEADINGS.length];
    const detail = find(document, "#detail", HTMLElement);
    detail.replaceChildren(markup(whole ? row.html : ""), ...places.map((place) => this.drawCase(row, place)));
    if (whole && failed.length > FAILURES) {
      detail.append(make("p", "quiet", `The grid has ${failed.length - FAILURES} more failures.`));
    }
    const grade = make("span", "quiet", `${row.grade} ${row.standing}`);
    find(document, "#detail-title", HTMLElement).replaceChildren(row.name, " ", badge(row.verdict), " ", grade);
    find(document, "dialog", HTMLDialogElement).showModal();
  }

  /**
   * @param {Row} row
   * @param {number} place
   */
  drawCase(row, place) {
    const [verdict, used, outcome] = row.cells[place];
    const { name, hidden, html } = this.data.cases[place];
    const aside = make("span", "quiet", [used, hidden ? "hidden from students" : ""].filter(Boolean).join(", "));
    const heading = make("p", "case", badge(verdict), " ", make("b", "", name), " ", aside);
    const sides = make("div", "sides", markup(html), make("div", "outcome", markup(this.data.outcomes[outcome])));
    return make("div", "failure", heading, sides);
  }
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
  if (column === 2) return (a.score ?? -1) - (b.score ?? -1);
  if (column === 3) return a.ms - b.ms;
  const [first, second] = [a, b].map((row) => row.cells[column - HEADINGS.length][0]);
  return Number(isFailure(second)) - Number(isFailure(first)) || naturally(first, second);
}

document.querySelectorAll(".problem").forEach((section) => new Grid(section));
