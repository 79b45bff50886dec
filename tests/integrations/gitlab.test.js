// The script of the GitLab job in docs/ci.md.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { brokenGuide, documented, read, run } from "../support/integrations.js";
import { commit, head, repository } from "../support/repositories.js";

const { script, artifacts } = parse(documented("ci.md", "codequality")).assessor;
const runJob = (cwd, env) => run(["sh", "-ec", script.join("\n")], { cwd, env });

test("a merge request fails only on what is new, and leaves its report", () => {
  const folder = repository("slop-demo");
  const env = { CI_MERGE_REQUEST_DIFF_BASE_SHA: head(folder) };
  assert.equal(runJob(folder, env).status, 0);
  commit(folder, "Add a guide", { "GUIDE.md": brokenGuide() });
  assert.equal(runJob(folder, env).status, 1);
  const issues = JSON.parse(read(folder, artifacts.reports.codequality));
  assert.ok(issues.some(({ location }) => location.path === "GUIDE.md" && location.lines.begin === 3));
});

test("the default branch gives the report to compare with", () => {
  const folder = repository("slop-demo");
  assert.equal(runJob(folder, {}).status, 0);
  assert.ok(JSON.parse(read(folder, artifacts.reports.codequality)).length > 0);
});
