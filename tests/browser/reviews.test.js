// The plan review and the change review in the page give the command line's hashes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { nativeReport, saved, zipWithGit } from "../support/repositories.js";
import { PLAN, TASK, changed, planned } from "../support/reviews.js";
import { visiting } from "../support/visits.js";

test("a plan pasted, and then another picked", async (t) => {
  const visit = await visiting(t);
  await visit.page.getByText("Review a plan").click();
  await visit.page.getByLabel("Paste the plan").fill(PLAN);
  assert.equal(await visit.review("plan"), nativeReport("plan", saved("plan.md", PLAN)).hash);
  assert.equal(await visit.text("h1:focus"), "plan.md");
  assert.equal(await visit.page.title(), "REVISE: plan.md · assessor");
  await visit.press("Back");
  assert.equal(await visit.page.getByLabel("Paste the plan").inputValue(), PLAN);
  const notes = saved("notes.md", "Buy milk.\r\n");
  await visit.page.getByLabel("choose the plan's file").setInputFiles(notes);
  assert.equal(await visit.review("plan"), nativeReport("plan", notes).hash);
  assert.equal(await visit.text("#review-summary"), "No checkpoints were found.");
});

test("a plan of the dropped repository, with a card that git ignores", async (t) => {
  const [visit, folder] = [await visiting(t), planned()];
  await visit.drop(folder);
  const verdict = await visit.hash();
  await visit.page.getByText("Review a plan").click();
  await visit.page.getByLabel("take the plan from").selectOption("docs/plan.md");
  assert.equal(await visit.review("plan"), nativeReport("plan", join(folder, "docs/plan.md")).hash);
  assert.match(await visit.text(".checkpoint"), /VAGUE \(tier-absence\)/);
  await visit.press("Back");
  assert.equal(await visit.hash(), verdict);
});

test("a change as two archives, with a task", async (t) => {
  const [visit, { folder, before, after }] = [await visiting(t), changed()];
  await visit.page.getByText("Review a change").click();
  await visit.page.getByLabel("Archive before").setInputFiles(before);
  await visit.page.getByLabel("Archive after").setInputFiles(after);
  await visit.page.getByText("Add the task").click();
  await visit.page.getByLabel("Paste the task").fill(TASK);
  assert.equal(
    await visit.review("change"),
    nativeReport("diff", folder, "HEAD", "--task", saved("task.md", TASK)).hash,
  );
});

test("a commit of the dropped repository, after one that is unknown", async (t) => {
  const [visit, { folder }] = [await visiting(t), changed()];
  await visit.pick(zipWithGit(folder));
  await visit.hash();
  await visit.page.getByText("Review a change").click();
  await visit.page.getByLabel("Commit or range").fill("no-such-branch");
  await visit.press("Review the change");
  assert.match(await visit.text("#problem"), /no-such-branch/);
  await visit.page.getByLabel("Commit or range").fill("HEAD");
  assert.equal(await visit.review("change"), nativeReport("diff", folder, "HEAD").hash);
});
