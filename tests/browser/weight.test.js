// The page's size budget.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visiting } from "../support/visits.js";
import { firstLoad } from "../support/weight.js";

test("a first assessment loads at most 1.5 MB, gzipped", async (t) => {
  const { sizes, total } = await firstLoad(await visiting(t));
  assert.ok("worker_bg.wasm" in sizes && "page_bg.wasm" in sizes);
  assert.ok(!("reviewer_bg.wasm" in sizes), "the reviews load only when one is asked for");
  assert.ok(total <= 1_500_000, JSON.stringify({ total, sizes }));
});
