// Gives each test of a file its own tab in one browser.

import assert from "node:assert/strict";
import { after } from "node:test";
import { Visit, launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** The tab is closed after `test`, which fails if the page threw. */
export async function visiting(test, options) {
  const visit = await Visit.start(browser, options);
  test.after(async () => {
    await visit.close();
    assert.deepEqual(visit.errors, []);
  });
  return visit;
}
