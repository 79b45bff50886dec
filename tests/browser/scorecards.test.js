// Both scorecards in the page give the command line's hashes, and a chart of its grades.

import assert from "node:assert/strict";
import { test } from "node:test";
import { commit, nativeReport, repository, zipWithGit } from "../support/repositories.js";
import { visiting } from "../support/visits.js";

const filled = (visit, chart) => visit.page.locator(`${chart} .filled`).count();

test("the seven properties of a dropped repository", async (t) => {
  const [visit, folder] = [await visiting(t), repository("clean-demo")];
  await visit.pick(zipWithGit(folder));
  const verdict = await visit.hash();
  const native = nativeReport("properties", folder);
  assert.equal(await visit.grade("Seven properties"), native.hash);
  assert.equal(await visit.page.locator(".chart li").count(), 7);
  assert.equal(await filled(visit, ".chart"), native.gs_score);
  await visit.press("Back");
  assert.equal(await visit.hash(), verdict);
});

test("readiness finds a secret that only history holds, and never shows it", async (t) => {
  const [visit, folder] = [await visiting(t), repository("clean-demo")];
  const secret = ["ghp", "Zq7Lw2Xv9Tb4Nc8Rk1Hd6Ym3Pf5Js0Ug7Ae2"].join("_");
  commit(folder, "Add the client", { "src/client.js": `export const token = "${secret}";\n` });
  commit(folder, "Read the token from outside", { "src/client.js": "export const token = process.env.TOKEN;\n" });
  await visit.pick(zipWithGit(folder));
  await visit.hash();
  assert.equal(await visit.grade("Production readiness"), nativeReport("readiness", folder).hash);
  assert.match(await visit.text(".gates li:has-text('SECRETS')"), /fired/);
  assert.ok(!(await visit.page.content()).includes(secret));
});

test("a repository on GitHub is graded on the files that the rubric leaves unread too", async (t) => {
  const [visit, folder] = [await visiting(t), repository("clean-demo", { "db/seed.sql": "select 1;\n" })];
  visit.github.repositories.set("acme/ledger", { folder });
  await visit.name("acme/ledger");
  await visit.hash();
  assert.equal(await visit.grade("Seven properties"), nativeReport("properties", folder).hash);
});
