// Writes the overrides file: all that the report was made with, and the edits.

import { data, rowsOf } from "./data.js";
import { edits, isSame } from "./edits.js";

/** @import { Student } from "./data.js" */
/** @typedef {Record<string, unknown>} Keys */

/**
 * A YAML string in double quotes, which no name or note can break out of.
 * @param {string} text
 */
function quoted(text) {
  const escape = (/** @type {string} */ c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd"));
  // JSON leaves these characters as they are, but YAML forbids them or reads them as line breaks.
  return json.replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escape);
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {string}
 */
function yamlValue(key, value) {
  if (typeof value === "number") return key === "penalty" || key === "max" ? `${value}%` : String(value);
  if (typeof value === "string") return key === "late" || key === "per" ? value : quoted(value);
  if (Array.isArray(value)) return `[${value.map(quoted).join(", ")}]`;
  return `{${yamlLines(Object(value)).join(", ")}}`;
}

/** @param {Keys} keys */
function yamlLines(keys) {
  return Object.entries(keys).map(([key, value]) => `${key}: ${yamlValue(key, value)}`);
}

/**
 * A key with lines below it, or nothing if there are none.
 * @param {string} key
 * @param {string[]} lines
 */
function yamlBlock(key, lines) {
  return lines.length === 0 ? [] : [`${key}:`, ...lines.map((line) => `  ${line}`)];
}

/**
 * @param {Keys} keys
 * @param {(key: string, value: unknown) => boolean} isWanted
 */
function pick(keys, isWanted) {
  return Object.fromEntries(Object.entries(keys).filter(([key, value]) => isWanted(key, value)));
}

/** @param {Student} student */
function studentLines(student) {
  /** @type {[string, Keys][]} */
  const graded = rowsOf(student.name).map((row) => [row.problem.id, edits.decided(row)]);
  const members = yamlLines(student.members.length > 0 ? { members: student.members } : {});
  // Points go under their problem even if there is only one, so that the file cannot grade another by mistake.
  // A key stays shared by all problems unless an edit took it away from one. The others then get their own copy.
  const isForOneProblem = (/** @type {string} */ key) => ["entry", "score", "adjust"].includes(key);
  const shared = pick(student.shared, (key) => !isForOneProblem(key) && graded.every(([, keys]) => key in keys));
  const unshared = pick(student.shared, (key) => !isForOneProblem(key) && !(key in shared));
  const own = graded.map(([id, keys]) => ({ id, keys: pick(keys, (key, value) => !isSame(value, shared[key])) }));
  const others = Object.entries(student.others).map(([id, keys]) => ({ id, keys: { ...unshared, ...keys } }));
  const problems = [...own, ...others].flatMap(({ id, keys }) => yamlBlock(quoted(id), yamlLines(keys)));
  return [...yamlLines(shared), ...members, ...yamlBlock("problems", problems)];
}

function overridesText() {
  const students = data.students.flatMap((student) => {
    const [key, ...lines] = yamlBlock(quoted(student.key), studentLines(student));
    return key ? [student.key === student.name ? key : `${key} # ${student.name}`, ...lines] : [];
  });
  const late = yamlLines(isSame(data.late, {}) ? {} : { late: data.late });
  const about = "# Give this file to `adjudge grade` or `adjudge report` with --overrides.";
  return [about, ...late, ...yamlBlock("students", students), ""].join("\n");
}

export function saveOverrides() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([overridesText()], { type: "application/yaml" }));
  link.download = "overrides.yaml";
  link.click();
  edits.markSaved();
}
