// Runs the command on each bad input whose name matches a pattern. scripts/bad-input starts it.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ARCHIVES } from "./archives.js";
import { AUTOMATION } from "./automation.js";
import { CODE } from "./code.js";
import { DATA } from "./data.js";
import { DISK } from "./disk.js";
import { DOCUMENTS } from "./documents.js";
import { GIT } from "./git.js";
import { write } from "./making.js";
import { CHANGES, PERMALINKS, PLANS, changed } from "./reviews.js";

const MOST_SECONDS = 3;
const MOST_MEGABYTES = 300;
const HANG_SECONDS = 120;
// Root opens even a file that nobody may read.
const UNPRIVILEGED = "setpriv --bounding-set=-dac_override,-dac_read_search";

// These are within the limits and merely large, so they have the budget several times over.
const MULTIPLES = [
  [/^diff/, 1.5],
  [/999,999 empty files/, 6],
];
const budgetsFor = (name) => MULTIPLES.find(([pattern]) => pattern.test(name))?.[1] ?? 1;

// A malformed file in a sound repository is no reason to refuse it, unless it holds the rules.
const isOnlyEvidence = (name) => /^(assess|properties|readiness|diff) /.test(name) && !name.includes("assessor.toml");

const TREES = [...CODE, ...DOCUMENTS, ...DATA, ...AUTOMATION];

function written(files, ...words) {
  return (folder) => {
    write(folder, files());
    return [...words, "."];
  };
}

/** Each is a name, and a function that fills a folder and gives the arguments to run there. */
const INPUTS = [
  ...ARCHIVES,
  ...DISK,
  ...GIT,
  ...PERMALINKS,
  ...TREES.map(([name, files]) => [`assess ${name}`, written(files)]),
  ...["properties", "readiness"].flatMap((card) =>
    TREES.map(([name, files]) => [`${card} ${name}`, written(files, card)]),
  ),
  ...TREES.map(([name, files]) => [`diff adds ${name}`, changed(() => ({}), files)]),
  ...TREES.map(([name, files]) => [`diff removes ${name}`, changed(files, () => ({}))]),
  ...CHANGES,
  ...PLANS,
];

function measure(make, budgets) {
  const folder = mkdtempSync(join(tmpdir(), "bad-input-"));
  const usage = `${folder}.usage`;
  try {
    const words = make(folder);
    const command = `${process.getuid() === 0 ? UNPRIVILEGED : ""} timeout ${HANG_SECONDS} "$@"`;
    // Far enough past the budget to show by how much it was missed.
    const caps = `ulimit -t ${2 * MOST_SECONDS * budgets} -v 3000000`;
    const script = `${caps}; exec time --quiet --output "$0" --format '%U %S %M' ${command}`;
    const options = { cwd: folder, encoding: "utf8", stdio: ["ignore", "ignore", "pipe"], maxBuffer: Infinity };
    const { status, stderr } = spawnSync("bash", ["-c", script, usage, process.env.ASSESSOR, ...words], options);
    const [user, system, kilobytes] = readFileSync(usage, "utf8").split(" ").map(Number);
    return { status, stderr: stderr.trim(), seconds: user + system, megabytes: Math.round(kilobytes / 1000) };
  } finally {
    spawnSync("chmod", ["-R", "u+rwx", folder]);
    spawnSync("rm", ["-rf", folder, usage]);
  }
}

function fault({ name, status, stderr, seconds, megabytes }) {
  if (seconds > MOST_SECONDS * budgetsFor(name)) return "SLOW";
  if (megabytes > MOST_MEGABYTES * budgetsFor(name)) return "LARGE";
  if (![0, 1, 2].includes(status) || stderr.includes("panicked")) return "CRASH";
  if (status === 2 && isOnlyEvidence(name)) return "BALKS";
  return status === 2 && stderr === "" ? "MUTE" : "";
}

const pattern = new RegExp(process.argv[2] ?? "");
const runs = [];
for (const [name, make] of INPUTS.filter(([name]) => pattern.test(name))) {
  const run = { name, ...measure(make, budgetsFor(name)) };
  const figures = `exit ${run.status} ${run.seconds.toFixed(2).padStart(5)} s ${String(run.megabytes).padStart(4)} MB`;
  const message = run.status > 1 ? `: ${run.stderr.replace(/\s+/g, " ").slice(0, 120)}` : "";
  console.log(`${fault(run).padEnd(5)} ${figures}  ${name}${message}`);
  runs.push(run);
}
const failures = runs.filter(fault).length;
console.log(`${failures} of ${runs.length} failed`);
process.exitCode = failures === 0 && runs.length > 0 ? 0 : 1;
