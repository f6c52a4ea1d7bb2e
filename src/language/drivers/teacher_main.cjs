// Runs the teacher's `main`. While it requires a student's file, that can neither read, print nor end the program.

"use strict";

const fs = /** @type {any} */ (require("fs"));
const Module = /** @type {any} */ (require("module"));
const path = require("path");
const { PassThrough } = require("stream");

const [entry, names] = process.argv.splice(2, 2);
const students = new Set(names.split("\n").map((name) => path.join(__dirname, name)));
const compile = Module.prototype._compile;

/**
 * Replaces a property, and gives a function that puts it back.
 * @param {any} holder
 * @param {string} name
 * @param {unknown} value
 */
function replace(holder, name, value) {
  const original = Object.getOwnPropertyDescriptor(holder, name);
  Object.defineProperty(holder, name, { value, configurable: true, writable: true });
  return () => (original ? Object.defineProperty(holder, name, original) : delete holder[name]);
}

/**
 * @this {any}
 * @param {string} source
 * @param {string} file
 * @param {...unknown} rest
 */
Module.prototype._compile = function (source, file, ...rest) {
  if (!students.has(file)) return compile.call(this, source, file, ...rest);
  const read = fs.readFileSync;
  let isImporting = true;
  /** @type {(from: unknown, options: unknown) => unknown} */
  const readNothing = (from, options) =>
    read(isImporting && (from === 0 || from === "/dev/stdin") ? require("os").devNull || "/dev/null" : from, options);
  const undo = [
    replace(fs, "readFileSync", readNothing),
    replace(process, "stdin", Object.assign(new PassThrough(), { fd: 0 })),
    replace(process, "exit", () => undefined),
    replace(process.stdout, "write", () => true),
  ];
  try {
    return compile.call(this, source, file, ...rest);
  } catch (error) {
    // A leftover program may well fail without its input. That matters only if nothing had been exported.
    if (typeof this.exports !== "function" && Object.keys(this.exports).length === 0) throw error;
    return undefined;
  } finally {
    isImporting = false;
    undo.forEach((restore) => restore());
  }
};

process.argv[1] = path.join(__dirname, entry);
Module.runMain();
