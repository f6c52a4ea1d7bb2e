// Reads a function's arguments or a class's calls, makes the calls and prints the results as JSON.
// Usage: FILE script|module ROUTINE...
// It keeps to what Node 12 knows, which is the Node of Ubuntu 22.04: no `?.` and no `??`.
"use strict";

const fs = require("fs");
const path = require("path");

/** @typedef {{ leaf: string, depth: number, isSquare: boolean }} Shape */
/** @typedef {{ label: string, name: string, result: Shape, parameters: Shape[] }} Routine */

const MOST_NODES = 1000000;
const MOST_FLUSHED_CALLS = 1000;
/**
 * A list is a tree whose nodes have one link, so both are read and printed in level order.
 * @type {Record<string, string[] | undefined>}
 */
const LINKS = { list: ["next"], tree: ["left", "right"] };

const shared = /** @type {any} */ (globalThis);
shared.ListNode = function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
};
shared.TreeNode = function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
};

const [file, kind, ...descriptions] = process.argv.splice(2);
/** @type {Routine[]} */
const routines = descriptions.map((description) => {
  const [label, name, ...shapes] = description.split(" ");
  const [result, ...parameters] = shapes.map((shape) => {
    const [leaf, depth, form] = shape.split(":");
    return { leaf, depth: Number(depth), isSquare: form === "square" };
  });
  return { label, name, result, parameters };
});
const name = routines[0].name;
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
  list: () => readNodes("list"),
  tree: () => readNodes("tree"),
};

/**
 * What the hook in the student's file gives, unless that is not defined there.
 * @param {string} key
 * @returns {any}
 */
function fromHook(key) {
  try {
    return shared.adjudge_driver_[key]();
  } catch {
    return undefined;
  }
}

/**
 * The nodes are of the student's own class, if the file has one.
 * @param {string} leaf
 */
function readNodes(leaf) {
  const own = fromHook(leaf);
  const Node = typeof own === "function" && own.prototype ? own : Object;
  const nodes = Array.from({ length: readInteger() }, readWord).map((word) =>
    word === "null" ? null : Object.assign(Node === Object ? {} : new Node(Number(word)), { val: Number(word) }),
  );
  let child = 1;
  for (const node of nodes.filter(Boolean)) {
    for (const link of LINKS[leaf] || []) node[link] = nodes[child++] || null;
  }
  return nodes[0] || null;
}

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
 * @param {any} root
 * @param {string[]} links
 */
function showNodes(root, links) {
  /** @type {(place: unknown) => boolean} */
  const isNode = (place) => place !== null && place !== undefined;
  const places = [root];
  let count = 0;
  for (const node of places) {
    if (!isNode(node)) continue;
    // A value that is missing must not pass for a missing node.
    if (!Number.isFinite(node.val) && typeof node.val !== "bigint") return '"no node"';
    if (++count > MOST_NODES) return '"endless"';
    for (const link of links) places.push(node[link]);
  }
  while (places.length > 0 && !isNode(places[places.length - 1])) places.pop();
  return show(places.map((node) => node && node.val));
}

/**
 * @param {unknown} value
 * @param {{ leaf: string, depth: number }} shape
 * @returns {string}
 */
function showAs(value, { leaf, depth }) {
  const links = LINKS[leaf];
  if (links && depth === 0) return showNodes(value, links);
  const inner = { leaf, depth: depth - 1 };
  if (links && Array.isArray(value)) return `[${Array.from(value, (item) => showAs(item, inner)).join(",")}]`;
  return leaf === "void" ? "null" : show(value);
}

/**
 * The hook added to the student's file gives the class or object that holds the function, unless it is only exported.
 * @param {any} exported
 * @returns {any}
 */
function find(exported) {
  for (const place of [fromHook("holder"), exported, exported && exported.default].filter(Boolean)) {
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

/** @param {Routine} routine */
function readArguments(routine) {
  return routine.parameters.map(({ leaf, depth, isSquare }) => read(LEAVES[leaf], depth, isSquare));
}

/**
 * @param {any} Class
 * @param {NodeJS.WriteStream} out
 */
function makeCalls(Class, out) {
  const byLabel = new Map(routines.map((routine) => [routine.label, routine]));
  const count = readInteger();
  let object;
  let text = "";
  for (let number = 0; number < count; number++) {
    text += number ? "," : "[";
    // What has been printed tells the judge which call crashed.
    if (count <= MOST_FLUSHED_CALLS) {
      out.write(text);
      text = "";
    }
    const routine = /** @type {Routine} */ (byLabel.get(readWord()));
    const values = readArguments(routine);
    if (number === 0) object = new Class(...values);
    else if (typeof object[routine.name] !== "function") throw new TypeError(`${name} has no method ${routine.name}`);
    text += showAs(number && object[routine.name](...values), routine.result);
  }
  out.write(`${text}]\n`);
}

async function main() {
  const stdout = /** @type {any} */ (Object.getOwnPropertyDescriptor(process, "stdout")).get.bind(process);
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  const found = await load();
  if (routines.length > 1) return makeCalls(found, stdout());
  const { result, parameters } = routines[0];
  const values = readArguments(routines[0]);
  const returned = await found(...values);
  const answer = result.leaf === "void" ? showAs(values[0], parameters[0]) : showAs(returned, result);
  stdout().write(`${answer}\n`);
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
