// Saves a picture of every state, wide and narrow, light and dark, and a report in print: screenshots.js FOLDER

import { join } from "node:path";
import { Visit, launch } from "../support/browser.js";
import { SCREENS, states } from "../support/states.js";

const folder = process.argv[2] ?? "target/screenshots";
const browser = await launch();
for (const [screen, viewport] of Object.entries(SCREENS)) {
  const visit = await Visit.start(browser, { viewport, reducedMotion: "reduce" });
  for await (const state of states(visit)) {
    for (const colorScheme of ["light", "dark"]) {
      await visit.page.emulateMedia({ colorScheme });
      await visit.page.screenshot({
        path: join(folder, `${state}-${screen}-${colorScheme}.png`),
        fullPage: /^fail|^review|^properties|^readiness/.test(state),
      });
    }
    if (state === "fail" && screen === "wide") await visit.page.pdf({ path: join(folder, "print.pdf") });
  }
  await visit.close();
}
await browser.close();
