// The package, packed and installed outside the checkout: in Node, in TypeScript and in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import sirv from "sirv";
import { listen } from "../../web/server/site.js";
import { launch } from "../support/browser.js";
import { ROOT, archive, nativeReport, newFolder, repository } from "../support/repositories.js";

const project = newFolder();
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(project, name), text);

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", join(ROOT, "wasm/pkg"))}`);
const zip = archive(repository("slop-demo"), "zip");
const native = nativeReport(zip);

test("Node needs no set-up", () => {
  const source = `import { assessArchive } from "assessor-wasm";
    import { readFileSync } from "node:fs";
    console.log(assessArchive(readFileSync(process.argv[1])).hash);`;
  assert.equal(run(process.execPath, "--input-type=module", "--eval", source, zip), native.hash);
});

test("the types fit a real report, and catch a mistake", () => {
  write(
    "use.ts",
    `import { assessManifest, releases, reviewChange, reviewPlan, type Report } from "assessor-wasm";
    export const real: Report = ${JSON.stringify(native)};
    export const badge: boolean = assessManifest({ files: [] }, { spec: releases()[0].name }).badge;
    export const fix: string = reviewPlan("# Plan", { name: "plan.md" }).concerns[0].suggested_fix;
    export const dimension: string = reviewChange(new Uint8Array(), { revisions: "HEAD" }).findings[0].dimension;
    // @ts-expect-error A plan is approved or revised.
    export const isPassed = reviewPlan("# Plan").verdict === "PASS";
    // @ts-expect-error A threshold is a number.
    assessManifest({ files: [] }, { threshold: "high" });
    // @ts-expect-error There is no such verdict.
    export const isPartial = real.results[0].verdict === "PARTIAL";`,
  );
  assert.equal(run(join(ROOT, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "use.ts"), "");
});

test("a browser needs no bundler", async (t) => {
  write("index.html", "<!doctype html>");
  write("ledger.zip", readFileSync(zip));
  const [host, browser] = await Promise.all([listen(sirv(project, { dev: true })), launch()]);
  t.after(() => Promise.all([browser.close(), host.close()]));
  const page = await browser.newPage();
  await page.goto(host.origin);
  const hash = await page.evaluate(async (entry) => {
    const { default: init, assessArchive } = await import(entry);
    await init();
    return assessArchive(await (await fetch("ledger.zip")).arrayBuffer()).hash;
  }, `${host.origin}/node_modules/assessor-wasm/assessor.js`);
  assert.equal(hash, native.hash);
});
