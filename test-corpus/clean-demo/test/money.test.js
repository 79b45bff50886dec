import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCents, parseCents } from "../src/money.js";

test("an amount survives parsing and printing", () => {
  assert.equal(formatCents(parseCents("12.05")), "12.05");
});

test("a word is no amount", () => {
  assert.throws(() => parseCents("ten"), RangeError);
});
