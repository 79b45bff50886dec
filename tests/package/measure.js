// Prints the package's time on an archive beside the command's on one thread: measure.js ARCHIVE
// ASSESSOR names the command to run.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assessArchive } from "../../wasm/pkg/node.js";
import { ROOT } from "../support/repositories.js";

const ROUNDS = 9;

const archive = process.argv[2];
const bytes = readFileSync(archive);
const command = process.env.ASSESSOR ?? join(ROOT, "target/release/assessor");

function runCommand() {
  const options = { env: { RAYON_NUM_THREADS: "1" }, stdio: "ignore" };
  const { status } = spawnSync(command, [archive, "--json"], options);
  if (status !== 0 && status !== 1) throw new Error(`${command} gave no verdict`);
}

function milliseconds(work) {
  const start = performance.now();
  work();
  return Math.round(performance.now() - start);
}

// They take turns, so that a busy moment costs them alike.
const rounds = Array.from({ length: ROUNDS }, () => ({
  native: milliseconds(runCommand),
  wasm: milliseconds(() => assessArchive(bytes)),
}));
const median = (key) => rounds.map((round) => round[key]).sort((left, right) => left - right)[(ROUNDS - 1) / 2];
const compared = (time) => `${time} ms, ${(time / median("native")).toFixed(1)}×`;
console.log(
  `command ${median("native")} ms; first call ${compared(rounds[0].wasm)}; median ${compared(median("wasm"))}`,
);
