// Reads a function's arguments, calls it and prints its result as JSON. Usage: FILE script|module NAME SHAPE...
// It keeps to what Node 12 knows, which is the Node of Ubuntu 22.04: no `?.` and no `??`.
"use strict";

const fs = require("fs");
const path = require("path");

const [file, kind, name, ...shapes] = process.argv.splice(2);
const input = fs.readFileSync(0);
let at = 0;

/** Also passes the one byte after the word. */
function readWord() {
  while (input[at] <= 32) at++;
  const start = at;
  while (input[at] > 32) at++;
  return input.toString("latin1", start, at++);
}

function readInteger() {
  while (input[at] <= 32) at++;
  const isNegative = input[at] === 45;
  let size = 0;
  for (at += Number(isNegative); input[at] > 32; at++) size = size * 10 + input[at] - 48;
  at++;
  return isNegative ? -size : size;
}

/** @type {Record<string, () => unknown>} */
const LEAVES = {
  int: readInteger,
  long() {
    const word = readWord();
    return Number.isSafeInteger(Number(word)) ? Number(word) : BigInt(word);
  },
  float: () => Number(readWord()),
  bool: () => readWord() === "true",
  string() {
    const length = readInteger();
    return input.toString("utf8", at, (at += length));
  },
};

/**
 * @param {() => unknown} readLeaf
 * @param {number} depth
 * @param {boolean} isSquare
 * @param {number} [side] the length of a square's rows
 * @returns {unknown}
 */
function read(readLeaf, depth, isSquare, side) {
  if (depth === 0) return readLeaf();
  const length = side === undefined ? readInteger() : side;
  const items = [];
  while (items.length < length) {
    items.push(depth === 1 ? readLeaf() : read(readLeaf, depth - 1, false, isSquare ? length : undefined));
  }
  return items;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "object" && value !== null && Symbol.iterator in value) {
    return `[${Array.from(/** @type {Iterable<unknown>} */ (value), show).join(",")}]`;
  }
  return JSON.stringify(value) || "null";
}

/**
 * The hook added to the student's file gives the class or object that holds the function, unless it is only exported.
 * @param {any} exported
 * @returns {((...values: unknown[]) => unknown) | undefined}
 */
function find(exported) {
  let holder;
  try {
    holder = /** @type {any} */ (globalThis).adjudge_driver_();
  } catch {
    holder = undefined;
  }
  for (const place of [holder, exported, exported && exported.default].filter(Boolean)) {
    if (typeof place[name] === "function") return place[name].bind(place);
    if (place.prototype && typeof place.prototype[name] === "function") return place.prototype[name].bind(new place());
    if (typeof place === "function" && place.name === name) return place;
  }
  return undefined;
}

async function load() {
  const source = path.join(__dirname, file);
  let exported;
  const exit = process.exit;
  process.exit = () => {
    throw new Error("process.exit was called before the function");
  };
  try {
    exported = kind === "module" ? await import(require("url").pathToFileURL(source).href) : require(source);
  } catch (error) {
    // An example that the student tries below the function is not what is graded.
    if (!find(undefined)) throw error;
    console.error(error);
  }
  process.exit = exit;
  const found = find(exported);
  if (!found) throw new TypeError(`${name} is not a function`);
  return found;
}

async function main() {
  const values = shapes.map((shape) => {
    const [leaf, depth, form] = shape.split(":");
    return read(LEAVES[leaf], Number(depth), form === "square");
  });
  const stdout = /** @type {any} */ (Object.getOwnPropertyDescriptor(process, "stdout")).get.bind(process);
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  const answer = show(await (await load())(...values));
  stdout().write(`${answer}\n`);
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
