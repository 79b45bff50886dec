// What the tests of the integrations share: the program, a change with a known finding, and the docs' own examples.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, join } from "node:path";
import { NATIVE, ROOT, newFolder } from "./repositories.js";

export const PROGRAM = join(NATIVE, "assessor");

/** A guide with one finding of SPEC-03 for each of its links, from line 3 on. */
export function brokenGuide(links = 1) {
  const lines = Array.from({ length: links }, (_, index) => `See [part ${index + 1}](missing-${index + 1}.md).`);
  return `# Guide\n\n${lines.join("\n")}\n`;
}

export const breakGuide = (folder, links) => writeFileSync(join(folder, "docs/guide.md"), brokenGuide(links));

export const read = (...parts) => readFileSync(join(...parts), "utf8");

/** The one code block of a page under docs/ that holds `words`. */
export function documented(page, words) {
  const blocks = [...read(ROOT, "docs", page).matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
  const found = blocks.filter((code) => code.includes(words));
  if (found.length !== 1) throw new Error(`${page} has ${found.length} code blocks that hold ${words}`);
  return found[0];
}

/** Runs a command with the program on its PATH, and with none of this machine's settings. */
export function run([command, ...words], { cwd, input, env = {} }) {
  const PATH = [env.PATH, NATIVE, process.env.PATH].filter(Boolean).join(delimiter);
  const bare = { HOME: newFolder(), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const outcome = spawnSync(command, words, { cwd, input, env: { ...bare, ...env, PATH }, encoding: "utf8" });
  if (outcome.error) throw outcome.error;
  return outcome;
}

/** A folder for the PATH whose `cargo install` gives the debug build. Each call of a tool in it is logged. */
export function standInToolchain(rustVersion) {
  const folder = newFolder();
  const log = join(folder, "log");
  const tool = (name, body) => writeFileSync(join(folder, name), `#!/usr/bin/env bash\n${body}\n`, { mode: 0o755 });
  writeFileSync(log, "");
  tool("rustc", `echo "rustc ${rustVersion} (0000000 2026-01-01)"`);
  tool("rustup", `echo "rustup $*" >>"${log}"`);
  tool(
    "cargo",
    `echo "cargo $1 with \${RUSTUP_TOOLCHAIN:-default}" >>"${log}"
     test -f cli/Cargo.toml && mkdir -p "\${!#}/bin" && ln -sf "${PROGRAM}" "\${!#}/bin/assessor"`,
  );
  return { folder, calls: () => read(log).split("\n").filter(Boolean) };
}
