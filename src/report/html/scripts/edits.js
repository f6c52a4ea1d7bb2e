// What the teacher has changed on this page. The browser stores it, so that it survives a reload.

import { data } from "./data.js";

/** @import { Override, Row } from "./data.js" */
/**
 * @typedef {object} Edit
 * @property {Record<string, unknown>} changes The keys that differ from the report's. `null` removes one.
 * @property {string} before The report's override when the edit was made, as JSON.
 * @property {boolean} saved Whether a file was saved with it.
 */

/** All local files may share one store, so the key names this file and its problems. */
const STORE_KEY = JSON.stringify(["adjudge edits", location.pathname, data.problems.map((problem) => problem.id)]);

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export function isSame(a, b) {
  return JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
}

/**
 * The override that the report was made with.
 * @param {Row} row
 */
export function reported(row) {
  return row.student.graded[row.problem.id];
}

/** @param {Row} row */
function keyOf(row) {
  return JSON.stringify([row.problem.id, row.name]);
}

/**
 * @param {Record<string, unknown>} changes
 * @param {Record<string, unknown>} override
 */
function stillToChange(changes, override) {
  return Object.fromEntries(Object.entries(changes).filter(([key, value]) => !isSame(value, override[key])));
}

class Edits extends EventTarget {
  /** @type {Map<string, Edit>} */
  all = new Map();
  /** False where the browser refuses to store anything. */
  areStored = true;

  constructor() {
    super();
    this.load();
    // A report that was made again may have these edits in it, or newer decisions from the same file.
    for (const row of this.rows()) {
      const edit = this.of(row);
      if (!edit || edit.before === JSON.stringify(reported(row))) continue;
      edit.changes = edit.saved ? {} : stillToChange(edit.changes, reported(row));
      edit.before = JSON.stringify(reported(row));
      if (Object.keys(edit.changes).length === 0) this.all.delete(keyOf(row));
    }
    this.store();
    addEventListener("storage", (event) => {
      if (event.key !== STORE_KEY) return;
      this.load();
      this.dispatchEvent(new Event("change"));
    });
  }

  load() {
    try {
      this.all = new Map(JSON.parse(localStorage.getItem(STORE_KEY) ?? "[]"));
    } catch {
      this.areStored = false;
    }
  }

  store() {
    try {
      if (this.all.size > 0) localStorage.setItem(STORE_KEY, JSON.stringify([...this.all]));
      else localStorage.removeItem(STORE_KEY);
      this.areStored = true;
    } catch {
      this.areStored = false;
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Row} row */
  of(row) {
    return this.all.size > 0 ? this.all.get(keyOf(row)) : undefined;
  }

  /** The rows that have an edit. */
  rows() {
    return data.problems.flatMap((problem) => problem.rows).filter((row) => this.of(row));
  }

  /**
   * The report's override, with the edit laid over it.
   * @param {Row} row
   * @returns {Override}
   */
  decided(row) {
    const keys = Object.entries({ ...reported(row), ...this.of(row)?.changes });
    return Object.fromEntries(keys.filter(([, value]) => value !== null));
  }

  /**
   * @param {Row} row
   * @param {Override} override All that is to hold for the row from now on.
   */
  decide(row, override) {
    const removed = Object.fromEntries(Object.keys(reported(row)).map((key) => [key, null]));
    const wanted = Object.entries({ ...removed, ...override }).map(([key, value]) => [key, value ?? null]);
    const changes = stillToChange(Object.fromEntries(wanted), reported(row));
    if (Object.keys(changes).length === 0) this.all.delete(keyOf(row));
    else this.all.set(keyOf(row), { changes, before: JSON.stringify(reported(row)), saved: false });
    this.store();
  }

  markSaved() {
    for (const row of this.rows()) Object.assign(this.of(row) ?? {}, { saved: true });
    this.store();
  }

  discard() {
    for (const row of this.rows()) this.all.delete(keyOf(row));
    this.store();
  }
}

export const edits = new Edits();
