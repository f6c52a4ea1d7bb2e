// One student's work on one problem: the failures, with the source beside them.

import { isFailure } from "./data.js";
import { badge, make, markup } from "./dom.js";

/** @import { Row } from "./data.js" */

/** Failures beyond these are drawn only when they are asked for. */
const FAILURES = 20;

/**
 * @param {Row} row
 * @param {number} place
 */
function drawCase(row, place) {
  const [verdict, used, outcome] = row.cells[place];
  const { name, hidden, html } = row.problem.cases[place];
  const aside = make("span", "quiet", [used, hidden ? "hidden from students" : ""].filter(Boolean).join(", "));
  const title = make("p", "case", badge(verdict), " ", make("b", "", name), " ", aside);
  const sides = make("div", "sides", markup(html), make("div", "outcome", markup(row.problem.outcomes[outcome])));
  return make("div", "failure", title, sides);
}

/**
 * The places of the cases that failed with something to show.
 * @param {Row} row
 */
function failuresOf(row) {
  if (row.verdict === "CE") return [];
  return [...row.cells.keys()].filter((place) => isFailure(row.cells[place][0]) && row.cells[place][2] > 0);
}

/**
 * Where nothing could be built, the cause belongs to the submission and not to a case.
 * @param {Row} row
 */
export function hasCasesToShow(row) {
  return row.verdict !== "CE" && row.verdict !== "NONE" && (row.auto !== null || failuresOf(row).length > 0);
}

/** @param {Row} row */
function drawFailures(row) {
  const failed = failuresOf(row);
  const parts = [markup(row.html), ...failed.slice(0, FAILURES).map((place) => drawCase(row, place))];
  if (failed.length <= FAILURES) return parts;
  const rest = make("details", "", make("summary", "", `${failed.length - FAILURES} more that failed`));
  const fill = () => rest.append(...failed.slice(FAILURES).map((place) => drawCase(row, place)));
  rest.addEventListener("toggle", fill, { once: true });
  return [...parts, rest];
}

/**
 * @param {Row} row
 * @param {number | null} place The one case to show, or `null` for the whole submission.
 */
export function drawWork(row, place) {
  const results = make("div", "", ...(place === null ? drawFailures(row) : [drawCase(row, place)]));
  return make("div", "columns", results, ...(row.source ? [make("div", "source", markup(row.source))] : []));
}

/**
 * Scrolls the source, and nothing around it, to the line at fault.
 * @param {Element} work
 * @param {number | null} place
 */
export function showMarkedLine(work, place) {
  const source = work.querySelector(".source");
  const ofCase = place === null ? "mark:not([data-cases=''])" : `mark[data-cases~="${place}"]`;
  const line = source?.querySelector(ofCase) ?? source?.querySelector("mark");
  if (!source || !line) return;
  const [frame, box] = [source.getBoundingClientRect(), line.getBoundingClientRect()];
  if (box.bottom > frame.top + (frame.height * 2) / 3) source.scrollTop = box.top - frame.top - frame.height / 3;
}
