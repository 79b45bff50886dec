// The shell steps of action.yml, run with the variables and files that a runner gives them.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { PROGRAM, brokenGuide, documented, read, run, standInToolchain } from "../support/integrations.js";
import { ROOT, assessor, commit, git, nativeReport, newFolder, repository, saved } from "../support/repositories.js";

const action = parse(read(ROOT, "action.yml"));

function runStep(name, cwd, given = {}, variables = {}) {
  const step = action.runs.steps.find((step) => step.name === name);
  const valueOf = (input) => given[input] ?? action.inputs[input].default ?? "";
  const inputs = Object.entries(step.env ?? {}).map(([key, value]) => [key, valueOf(value.match(/inputs\.(\S+)/)[1])]);
  const files = { GITHUB_OUTPUT: saved("output", ""), GITHUB_STEP_SUMMARY: saved("summary", "") };
  const env = {
    GITHUB_ACTION_PATH: ROOT,
    RUNNER_TEMP: newFolder(),
    ...files,
    ...Object.fromEntries(inputs),
    ...variables,
  };
  const outcome = run(["bash", "-eo", "pipefail", "-c", step.run], { cwd, env });
  const outputs = [...read(files.GITHUB_OUTPUT).matchAll(/^(.+?)=(.*)$/gm)].map(([, key, value]) => [key, value]);
  return { ...outcome, outputs: Object.fromEntries(outputs), summary: read(files.GITHUB_STEP_SUMMARY) };
}

const assess = (cwd, given) => runStep("Assess", cwd, { binary: PROGRAM, ...given });

