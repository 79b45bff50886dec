import assert from "node:assert/strict";
import { test } from "node:test";
import { settle, shares } from "../src/settle.js";

test("spare cents go to the first people", () => {
  assert.deepEqual(shares(100, 3), [34, 33, 33]);
});

test("whoever paid nothing pays their share", () => {
  const payments = settle([{ name: "a", cents: 1000 }, { name: "b", cents: 0 }]);
  assert.deepEqual(payments, [{ from: "b", to: "a", cents: 500 }]);
});
