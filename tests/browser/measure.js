// Prints the size of a first assessment, and the time that each archive takes: measure.js [ARCHIVE]...

import { loadavg } from "node:os";
import { basename } from "node:path";
import { Visit, launch } from "../support/browser.js";
import { firstLoad } from "../support/weight.js";

const RUNS = 7;

/** In the page's own clock, from the choice of the file to the frame after its report. */
function startClock() {
  globalThis.elapsed = new Promise((resolve) => {
    addEventListener(
      "change",
      ({ timeStamp }) => {
        const stop = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        const isDone = () => document.querySelector("[data-verdict-hash], #problem");
        new MutationObserver(() => isDone() && stop()).observe(document.body, { childList: true, subtree: true });
      },
      { capture: true },
    );
  });
}

/** Each run has a new browser context, so nothing is cached or compiled yet. */
async function timed(browser, archive) {
  const visit = await Visit.start(browser);
  await visit.page.evaluate(startClock);
  await visit.pick(archive);
  const milliseconds = Math.round(await visit.page.evaluate(() => globalThis.elapsed));
  await visit.hash();
  const lines = await visit.text("dt:text('Lines of code') + dd");
  await visit.close();
  return { milliseconds, lines };
}

const browser = await launch();
const visit = await Visit.start(browser);
const { sizes, total } = await firstLoad(visit);
await visit.close();
console.table({ ...sizes, "gzipped bytes in all": total });
for (const archive of process.argv.slice(2)) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await timed(browser, archive));
  const times = runs.map((run) => run.milliseconds).sort((left, right) => left - right);
  console.log(`${basename(archive)}: ${runs[0].lines} lines; ${times.join(", ")} ms; load ${loadavg()[0]}`);
}
await browser.close();