test("no expression is pasted into a shell, and every input reaches the script", () => {
  for (const step of action.runs.steps) assert.doesNotMatch(step.run ?? "", /\$\{\{/);
  const passed = Object.values(action.runs.steps.at(-1).env);
  assert.deepEqual(
    passed,
    Object.keys(action.inputs).map((input) => `\${{ inputs.${input} }}`),
  );
});

test("a PASS gives every output, a summary, and a clean work tree", () => {
  const folder = repository("clean-demo");
  const { status, stdout, outputs, summary } = assess(folder);
  assert.equal(status, 0, stdout);
  assert.deepEqual(Object.keys(outputs).sort(), Object.keys(action.outputs).sort());
  assert.deepEqual([outputs.badge, outputs.hash, outputs["new-findings"]], ["PASS", nativeReport(folder).hash, ""]);
  for (const report of ["json", "sarif", "markdown", "html"])
    assert.ok(read(outputs[report]).includes(outputs.hash), report);
  assert.match(read(outputs.svg), /<svg/);
  assert.equal(summary, read(outputs.markdown));
  assert.doesNotMatch(stdout, /shallow/);
  assert.equal(git(folder, "status", "--porcelain").length, 0);
});

test("a FAIL fails the step, unless it is only to report", () => {
  const folder = repository("slop-demo");
  const { status, stdout, outputs } = assess(folder);
  assert.deepEqual([status, outputs.badge], [1, "FAIL"]);
  assert.match(stdout, /^::error file=README\.md,line=1,/m);
  assert.equal(assess(folder, { fail: "false" }).status, 0);
});

test("with since or baseline only what is new fails", () => {
  const folder = repository("slop-demo");
  const baseline = saved("baseline.json", assessor(folder, "--json"));
  assert.equal(assess(folder, { since: "HEAD~1" }).status, 0);
  commit(folder, "Add a guide", { "GUIDE.md": brokenGuide() });
  for (const earlier of [{ since: "HEAD~1" }, { baseline }]) {
    const { status, stdout, outputs } = assess(folder, earlier);
    assert.deepEqual([status, outputs["new-findings"]], [1, "1"]);
    assert.deepEqual(stdout.match(/^::error [^,]+/gm), ["::error file=GUIDE.md"]);
  }
});

test("the first push of a branch is judged whole", () => {
  const { status, stdout } = assess(repository("clean-demo"), { since: "0".repeat(40) });
  assert.equal(status, 0);
  assert.match(stdout, /^::notice title=assessor::There is no earlier commit/m);
});

test("the rubric's inputs reach the verdict", () => {
  const folder = repository("clean-demo", { ".assessorignore": "src/\n" });
  const { outputs } = assess(folder, { release: "assessor-v1.0", threshold: "0.9", "no-config": "true" });
  const { spec, threshold, options } = JSON.parse(read(outputs.json));
  assert.deepEqual([spec, threshold, options.noConfig], ["assessor-v1.0", 0.9, true]);
});

test("findings in a subfolder are placed from the repository's root", () => {
  const folder = repository("clean-demo", { "apps/a, 5%/README.md": brokenGuide() });
  const { stdout, outputs } = assess(folder, { path: "apps/a, 5%" });
  assert.match(stdout, / file=apps\/a%2C 5%25\/README\.md,line=3,/);
  const places = JSON.parse(read(outputs.sarif)).runs[0].results.map((result) => result.locations[0].physicalLocation);
  assert.deepEqual([...new Set(places.map((place) => place.artifactLocation.uri))], ["apps/a%2C%205%25/README.md"]);
});

test("a shallow checkout gets a warning, or is refused", () => {
  const folder = newFolder();
  git(folder, "clone", "--depth", "1", pathToFileURL(repository("clean-demo")).href, ".");
  assert.match(assess(folder).stdout, /^::warning title=assessor::The checkout is shallow.*fetch-depth: 0/m);
  assert.equal(assess(folder, { "require-history": "true" }).status, 2);
});

test("a bad input stays text, and fails the step with one annotation", () => {
  const folder = repository("clean-demo");
  for (const input of ["path", "since", "baseline", "release", "threshold", "no-config", "fail", "binary"]) {
    const { status, stdout, outputs } = assess(folder, { fail: "false", [input]: "--help $(touch ran)\n::notice::x" });
    assert.deepEqual([status, outputs], [2, {}], input);
    assert.match(stdout, /^::error title=assessor::.+\n$/, input);
  }
  assert.ok(!existsSync(join(folder, "ran")));
});

for (const [rust, calls] of [
  ["1.100.0", /^cargo install with default$/],
  ["1.9.0", /^rustup toolchain install (\S+) .*\ncargo install with \1$/],
]) {
  test(`without a binary it uses what it built, starting from Rust ${rust}`, () => {
    const [folder, toolchain] = [repository("clean-demo"), standInToolchain(rust)];
    const variables = { RUNNER_TEMP: newFolder(), PATH: toolchain.folder };
    assert.equal(runStep("Build the assessor", folder, {}, variables).status, 0);
    assert.match(toolchain.calls().join("\n"), calls);
    assert.equal(runStep("Assess", folder, {}, variables).outputs.badge, "PASS");
  });
}

test("the cache's key follows the source", () => {
  const copy = newFolder();
  cpSync(join(ROOT, "integrations"), join(copy, "integrations"), { recursive: true });
  writeFileSync(join(copy, "Cargo.lock"), "");
  const digest = () => runStep("Identify the source", newFolder(), {}, { GITHUB_ACTION_PATH: copy }).outputs.digest;
  const before = digest();
  assert.equal(digest(), before);
  appendFileSync(join(copy, "Cargo.lock"), "\n");
  assert.notEqual(digest(), before);
});

test("actionlint accepts the documented workflow, with this action's inputs and outputs", () => {
  const workflow = documented("ci.md", "runs-on").replace(/OWNER\/assessor@\S+/, "./");
  const lint = (input) => run(["actionlint", "-stdin-filename", ".github/workflows/ci.yml", "-"], { cwd: ROOT, input });
  const { status, stdout } = lint(workflow);
  assert.equal(status, 0, stdout);
  assert.match(lint(workflow.replace("since:", "after:")).stdout, /input "after" is not defined/);
});
