// Finds students by name or id, however those are typed.

/** @import { Student } from "./data.js" */

/**
 * Letters that Unicode does not split into a plain letter and an accent.
 * @type {Record<string, string | undefined>}
 */
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", þ: "th", ß: "ss", æ: "ae", œ: "oe", ı: "i", ħ: "h", ς: "σ" };

/**
 * The words of a text, without case, accents or punctuation.
 * @param {string} text
 */
function plainWords(text) {
  const letters = text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}\s,]/gu, "");
  return letters.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter).split(/[\s,]+/);
}

/**
 * A test for whether a student's names and ids have every word of the query, in any order.
 * @param {string} query
 * @returns {(student: Student) => boolean}
 */
export function searchFor(query) {
  const wanted = plainWords(query).filter(Boolean);
  if (wanted.length === 0) return () => true;
  return ({ name, alias, ids }) => {
    const known = plainWords([name, alias, ...ids].join(" ")).join(" ");
    return wanted.every((word) => known.includes(word));
  };
}
