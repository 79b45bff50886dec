// The hooks of .pre-commit-hooks.yaml, installed by pre-commit and run by `git commit`.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse, stringify } from "yaml";
import { breakGuide, documented, run, standInToolchain } from "../support/integrations.js";
import { ROOT, commit, git, head, newFolder, repository } from "../support/repositories.js";

const hooks = newFolder();
for (const path of [".pre-commit-hooks.yaml", "Cargo.toml", "cli/Cargo.toml", "integrations"]) {
  cpSync(join(ROOT, path), join(hooks, path), { recursive: true });
}
git(hooks, "init");
commit(hooks, "Publish the hooks");

/** Installs the documented configuration, and returns a function that commits what is staged. */
function adopt(cwd, hook, PATH) {
  const config = parse(documented("ci.md", "repos:"));
  Object.assign(config.repos[0], { repo: hooks, rev: head(hooks) });
  Object.assign(config.repos[0].hooks[0], hook);
  writeFileSync(join(cwd, ".pre-commit-config.yaml"), stringify(config));
  git(cwd, "add", "--all");
  const env = { PRE_COMMIT_HOME: newFolder(), PATH };
  assert.equal(run(["pre-commit", "install"], { cwd, env }).status, 0);
  const identity = ["-c", "user.name=Dev", "-c", "user.email=dev@ledger.test"];
  return () => run(["git", ...identity, "commit", "--allow-empty", "--message", "Explain the steps"], { cwd, env });
}

test("the hook builds once, judges what is staged, and refuses a new finding", () => {
  const [folder, toolchain] = [repository("clean-demo", { "docs/guide.md": "# Guide\n" }), standInToolchain("1.100.0")];
  const tryCommit = adopt(folder, {}, toolchain.folder);
  breakGuide(folder, 3);
  const unstaged = tryCommit();
  assert.equal(unstaged.status, 0, unstaged.stderr);

  git(folder, "add", "--all");
  const staged = tryCommit();
  assert.equal(staged.status, 1);
  assert.match(staged.stderr, /3 new findings.*docs\/guide\.md:3/s);
  assert.equal(toolchain.calls().length, 1);
});

test("the installed variant lets old findings be, and builds nothing", () => {
  const toolchain = standInToolchain("1.100.0");
  const { status, stderr } = adopt(repository("slop-demo"), { id: "assessor-installed" }, toolchain.folder)();
  assert.equal(status, 0, stderr);
  assert.match(stderr, /assessor\.+Passed/);
  assert.deepEqual(toolchain.calls(), []);
});

test("with no arguments the hook asks for a PASS", () => {
  const { status, stderr } = adopt(repository("slop-demo"), { id: "assessor-installed", args: [] })();
  assert.equal(status, 1);
  assert.match(stderr, /FAIL/);
});

test("a repository's first commit goes through", () => {
  const folder = newFolder();
  git(folder, "init");
  const { status, stderr } = adopt(folder, { id: "assessor-installed" })();
  assert.equal(status, 0, stderr);
});
