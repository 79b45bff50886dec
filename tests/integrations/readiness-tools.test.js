// Each adapter of `readiness --tools`, against the real tool. A test is skipped where its tool is not installed.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { read, run } from "../support/integrations.js";
import { ROOT, git, newFolder, repository } from "../support/repositories.js";

const PATH = join(ROOT, "node_modules/.bin");
const onPath = (program) => run(["sh", "-c", `command -v ${program}`], { env: { PATH } }).stdout.trim();

/** Scores the clean demo with `files` besides, and with only this program on the PATH. */
function score(program, files, env = {}) {
  const [folder, out, bin] = [repository("clean-demo", files), newFolder(), newFolder()];
  const launcher = `#!/bin/sh\nPATH='${PATH}${delimiter}${process.env.PATH}' exec '${onPath(program)}' "$@"\n`;
  writeFileSync(join(bin, program), launcher, { mode: 0o755 });
  const command = ["env", `PATH=${bin}`, onPath("assessor"), "readiness", "--tools", "--json", "--out", out];
  const { status, stdout, stderr } = run(command, { cwd: folder, env });
  assert.equal(status, 0, stderr);
  assert.equal(git(folder, "status", "--porcelain", "--ignored").toString(), "");
  const [card, raw] = [JSON.parse(stdout), join(out, "clean-demo/raw")];
  return {
    gate: (name) => card.gates.find(({ gate }) => gate === name),
    lint: () => JSON.stringify(card.code_quality),
    raw: () => read(raw, readdirSync(raw).find((name) => name.includes(`-${program}`)) ?? assert.fail(stderr)),
  };
}

const places = (gate) => [...new Set(gate.findings.map(({ file, line }) => `${file}:${line}`))];
const real = (program, title, body) =>
  test(`${program} ${title}`, { skip: !onPath(program) && `${program} is not installed` }, () =>
    body((files, env) => score(program, files, env)),
  );

real("ruff", "gives lint, and a syntax error breaks the build", (score) => {
  const scored = score({ "sums/unused.py": "import os\n", "sums/broken.py": "total = = 1\n" });
  assert.match(scored.raw(), /F401/);
  assert.match(scored.lint(), /sums\/unused\.py/);
  assert.deepEqual(places(scored.gate("BROKEN")), ["sums/broken.py:1"]);
});

real("biome", "gives lint", (score) => {
  const scored = score({ "src/stop.js": "debugger;\n" });
  assert.match(scored.raw(), /noDebugger/);
  assert.match(scored.lint(), /src\/stop\.js/);
});

real("shellcheck", "gives lint", (score) => {
  assert.match(score({ "bin/greet.sh": "#!/bin/sh\necho $1\n" }).raw(), /"code":2086/);
});

real("hadolint", "gives lint", (score) => {
  assert.match(score({ Dockerfile: "FROM scratch\nWORKDIR app\n" }).raw(), /DL3000/);
});

real("semgrep", "runs the repository's own rules", (score) => {
  const rule = { id: "no-eval", pattern: "eval(...)", message: "No.", languages: ["javascript"], severity: "ERROR" };
  const scored = score({ ".semgrep.yml": JSON.stringify({ rules: [rule] }), "src/run.js": "eval(process.argv[2]);\n" });
  assert.match(scored.raw(), /no-eval/);
  assert.match(scored.lint(), /src\/run\.js/);
});

real("tsc", "finds a type error behind a reference, and none in a dependency that is not installed", (score) => {
  const project = {
    "web/tsconfig.json": '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}',
    "web/tsconfig.app.json": '{"compilerOptions": {"strict": true, "lib": ["es5"], "types": []}}',
    "web/package.json": '{"name": "web", "private": true, "dependencies": {"sums": "1.0.0"}}',
    "web/use.ts": 'import { each } from "sums";\neach((row) => row);\n',
  };
  assert.equal(score(project).gate("BROKEN").status, "clear");
  const broken = score({ ...project, "web/wrong.ts": 'export const total: number = "none";\n' });
  assert.deepEqual(places(broken.gate("BROKEN")), ["web/wrong.ts:1"]);
});

real("go", "finds code that does not compile, and cannot clear what needs a download", (score) => {
  const module = {
    "api/go.mod": "module ledger.test/api\n\ngo 1.21\n\nrequire other.test/sums v1.0.0\n",
    "api/use/use.go": 'package use\n\nimport "other.test/sums"\n\nvar Total = sums.Total\n',
  };
  assert.equal(score(module).gate("BROKEN").status, "not_evaluated");
  const broken = score({ ...module, "api/wrong/wrong.go": "package wrong\n\nvar Total = absent\n" });
  assert.deepEqual(places(broken.gate("BROKEN")), ["api/wrong/wrong.go:3"]);
});

real("osv-scanner", "reads an offline database, and cannot clear the gate without one", (score) => {
  const advisory = {
    id: "TEST-1",
    modified: "2026-01-01T00:00:00Z",
    severity: [{ type: "CVSS_V3", score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" }],
    affected: [{ package: { ecosystem: "PyPI", name: "ledger-sums" }, versions: ["1.0.0"] }],
  };
  const cache = newFolder();
  mkdirSync(join(cache, "osv-scanner/PyPI"), { recursive: true });
  writeFileSync(join(cache, "osv-scanner/PyPI/all.zip"), zipSync({ "TEST-1.json": strToU8(JSON.stringify(advisory)) }));
  const status = (version, database) =>
    score({ "requirements.txt": `ledger-sums==${version}\n` }, { OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: database }).gate(
      "VULN",
    ).status;
  assert.equal(status("1.0.0", cache), "fired");
  assert.equal(status("2.0.0", cache), "clear");
  assert.equal(status("1.0.0", newFolder()), "not_evaluated");
});
