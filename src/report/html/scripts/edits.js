// What the teacher has changed on this page. The browser stores it, so that it survives a reload.

import { allRows, data } from "./data.js";

/** @import { Override, Row } from "./data.js" */
/**
 * @typedef {object} Edit
 * @property {Record<string, unknown>} changes The keys that differ from the report's. `null` removes one.
 * @property {string} before The report's override when the edit was made, as JSON.
 * @property {Record<string, unknown>} saved The changes as the last saved file has them.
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

/** @param {Record<string, unknown>} changes */
function isEmpty(changes) {
  return Object.keys(changes).length === 0;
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
    for (const row of allRows) {
      const edit = this.entry(row);
      if (!edit || edit.before === JSON.stringify(reported(row))) continue;
      // The keys that changed after the last save still hold, and so does the undoing of a saved key.
      const [before, keys] = [JSON.parse(edit.before), Object.keys({ ...edit.saved, ...edit.changes })];
      const [wanted, saved] = [edit.changes, edit.saved].map((changes) => ({ ...before, ...changes }));
      const unsaved = keys.filter((key) => !isSame(wanted[key], saved[key])).sort();
      this.set(row, Object.fromEntries(unsaved.map((key) => [key, wanted[key] ?? null])), {});
    }
    this.store();
    addEventListener("storage", (event) => {
      if (event.key !== STORE_KEY) return;
      // Another tab has opened a newer report. Its edits are relative to overrides that this page does not have.
      if (this.load() !== data.digest) location.reload();
      else this.dispatchEvent(new Event("change"));
    });
  }

  /** Gives the digest of the report that stored them. */
  load() {
    try {
      const stored = JSON.parse(localStorage.getItem(STORE_KEY) ?? "{}");
      this.all = new Map(stored.edits);
      return stored.digest ?? data.digest;
    } catch {
      this.areStored = false;
      return data.digest;
    }
  }

  store() {
    try {
      localStorage.setItem(STORE_KEY, JSON.stringify({ digest: data.digest, edits: [...this.all] }));
      this.areStored = true;
    } catch {
      this.areStored = false;
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Row} row */
  entry(row) {
    return this.all.size > 0 ? this.all.get(keyOf(row)) : undefined;
  }

  /**
   * @param {Row} row
   * @param {Record<string, unknown>} wanted
   * @param {Record<string, unknown>} saved
   */
  set(row, wanted, saved) {
    const changes = stillToChange(wanted, reported(row));
    if (isEmpty(changes) && isEmpty(saved)) this.all.delete(keyOf(row));
    else this.all.set(keyOf(row), { changes, before: JSON.stringify(reported(row)), saved });
  }

  /** @param {Row} row */
  isEdited(row) {
    return !isEmpty(this.entry(row)?.changes ?? {});
  }

  /**
   * It is also true where a saved edit was undone, since the file still has that.
   * @param {Row} row
   */
  isUnsaved(row) {
    return !isSame(this.entry(row)?.changes, this.entry(row)?.saved);
  }

  /**
   * The report's override, with the edit laid over it.
   * @param {Row} row
   * @returns {Override}
   */
  decided(row) {
    const keys = Object.entries({ ...reported(row), ...this.entry(row)?.changes });
    return Object.fromEntries(keys.filter(([, value]) => value !== null));
  }

  /**
   * @param {Row} row
   * @param {Override} override All that is to hold for the row from now on.
   */
  decide(row, override) {
    const removed = Object.fromEntries(Object.keys(reported(row)).map((key) => [key, null]));
    const wanted = Object.entries({ ...removed, ...override }).map(([key, value]) => [key, value ?? null]);
    this.set(row, Object.fromEntries(wanted.sort(([a], [b]) => (a < b ? -1 : 1))), this.entry(row)?.saved ?? {});
    this.store();
  }

  markSaved() {
    for (const row of allRows) {
      const changes = this.entry(row)?.changes;
      if (changes) this.set(row, changes, changes);
    }
    this.store();
  }

  discard() {
    for (const row of allRows) this.all.delete(keyOf(row));
    this.store();
  }
}

export const edits = new Edits();
