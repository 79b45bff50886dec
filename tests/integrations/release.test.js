// The archive that the release workflow publishes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PROGRAM, read, run } from "../support/integrations.js";
import { ROOT, assessor, newFolder } from "../support/repositories.js";

test("an archive holds a program that runs, its licence, its manual page and its completions", () => {
  const cwd = newFolder();
  assert.equal(run([join(ROOT, "scripts/package-release"), PROGRAM, "some-target", "dist"], { cwd }).status, 0);
  assert.equal(run(["tar", "-xzf", "dist/assessor-some-target.tar.gz"], { cwd }).status, 0);
  const folder = join(cwd, "assessor-some-target");
  assert.equal(run([join(folder, "assessor"), "--version"], { cwd }).stdout, assessor("--version"));
  assert.equal(read(folder, "LICENSE"), read(ROOT, "LICENSE"));
  assert.match(read(folder, "assessor.1"), /^\.TH assessor 1/m);
  assert.match(read(folder, "completions/_assessor"), /^#compdef assessor/);
});
