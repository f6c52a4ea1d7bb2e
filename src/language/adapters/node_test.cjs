// Writes a record of each test of node:test. Node loads it before the test file, and then again as its reporter.
// Stdin has the id of the test to run, or nothing for all. Subtests are a part of their test.
"use strict";

const fs = require("fs");
const path = require("path");
const { beforeEach } = require("node:test");

const records = fs.openSync(".adjudge-tests", "w");
const [write, exit] = [fs.writeSync, process.exit.bind(process)];
const file = path.relative(path.dirname(__dirname), process.argv[1]).split(path.sep).join("/");
const wanted = fs.readFileSync(0, "utf8").trim();
/** @type {Map<string, number>[]} */
const [started, reported] = [new Map(), new Map()];

/** @param {Record<string, unknown>} fields */
function record(fields) {
  const texts = Object.entries(fields).map(([key, value]) => `${key}=${value}`.slice(0, 8000).replace(/\0/g, ""));
  write(records, `${texts.join("\0")}\0\0`);
}

/**
 * Tests of one name are told apart by their number, since before version 22 Node selects them by that name alone.
 * @param {Map<string, number>} counts
 * @param {string} name
 */
function nextId(counts, name) {
  counts.set(name, (counts.get(name) || 0) + 1);
  return `${counts.get(name)} ${JSON.stringify(name)}`;
}

if (wanted) {
  const name = JSON.parse(wanted.slice(wanted.indexOf(" ")));
  let isRunning = false;
  beforeEach((test) => {
    if (isRunning) return;
    if (test.name !== name || nextId(started, name) !== wanted) throw new Error("another test was asked for");
    isRunning = true;
    /** @type {import("node:test").TestContext} */ (test).after(() => (isRunning = false));
  });
}

/**
 * @typedef {{name: string, children: Node[], data?: any}} Node
 * @param {Node} node
 * @returns {any} the error of the innermost part that failed
 */
function causeOf({ children, data }) {
  const error = data.details.error;
  const part = error && error.failureType === "subtestsFailed" && children.find((child) => child.data.details.error);
  return part ? causeOf(part) : error && error.cause !== undefined ? error.cause : error;
}

/**
 * @param {Node} node
 * @param {Node[]} around the suites that it is in, and itself
 */
function report(node, around) {
  const { skip, todo, details } = node.data;
  if (skip !== undefined || todo !== undefined) return;
  const id = nextId(reported, node.name);
  if (wanted && id !== wanted) return;
  record({ event: "start", id, name: around.map((it) => it.name).join(" > "), file });
  const cause = causeOf(node);
  const isTimeout = details.error && details.error.failureType === "testTimeoutFailure";
  const isAssertion = Boolean(cause) && cause.code === "ERR_ASSERTION";
  const event = !details.error ? "passed" : isTimeout ? "timeout" : isAssertion ? "failed" : "error";
  const trace = ((cause && cause.stack) || "").split("\n").filter((/** @type {string} */ line) => /^ +at /.test(line));
  record({ event, id, message: isAssertion ? cause.message : String(cause), trace: trace.join("\n") });
  if (wanted) exit(0);
}

/**
 * Whether something that has tests in it is a suite, and not a test with subtests, is known only at its end.
 * @param {Node} node
 * @param {Node[]} around
 */
function reportAll(node, around) {
  if (node.data.details.type !== "suite") return report(node, [...around, node]);
  const error = node.data.details.error;
  if (error && error.failureType !== "subtestsFailed") {
    record({ event: "problem", message: String(causeOf(node)), trace: causeOf(node).stack });
  }
  node.children.forEach((child) => reportAll(child, [...around, node]));
}

/** @param {AsyncIterable<{type: string, data: any}>} events */
module.exports = async function* (events) {
  /** @type {Node[]} */
  const open = [];
  for await (const { type, data } of events) {
    if (type === "test:start") {
      open[data.nesting] = { name: data.name, children: [] };
      if (data.nesting > 0) open[data.nesting - 1].children.push(open[data.nesting]);
    } else if (type === "test:pass" || type === "test:fail") {
      open[data.nesting].data = data;
      if (data.nesting === 0) reportAll(open[0], []);
    }
  }
  record({ event: "done" });
  exit(0);
  yield "";
};
