const assert = require("node:assert/strict");
const { describe, it } = require("node:test");

const { chunks } = require("../chunks.js");

describe("chunks", () => {
  it("cuts evenly", () => assert.deepEqual(chunks([1, 2, 3, 4], 2), [[1, 2], [3, 4]]));
  it("keeps what is left over", () => assert.deepEqual(chunks([1, 2, 3], 2), [[1, 2], [3]]));
  it("gives nothing for nothing", () => assert.deepEqual(chunks([], 2), []));
});
