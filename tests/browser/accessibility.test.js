// Every state, wide and narrow, light and dark, for every reader.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { SCREENS, states } from "../support/states.js";
import { visiting } from "../support/visits.js";

async function violations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false, resultTypes: ["violations"] }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

for (const [screen, colorScheme] of [
  ["wide", "light"],
  ["narrow", "dark"],
]) {
  test(`axe finds nothing and nothing overflows, ${screen} and ${colorScheme}`, async (t) => {
    const visit = await visiting(t, { viewport: SCREENS[screen], colorScheme, reducedMotion: "reduce" });
    for await (const state of states(visit)) {
      assert.deepEqual(await violations(visit.page), [], state);
      assert.ok(await visit.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), state);
    }
  });
}

test("the keyboard alone reaches a report, and the focus follows", async (t) => {
  const visit = await visiting(t);
  await visit.page.keyboard.press("Tab");
  await visit.page.keyboard.press("Enter");
  assert.equal(await visit.text("h1:focus"), "clean-demo");
  assert.equal(await visit.page.title(), "PASS: clean-demo · assessor");
  await visit.page.keyboard.press("Tab");
  assert.equal(await visit.text(":focus"), "Copy link");
});

test("print keeps the verdict and drops the controls", async (t) => {
  const visit = await visiting(t);
  await visit.press("Try the slop demo");
  const hash = await visit.hash();
  await visit.page.emulateMedia({ media: "print" });
  const printed = await visit.text("main");
  assert.ok(printed.includes(hash) && !printed.includes("Download JSON"));
});
