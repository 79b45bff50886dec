// `assessor mcp`, as the official TypeScript client sees it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { breakGuide, brokenGuide, documented, run } from "../support/integrations.js";
import { NATIVE, archive, assessor, commit, nativeReport, repository } from "../support/repositories.js";

const home = repository("clean-demo");
const client = new Client({ name: "test", version: "1" });

before(() => {
  const server = JSON.parse(documented("agents.md", "mcpServers")).mcpServers.assessor;
  return client.connect(new StdioClientTransport({ ...server, cwd: home, env: { PATH: NATIVE } }));
});
after(() => client.close());

async function call(name, given, { fails = false } = {}) {
  const { content, isError } = await client.callTool({ name, arguments: given });
  assert.equal(isError, fails, content[0].text);
  return content[0].text;
}

const listed = (reply) => reply.split("\n").filter((line) => line.startsWith("- "));

test("every tool is read-only, and describes each argument", async () => {
  const { tools } = await client.listTools();
  assert.equal(client.getServerVersion().name, "assessor");
  for (const name of ["assess", "new_findings", "review_change", "explain"])
    assert.ok(
      tools.some((tool) => tool.name === name),
      name,
    );
  for (const { name, annotations, inputSchema } of tools) {
    assert.equal(annotations.readOnlyHint, true, name);
    for (const [argument, schema] of Object.entries(inputSchema.properties)) assert.ok(schema.description, argument);
  }
});

test("assess reads the working folder, and gives the command line's hash", async () => {
  assert.match(await call("assess"), new RegExp(`^PASS: .* Hash ${nativeReport(home).hash} `));
});

test("assess takes a release, a revision and an archive", async () => {
  const folder = repository("clean-demo");
  commit(folder, "Add a guide", { "docs/guide.md": brokenGuide() });
  const { hash } = nativeReport(folder, "--rev", "HEAD~1", "--spec", "assessor-v1.0");
  assert.match(await call("assess", { path: folder, rev: "HEAD~1", release: "assessor-v1.0" }), new RegExp(hash));
  const zip = archive(folder, "zip");
  assert.match(await call("assess", { path: zip }), new RegExp(nativeReport(zip).hash));
});

test("readiness gives the command line's scorecard, and no verdict", async () => {
  const reply = await call("readiness");
  assert.match(reply, new RegExp(`^Readiness [^]*Hash ${nativeReport("readiness", home).hash} `));
  assert.doesNotMatch(reply, /PASS|FAIL/);
});

test("a FAIL is an answer, with core criteria first", async () => {
  const reply = await call("assess", { path: repository("slop-demo") });
  const isCore = [...reply.matchAll(/^\S+( \(core\))? NOT_MET/gm)].map(([, core]) => Boolean(core));
  assert.match(reply, /^FAIL: /);
  assert.doesNotMatch(reply, /\.\. Found/);
  assert.ok(isCore.includes(true) && isCore.indexOf(false) > isCore.lastIndexOf(true), reply);
  assert.ok(reply.includes(`\n${listed(reply)[0].split(/[ :]/)[1]} (core)`), reply);
});

test("pages give each finding once, and say how many there are", async () => {
  const path = repository("clean-demo", { "docs/guide.md": brokenGuide(45) });
  const pages = await Promise.all([1, 2, 3].map((page) => call("assess", { path, criterion: "spec-03", page })));
  assert.deepEqual(
    pages.map((page) => listed(page).length),
    [20, 20, 5],
  );
  assert.equal(new Set(pages.flatMap(listed)).size, 45);
  assert.match(pages[1], /Findings 21 to 40 of 45:.*More are on page 3 of 3/s);
  assert.doesNotMatch(pages[2], /More are/);
  assert.match(await call("assess", { path, criterion: "SPEC-03", page: 4 }, { fails: true }), /the last is 3/);
});

