// Runs git, apart from the settings of whoever runs the tests.

import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";

export function git(folder, ...words) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  // A repack in the background would outlive the test's folder.
  const settings = ["user.name=Dev", "user.email=dev@ledger.test", "gc.auto=0"].flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...settings, ...words], { cwd: folder, env, maxBuffer: 1 << 28, stdio: "pipe" });
}

export const head = (folder, revision = "HEAD") => git(folder, "rev-parse", `${revision}^{commit}`).toString().trim();

/** A value of `files` is a text, or `{ link }`. */
export function commit(folder, subject, files = {}) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (typeof content === "object") symlinkSync(content.link, join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
  git(folder, "add", "--all", "--force");
  git(folder, "commit", "--allow-empty", "--message", subject);
}
