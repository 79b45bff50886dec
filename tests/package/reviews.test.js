// The reviews give the native build's results.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { reviewChange, reviewPlan, reviewProperties, scoreReadiness } from "../../wasm/pkg/node.js";
import { CORPUS, ROOT, commit, nativeReport, repository, saved, zipWithGit } from "../support/repositories.js";
import { PLAN, TASK, changed, planned } from "../support/reviews.js";

const hashed = (review) => ({ ...review, subject: undefined });

test("every plan of the corpus", () => {
  const folder = join(ROOT, "test-corpus/plans");
  const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const plans = texts
    .flatMap((text) => text.split("\n--- plan.md\n").slice(1))
    .map((rest) => rest.split(/\n(?:===|---) /)[0]);
  assert.ok(plans.length > 40);
  for (const plan of plans)
    assert.equal(reviewPlan(plan).hash, nativeReport("plan", saved("plan.md", plan)).hash, plan);
});

test("a plan beside its repository, with a card that git ignores", () => {
  const folder = planned();
  const review = reviewPlan(Buffer.from(PLAN), { name: "docs/plan.md", repository: readFileSync(zipWithGit(folder)) });
  assert.deepEqual(review, nativeReport("plan", join(folder, "docs/plan.md")));
  assert.equal(review.checkpoints[0].criteria[1].reason, "tier-absence");
});

test("a commit, and the same change as two archives", () => {
  const { folder, before, after } = changed();
  const native = nativeReport("diff", folder, "HEAD", "--task", saved("task.md", TASK));
  assert.equal(native.verdict, "FAIL");
  assert.deepEqual(
    hashed(reviewChange(readFileSync(zipWithGit(folder)), { revisions: "HEAD", task: TASK })),
    hashed(native),
  );
  assert.deepEqual(
    hashed(reviewChange(readFileSync(after), { before: readFileSync(before), task: TASK })),
    hashed(native),
  );
});

test("the readiness of each demo, with a secret that only its history holds", () => {
  for (const demo of CORPUS) {
    const folder = repository(demo, { "keys.js": `export const token = "ghp_${"q7Zm2Kv9Rt4W".repeat(3)}";\n` });
    commit(folder, "Drop the token", { "keys.js": "export const token = process.env.TOKEN;\n" });
    const native = nativeReport("readiness", folder);
    assert.ok(native.gates_triggered.includes("SECRETS"), demo);
    assert.deepEqual(scoreReadiness(readFileSync(zipWithGit(folder))), { ...native, scored_at: null });
  }
});

test("the seven properties of each demo, and of the exemplary repository with each specimen in it", () => {
  const filesOf = (text) =>
    Object.fromEntries(
      text
        .split("\n--- ")
        .slice(1)
        .map((part) => [part.split("\n")[0], `${part.split("\n").slice(1).join("\n")}\n`]),
    );
  const casesOf = (name) => readFileSync(join(ROOT, "test-corpus/properties", name), "utf8").split("\n=== ");
  const exemplary = filesOf(casesOf("exemplary.txt")[0]);
  const folders = [
    ...["clean-demo", "slop-demo", "hollow-demo"].map((name) => repository(name)),
    ...casesOf("specimens.txt").map((text) => repository("clean-demo", { ...exemplary, ...filesOf(text) })),
  ];
  for (const folder of folders) {
    const zip = readFileSync(zipWithGit(folder));
    assert.deepEqual(hashed(reviewProperties(zip)), hashed(nativeReport("properties", folder)), folder);
    assert.equal(
      reviewProperties(zip, { noHistory: true }).hash,
      nativeReport("properties", folder, "--no-history").hash,
    );
  }
});

test("bad input names its cause", () => {
  const after = readFileSync(changed().after);
  assert.throws(() => reviewPlan(PLAN, { repo: after }), /no option "repo"/);
  assert.throws(() => reviewPlan(new Uint8Array([0, 1])), /not text/);
  assert.throws(() => reviewChange(after, { revisions: "HEAD" }), /not a git repository/);
  assert.throws(() => reviewChange(after, { before: after, staged: true }), /only one of/);
});
