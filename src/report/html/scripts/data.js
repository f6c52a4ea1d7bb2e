// The data that data.rs embeds, and its types.

import { find } from "./dom.js";

/**
 * @typedef {{due?: string, penalty?: number, per?: string, max?: number}} LateRule
 * @typedef {object} Override The keys of the overrides file for one student and problem.
 * @property {string} [entry]
 * @property {string} [language]
 * @property {string} [encoding]
 * @property {"excused" | LateRule} [late]
 * @property {number} [score]
 * @property {number} [adjust]
 * @property {string} [note]
 * @property {string} [work]
 */
/**
 * @typedef {object} Student
 * @property {string} name
 * @property {string} alias
 * @property {string[]} ids
 * @property {Override} shared
 * @property {Record<string, Override>} graded
 * @property {Record<string, Override>} others
 * @property {string[]} members
 * @property {Record<string, LateRule | undefined>} rules
 * @property {string} key
 */
/**
 * @typedef {[verdict: string, used: string, outcome: number, close: number]} Cell
 * @typedef {object} Row
 * @property {string} name
 * @property {string} verdict
 * @property {string[]} filters
 * @property {number | null} score
 * @property {number | null} auto
 * @property {number} max
 * @property {string} steps
 * @property {number | null} penalty
 * @property {string | null} digest
 * @property {number} ms
 * @property {string} time
 * @property {string} standing
 * @property {number[]} findings
 * @property {string} html
 * @property {string} source
 * @property {Cell[]} cells
 * @property {Student} student Added below.
 * @property {Problem} problem Added below.
 */
/**
 * @typedef {{name: string, hidden: boolean, first: boolean, html: string}} Case
 * @typedef {{id: string, title: string, cases: Case[], rows: Row[], outcomes: string[]}} Problem
 */

/** @type {{digest: string, late: LateRule, students: Student[], problems: Problem[]}} */
export const data = JSON.parse(find(document, "#data", HTMLScriptElement).text);

export const allRows = data.problems.flatMap((problem) => problem.rows);
export const naturally = new Intl.Collator(undefined, { numeric: true }).compare;

const studentsByName = new Map(data.students.map((student) => [student.name, student]));
/** @type {Map<string, Row[]>} */
const rowsByName = new Map();
for (const problem of data.problems) {
  for (const row of problem.rows) {
    Object.assign(row, { problem, student: studentsByName.get(row.name) });
    rowsByName.set(row.name, [...rowsOf(row.name), row]);
  }
}

/**
 * A student's rows, in the order of the problems.
 * @param {string} name
 */
export function rowsOf(name) {
  return rowsByName.get(name) ?? [];
}

/** @param {string} verdict */
export function isFailure(verdict) {
  return verdict !== "AC" && verdict !== "SKIP";
}
