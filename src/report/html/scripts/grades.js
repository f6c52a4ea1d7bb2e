// The grades that the edits would give. They are only shown: grade/adjust.rs makes the real ones, in the same steps.

import { data, rowsOf } from "./data.js";
import { edits } from "./edits.js";

/** @import { Row } from "./data.js" */

/** @param {number} number */
function figure(number) {
  return String(Number(number.toFixed(2)));
}

/**
 * Such as `62.5/100`. A score is never rounded up to full marks or down to none.
 * @param {number | null} score
 * @param {number} max
 */
export function showGrade(score, max) {
  if (score === null) return "no grade";
  const isNearlyFull = score < max - 1e-9 && figure(score) === figure(max) && score >= 0.01;
  const shown = isNearlyFull ? score - 0.01 : score > 1e-9 ? Math.max(score, 0.01) : score;
  return `${figure(shown)}/${figure(max)}`;
}

/**
 * A row's final grade, and the steps to it in words.
 * @param {Row} row
 * @returns {{score: number | null, steps: string}}
 */
export function gradeOf(row) {
  if (!edits.isEdited(row)) return { score: row.score, steps: row.steps || `tests: ${showGrade(row.score, row.max)}` };
  const decided = edits.decided(row);
  const steps = [`tests: ${showGrade(row.auto, row.max)}`];
  let score = row.auto;
  if (decided.score !== undefined) {
    score = decided.score;
    steps.push("score set by the teacher");
  } else if (score !== null) {
    if (row.penalty && decided.late !== "excused") {
      steps.push(`late, ${figure(row.penalty)}% off: -${figure((score * row.penalty) / 100)}`);
      score -= (score * row.penalty) / 100;
    }
    if (decided.adjust !== undefined) {
      steps.push(`adjusted: ${decided.adjust < 0 ? "" : "+"}${figure(decided.adjust)}`);
      score = Math.max(0, score + decided.adjust);
    }
  }
  const excess = score !== null && score > row.max ? ", which is above the maximum" : "";
  return { score, steps: [...steps, `final grade: ${showGrade(score, row.max)}${excess}`].join("; ") };
}

/** @param {Row} row */
export function showGradeOf(row) {
  return showGrade(gradeOf(row).score, row.max);
}

/**
 * As in the gradebook, there is no total while any problem has no grade.
 * @param {string} name
 */
export function showTotalOf(name) {
  const scores = rowsOf(name).flatMap((row) => gradeOf(row).score ?? []);
  const max = data.problems.reduce((sum, problem) => sum + problem.rows[0].max, 0);
  return showGrade(scores.length < data.problems.length ? null : scores.reduce((sum, score) => sum + score), max);
}
