// Reading the report: findings, filters, settings, the download and the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { NATIVE, archive, nativeReport, repository, saved } from "../support/repositories.js";
import { visiting } from "../support/visits.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const folder = repository("slop-demo", {
  [`src/${MARKUP}.js`]: `export const one = 1;\n// FIXME: ${MARKUP}</code><script>alert(2)</script>\n`,
  "docs/links.md": Array.from({ length: 60 }, (_, number) => `[Page](gone-${number}.md)\n`).join("\n"),
});
const zip = saved(`it's ${MARKUP}.zip`, readFileSync(archive(folder, "zip")));
const native = nativeReport(zip);

async function reading(t) {
  const visit = await visiting(t);
  await visit.pick(zip);
  await visit.hash();
  return visit;
}

const shownIds = (visit) => visit.page.locator(".criterion summary .id").allInnerTexts();

test("a finding shows its source line, and names and source stay text", async (t) => {
  const visit = await reading(t);
  await visit.page.getByRole("searchbox").fill("ONERROR");
  assert.equal(await visit.text("#criterion-EVO-02 .place"), `src/${MARKUP}.js:2`);
  assert.equal(await visit.text("#criterion-EVO-02 .marked"), `// FIXME: ${MARKUP}</code><script>alert(2)</script>`);
  assert.equal(await visit.page.locator("main :is(img, script)").count(), 0);
});

test("the filter and the search narrow the list, and a mark leads to its criterion", async (t) => {
  const visit = await reading(t);
  assert.equal((await shownIds(visit)).length, native.results.length);
  await visit.press(/^Not met/);
  const failed = native.results.filter((result) => result.verdict === "NOT_MET").map((result) => result.id);
  assert.deepEqual((await shownIds(visit)).sort(), failed.sort());
  await visit.page.getByRole("searchbox").fill("gone-59.md");
  assert.deepEqual(await shownIds(visit), ["SPEC-03"]);
  assert.equal(await visit.page.locator(".findings li").count(), 1);
  await visit.page.getByLabel("Core only").check();
  assert.match(await visit.text(".nothing"), /No criterion or finding matches/);
  await visit.press(/^PRV-02/);
  await visit.page.locator("#criterion-PRV-02[open] > :focus").waitFor();
});

test("a long list of findings opens in steps", async (t) => {
  const visit = await reading(t);
  const row = visit.page.locator("#criterion-SPEC-03");
  await row.getByRole("button", { name: "Show 50 more" }).click();
  await row.getByRole("button", { name: /Show \d+ more$/ }).click();
  assert.equal(await row.locator("li").count(), native.findings.filter(({ id }) => id === "SPEC-03").length);
});

test("another release and threshold give their hash, and so does the command on show", async (t) => {
  const visit = await reading(t);
  await visit.page.getByLabel("Release", { exact: true }).selectOption("assessor-v1.0");
  await visit.hash();
  const threshold = visit.page.getByLabel("Threshold", { exact: true });
  await threshold.fill("70");
  await threshold.press("Enter");
  assert.match(await visit.text(".refusal"), /from 0 to 1/);
  await threshold.fill("0.33");
  await threshold.press("Enter");
  const { hash } = nativeReport(zip, "--spec", "v1.0", "--threshold", "0.33");
  assert.equal(await visit.hash(), hash);
  assert.match(await visit.text(".caveats"), /lowered to 0.33/);
  const command = `${await visit.text(".command code")} --json || true`;
  const printed = execFileSync("/bin/sh", ["-c", command], { cwd: dirname(zip), env: { PATH: NATIVE } });
  assert.equal(JSON.parse(printed).hash, hash);
});

test("the download is the command line's report", async (t) => {
  const visit = await reading(t);
  const [download] = await Promise.all([visit.page.waitForEvent("download"), visit.press("Download JSON")]);
  assert.deepEqual(JSON.parse(readFileSync(await download.path())), native);
});
