// Git repositories to test with, each form of them, and what the command line says of one.

import { spawnSync } from "node:child_process";
import { cpSync, lstatSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { commit, git } from "./git.js";

export { commit, git, head } from "./git.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const NATIVE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");
export const CORPUS = readdirSync(join(ROOT, "test-corpus")).filter((name) => name.endsWith("-demo"));

const scratch = mkdtempSync(join(tmpdir(), "assessor-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "t"));

/** A repository of two commits that holds a folder of the corpus, and `files` besides. */
export function repository(name, files = {}) {
  const folder = join(newFolder(), basename(name));
  cpSync(join(ROOT, "test-corpus", name), folder, { recursive: true, verbatimSymlinks: true });
  git(folder, "init", "--initial-branch", "main");
  commit(folder, "Start the project", files);
  commit(folder, "Explain how to run it");
  return folder;
}

export function saved(name, bytes) {
  const path = join(newFolder(), name);
  writeFileSync(path, bytes);
  return path;
}

/** As GitHub makes them. `format` is `zip` or `tar.gz`. */
export function archive(folder, format) {
  const name = basename(folder);
  return saved(`${name}.${format}`, git(folder, "archive", `--format=${format}`, `--prefix=${name}/`, "HEAD"));
}

export function filesOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => lstatSync(join(folder, path)).isFile());
  return paths.map((path) => ({ path, content: readFileSync(join(folder, path)) }));
}

export function zipWithGit(folder) {
  const entries = filesOf(folder).map(({ path, content }) => [`${basename(folder)}/${path}`, content]);
  return saved(`${basename(folder)}.zip`, zipSync(Object.fromEntries(entries)));
}

export const FORMS = {
  zip: (folder) => archive(folder, "zip"),
  tarball: (folder) => archive(folder, "tar.gz"),
  "zip with .git": zipWithGit,
};

/** What the command prints, whether it says PASS or FAIL. */
export function assessor(...words) {
  const run = spawnSync(join(NATIVE, "assessor"), words, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.status !== 0 && run.status !== 1) throw run.error ?? new Error(run.stderr);
  return run.stdout;
}

export const nativeReport = (...words) => JSON.parse(assessor(...words, "--json"));