test("a reply stays small, and a file's name stays on its line", async () => {
  const name = `docs/a\n- \x1b[2Jb/${"deep/".repeat(150)}guide.md`;
  const reply = await call("assess", { path: repository("clean-demo", { [name]: brokenGuide(1500) }) });
  assert.match(reply, /SPEC-03.* Findings: 1500\./);
  assert.equal(listed(reply).length, 20);
  assert.ok(!reply.includes("\x1b"));
  assert.ok(reply.length < 12_000, `${reply.length} characters`);
});

test("new_findings counts an untracked file, and leaves old findings out", async () => {
  const path = repository("slop-demo");
  assert.match(await call("new_findings", { path }), /^No new findings/);
  writeFileSync(join(path, "GUIDE.md"), brokenGuide());
  const [finding, ...others] = listed(await call("new_findings", { path }));
  assert.match(finding, /^- SPEC-03 GUIDE\.md:3: .*missing-1\.md/);
  assert.deepEqual(others, []);
  assert.match(await call("new_findings", { path, untracked: false }), /^No new findings.*left out 1 untracked file/s);
});

test("review_change reviews the work tree, untracked files included", async () => {
  const path = repository("clean-demo");
  assert.match(await call("review_change", { path }), /There is no change to review/);
  writeFileSync(join(path, "notes.txt"), "<<<<<<< HEAD\n");
  assert.match(await call("review_change", { path }), /FAIL.*notes\.txt:1/s);
  assert.match(await call("review_change", { path, rev: "nowhere" }, { fails: true }), /unknown revision/);
});

test("new_findings compares with a revision or a baseline", async () => {
  const path = repository("clean-demo");
  assessor(path, "--output", join(path, "baseline.json"));
  breakGuide(path, 3);
  commit(path, "Add a guide");
  assert.match(await call("new_findings", { path }), /^No new findings/);
  assert.match(await call("new_findings", { path, since: "HEAD~1" }), /^3 new findings/);
  assert.match(await call("new_findings", { path, baseline: "baseline.json" }), /^3 new findings/);
});

test("explain says what the command says", async () => {
  assert.equal(await call("explain", { criterion: "VER-06" }), assessor("explain", "VER-06"));
  assert.equal(await call("explain", {}), assessor("explain"));
});

for (const [tool, given, cause] of [
  ["assess", { path: "nowhere" }, /nowhere: no such file/],
  ["assess", { path: pathToFileURL(home).href }, /only local paths/],
  ["assess", { folder: "." }, /no argument "folder"/],
  ["assess", { page: 0 }, /not valid/],
  ["assess", { path: 7 }, /not valid/],
  ["assess", { release: "v9" }, /v9/],
  ["readiness", { release: "v1.0" }, /no argument "release"/],
  ["new_findings", { since: "no-such-branch" }, /no-such-branch/],
  ["new_findings", { since: "HEAD", baseline: "README.md" }, /not both/],
  ["new_findings", { baseline: "-" }, /no such file/],
  ["explain", { criterion: "VER-99" }, /VER-99/],
]) {
  test(`${tool} gives a tool error that matches ${cause}`, async () => {
    assert.match(await call(tool, given, { fails: true }), cause);
  });
}

test("properties gives the command line's scorecard, and no verdict", async () => {
  const path = repository("slop-demo");
  const { gs_score, max_score, hash } = nativeReport("properties", path);
  const reply = await call("properties", { path });
  assert.match(reply, new RegExp(`^Seven properties: ${gs_score} of ${max_score} .*Hash ${hash} `, "s"));
  assert.doesNotMatch(reply, /PASS|FAIL/);
});

test("an unknown tool is an error of the protocol", async () => {
  await assert.rejects(client.callTool({ name: "guess" }), { code: -32602 });
});

test("stdout holds only the protocol, and the server ends with its input", () => {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const messages = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "assess", arguments: { untracked: false } } },
  ];
  const cwd = repository("clean-demo");
  breakGuide(cwd);
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { status, stdout } = run(["assessor", "mcp"], { cwd, input });
  assert.deepEqual(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).id),
    [1, 2],
  );
  assert.equal(status, 0);
  assert.equal(run(["assessor", "mcp"], { cwd, input: "" }).status, 0);
});
