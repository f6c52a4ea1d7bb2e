// Does what its input names, touching at most 600 MiB, and prints "done".
const fs = require("fs");

/** @type {(depth: number) => number} */
const recurse = (depth) => (depth ? recurse(depth - 1) + 1 : 0);

const act = fs.readFileSync("/dev/stdin", "utf8").trim();
const kept = [];
if (act === "grow") for (let i = 0; i < 600; i++) kept.push(Buffer.alloc(1 << 20, 1));
if (act === "huge") kept.push(Buffer.alloc(1500 << 20));
if (act === "recurse") recurse(200000);
if (act === "throw") throw new Error("last words");
// Reading a file this way starts the pool of threads.
fs.readFile("/dev/null", () => console.log("done"));
