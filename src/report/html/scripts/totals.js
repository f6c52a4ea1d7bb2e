// The table of every student's grade on each problem, and their total.

import { data, naturally, rowsOf } from "./data.js";
import { find, heading, make } from "./dom.js";
import { edits } from "./edits.js";
import { showGradeOf, showTotalOf } from "./grades.js";
import { searchFor } from "./search.js";

/** @param {string} name */
function gradeTexts(name) {
  const rows = data.problems.map((problem) => rowsOf(name).find((row) => row.problem === problem));
  return [...rows.map((row) => (row ? showGradeOf(row) : "not found")), showTotalOf(name)];
}

/** @param {string} name */
function drawTotal(name) {
  const opener = make("button", "name", name);
  opener.setAttribute("type", "button");
  opener.setAttribute("data-student", name);
  return make("tr", "", make("td", "", opener), ...gradeTexts(name).map((text) => make("td", "number", text)));
}

/** @param {Element} section */
export function drawTotals(section) {
  const [table, search] = [find(section, "table", HTMLTableElement), find(section, ".search", HTMLInputElement)];
  const titles = [...data.problems.map((problem) => problem.title), "Total"];
  const headings = [heading("col", "", "Student"), ...titles.map((title) => heading("col", "number", title))];
  table.createTHead().append(make("tr", "", ...headings));
  const lines = new Map(data.students.map((student) => [student, drawTotal(student.name)]));
  const filter = () => {
    const found = data.students.filter(searchFor(search.value)).sort((a, b) => naturally(a.name, b.name));
    table.tBodies[0].replaceChildren(...found.flatMap((student) => lines.get(student) ?? []));
  };
  search.addEventListener("input", filter);
  filter();
  edits.addEventListener("change", () => {
    for (const [{ name }, line] of lines) {
      gradeTexts(name).forEach((text, place) => {
        const cell = line.children[place + 1];
        if (cell.textContent !== text) cell.textContent = text;
      });
    }
  });
}
